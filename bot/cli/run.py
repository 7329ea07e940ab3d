"""`holecard run`."""

import argparse
import asyncio
import gc
import logging
import platform
from contextlib import AsyncExitStack, aclosing, suppress

from bot.cli.hosting import EXIT_TRY_LATER, run_with_settings
from bot.hosting import certificates
from bot.hosting.logs import start_logging
from bot.hosting.signals import cancel_on_signal, exit_on_signal
from bot.settings import BadSettings, Settings
from bot.storage.database import Database
from bot.storage.opening import open_database, wait_for_database
from bot.version import version

try:
    from uvloop import run as run_loop
except ImportError:  # It is faster, but has no wheel for Windows or 32-bit systems.
    from asyncio import run as run_loop  # type: ignore[assignment]

log = logging.getLogger(__name__)

_CLOSE_SECONDS = 3.5
_REJECTED_TOKEN = (
    "Discord rejected DISCORD_TOKEN: get a new one at https://discord.com/developers/applications "
    "(your application, Bot, Reset Token) and put it in .env or the environment."
)
_OUTDATED = "Discord no longer accepts this version of discord.py: upgrade Holecard."
_FINAL_CLOSE_CODES = {
    4004: _REJECTED_TOKEN,
    4010: "Discord rejected this process's shards: correct SHARD_COUNT and SHARD_IDS, or remove "
    "both to let Discord choose.",
    4011: "The bot is in too many servers for its shards: raise SHARD_COUNT, or remove it and "
    "SHARD_IDS to let Discord choose.",
    4012: _OUTDATED,
    4013: _OUTDATED,
}
"""Those with which the gateway would close every later connection too."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment, then .env: see .env.example."


def run(_: argparse.Namespace) -> int:
    exit_on_signal()
    return run_with_settings(
        _run_until_stopped, need_token=True, run_loop=run_loop, begin=_begin_log
    )


def _begin_log(settings: Settings) -> None:
    start_logging(settings)
    log.info("Holecard %s, on Python %s", version(), platform.python_version())
    for warning in settings.warnings:
        log.warning("%s", warning)


async def _run_until_stopped(settings: Settings) -> int:
    await wait_for_database(settings.database_url)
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
    import aiohttp
    import discord

    from bot.app import Holecard
    from bot.hosting.heartbeat import send_heartbeats
    from bot.hosting.logins import wait_if_few_logins_remain
    from bot.ui.discord_errors import DISCORD_FAILURES

    async def connect() -> None:
        await bot.login(settings.token)
        if url := settings.heartbeat_url:
            stack.callback(asyncio.create_task(beat(url)).cancel)
        await wait_if_few_logins_remain(bot)
        await bot.connect()

    async def beat(url: str) -> None:
        await bot.wait_until_ready()
        await send_heartbeats(url, bot.trouble)

    async with AsyncExitStack() as stack:
        bot = Holecard(settings, database)
        _collect_garbage_less_often()
        if settings.metrics_port:
            from bot.hosting.monitoring import serve_monitoring

            address = settings.metrics_host, settings.metrics_port
            await stack.enter_async_context(serve_monitoring(*address, bot.trouble))
        connection = asyncio.create_task(connect())
        try:
            await asyncio.shield(connection)
        except discord.LoginFailure:
            raise BadSettings(_REJECTED_TOKEN) from None
        except aiohttp.ClientConnectorCertificateError as error:
            if not certificates.has_certificates():
                raise BadSettings(certificates.NO_CERTIFICATES) from None
            log.error("%s", certificates.explain_rejection(error.certificate_error))
        except (*DISCORD_FAILURES, discord.ConnectionClosed, discord.GatewayNotFound) as error:
            if isinstance(error, discord.ConnectionClosed) and error.code in _FINAL_CLOSE_CODES:
                raise BadSettings(_FINAL_CLOSE_CODES[error.code]) from None
            log.error("Could not connect to Discord: %s", error)
        finally:
            with suppress(TimeoutError):
                await asyncio.wait_for(bot.close(), _CLOSE_SECONDS)
            connection.cancel()
    return EXIT_TRY_LATER


def _collect_garbage_less_often() -> None:
    """By default Python collects every few actions, and a full collection stalls every table.

    The first threshold is above the objects that a hundred actions in flight hold. The others stay
    low, because a finished interaction is a reference cycle, which only a full collection frees.
    """
    gc.freeze()
    gc.set_threshold(20_000, 2, 2)
