"""`holecard run`."""

import argparse
import asyncio
import logging
import signal
from contextlib import AsyncExitStack, aclosing, suppress

from bot.cli.hosting import EXIT_TRY_LATER, run_with_settings
from bot.hosting.logs import start_logging
from bot.settings import BadSettings, Settings
from bot.storage.opening import open_database

log = logging.getLogger(__name__)

_CLOSE_SECONDS = 3.5
_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_REJECTED_TOKEN = (
    "Discord rejected DISCORD_TOKEN: get a new one at https://discord.com/developers/applications "
    "(your application, Bot, Reset Token) and put it in .env or the environment."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment, then .env: see .env.example."


def run(_: argparse.Namespace) -> int:
    return run_with_settings(_run_until_stopped, need_token=True)


async def _run_until_stopped(settings: Settings) -> int:
    start_logging(settings)
    loop = asyncio.get_running_loop()
    serving = asyncio.create_task(_serve(settings))

    def stop(*_: object) -> None:
        for number in _SIGNALS:  # Heroku repeats the signal, which must not cut the cleaning up.
            signal.signal(number, signal.SIG_IGN)
        loop.call_soon_threadsafe(serving.cancel)

    for number in _SIGNALS:
        signal.signal(number, stop)
    with suppress(asyncio.CancelledError):
        return await serving
    log.info("Stopped")
    return 0


async def _serve(settings: Settings) -> int:
    # These take a second to load, and a signal or a bad setting should not have to wait for it.
    import discord

    from bot.app import Holecard
    from bot.ui.exchange import DISCORD_FAILURES

    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(
            aclosing(await open_database(settings.database_url))
        )
        log.info("Database: %s", database.location)
        bot = Holecard(settings, database)
        if settings.metrics_port:
            from bot.hosting.monitoring import serve_monitoring

            address = settings.metrics_host, settings.metrics_port
            await stack.enter_async_context(serve_monitoring(*address, bot.trouble))
        connection = asyncio.create_task(bot.start(settings.token))
        try:
            await asyncio.shield(connection)
        except discord.LoginFailure:
            raise BadSettings(_REJECTED_TOKEN) from None
        except (*DISCORD_FAILURES, discord.ConnectionClosed, discord.GatewayNotFound) as error:
            if getattr(error, "code", None) == 4004:
                raise BadSettings(_REJECTED_TOKEN) from None
            log.error("Could not connect to Discord: %s", error)
        finally:
            with suppress(TimeoutError):
                await asyncio.wait_for(bot.close(), _CLOSE_SECONDS)
            connection.cancel()
    return EXIT_TRY_LATER
