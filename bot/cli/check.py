"""`holecard check`."""

import argparse
import tempfile
from contextlib import aclosing

from bot.app import Holecard
from bot.cli.hosting import run_with_settings
from bot.cli.output import say
from bot.hosting import certificates
from bot.hosting.monitoring import check_address
from bot.settings import BadSettings, Settings
from bot.storage.database import UnusableDatabase
from bot.storage.drivers.sqlite_connection import check_library
from bot.storage.opening import MissingDatabase, check_writable, open_database, open_existing
from bot.storage.upkeep import schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It creates and changes nothing."


def run(_: argparse.Namespace) -> int:
    return run_with_settings(_check, need_token=True)


async def _check(settings: Settings) -> int:
    if not certificates.has_certificates():
        raise BadSettings(certificates.NO_CERTIFICATES)
    if settings.metrics_port:
        await check_address(settings.metrics_host, settings.metrics_port)
    say("Settings: ok (the token is not tried)")
    say(f"Database: {await _database_state(settings.database_url)}")
    try:
        check_library()
    except UnusableDatabase:  # The host uses PostgreSQL, or the check would have failed already.
        say("Migrations and commands: not tried, since that takes a newer SQLite")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        async with aclosing(await open_database(f"sqlite:///{folder}/trial.db")) as trial:
            say(f"Migrations: ok ({len(schema.MIGRATIONS)} applied to a trial database)")
            async with Holecard(settings, trial) as bot:
                await bot.load_cogs()
                say(f"Commands: ok ({len(bot.tree.get_commands())} in {len(bot.cogs)} cogs)")
    return 0


async def _database_state(url: str) -> str:
    await check_writable(url)
    try:
        database = await open_existing(url)
    except MissingDatabase as missing:
        return f"none yet; the first start creates it at {missing.location}"
    async with aclosing(database):
        pending = len(schema.MIGRATIONS) - await schema.read_version(database)
    return f"ok ({database.location}; migrations to apply at the next start: {pending})"
