"""`holecard check`."""

import argparse
import tempfile
from contextlib import aclosing

from bot.app import Holecard
from bot.cli.hosting import run_with_settings
from bot.settings import Settings
from bot.storage import schema
from bot.storage.opening import MissingDatabase, check_creatable, open_database, open_existing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It creates and changes nothing."


def run(_: argparse.Namespace) -> int:
    return run_with_settings(_check, need_token=True)


async def _check(settings: Settings) -> int:
    print("Settings: ok (the token is not tried)")
    print(f"Database: {await _database_state(settings.database_url)}")
    with tempfile.TemporaryDirectory() as folder:
        async with aclosing(await open_database(f"sqlite:///{folder}/trial.db")) as trial:
            print(f"Migrations: ok ({len(schema.MIGRATIONS)} applied to a trial database)")
            async with Holecard(settings, trial) as bot:
                await bot.load_cogs()
                print(f"Commands: ok ({len(bot.tree.get_commands())} in {len(bot.cogs)} cogs)")
    return 0


async def _database_state(url: str) -> str:
    try:
        database = await open_existing(url)
    except MissingDatabase as missing:
        check_creatable(url)
        return f"none yet; the first start creates it at {missing.location}"
    async with aclosing(database):
        pending = len(schema.MIGRATIONS) - await schema.read_version(database)
    return f"ok ({database.location}; migrations to apply at the next start: {pending})"
