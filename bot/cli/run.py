"""`holecard run`."""

import argparse
import asyncio
import gc
import logging
import sys
from contextlib import AsyncExitStack, aclosing, suppress

from bot.cli.hosting import EXIT_TRY_LATER, run_with_settings
from bot.hosting.logs import start_logging
from bot.hosting.signals import cancel_on_signal, exit_on_signal
from bot.settings import BadSettings, Settings
from bot.storage.database import Database
from bot.storage.opening import open_database

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)

_CLOSE_SECONDS = 3.5
_REJECTED_TOKEN = (
    "Discord rejected DISCORD_TOKEN: get a new one at https://discord.com/developers/applications "
    "(your application, Bot, Reset Token) and put it in .env or the environment."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment, then .env: see .env.example."


def run(_: argparse.Namespace) -> int:
    exit_on_signal()
    return run_with_settings(_run_until_stopped, need_token=True, run_loop=run_loop)


async def _run_until_stopped(settings: Settings) -> int:
    start_logging(settings)
    database = await open_database(settings.database_url)
    log.info("Database: %s", database.location)
    async with aclosing(database):
        serving = asyncio.create_task(_serve(settings, database))
        cancel_on_signal(serving)
        with suppress(asyncio.CancelledError):
            return await serving
    log.info("Stopped")
    return 0


async def _serve(settings: Settings, database: Database) -> int:
    # These take a second to load, and a bad setting or database should not have to wait.
    import discord

    from bot.app import Holecard
    from bot.ui.context import DISCORD_FAILURES

    async with AsyncExitStack() as stack:
        bot = Holecard(settings, database)
        _calm_the_collector()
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


def _calm_the_collector() -> None:
    """By default it runs every few actions, and its full passes stall every table at once.

    They must not be too rare either: a finished interaction is a cycle that only they free.
    """
    gc.freeze()
    gc.set_threshold(10_000, 5, 2)
