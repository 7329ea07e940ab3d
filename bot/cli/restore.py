"""`holecard restore FILE` and `holecard restore --in-place`."""

import argparse
from contextlib import aclosing, suppress
from pathlib import Path

from bot.cli.copy import copy_and_audit, unfinished_file
from bot.cli.hosting import run_with_settings
from bot.cli.output import say
from bot.settings import BadSettings, Settings
from bot.storage.database import DamagedDatabase
from bot.storage.opening import (
    SQLITE_PREFIX,
    MissingDatabase,
    check_creatable,
    open_existing,
    open_writable,
    sqlite_path,
)
from bot.storage.upkeep import backups, saved_copies

_NEXT = "Start the bot. It first plays out the rounds that were dealt, and returns other bets."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", metavar="FILE", type=Path, nargs="?", help="a backup to restore")
    what.add_argument(
        "--in-place",
        action="store_true",
        help="DATABASE_URL has been put back from a provider's snapshot: mark it as restored",
    )
    parser.epilog = "Stop the bot first. A SQLite database that is replaced is kept beside it."


def run(arguments: argparse.Namespace) -> int:
    if arguments.in_place:
        return run_with_settings(_mark)
    return run_with_settings(lambda settings: _restore(settings, arguments.file.resolve()))


async def _mark(settings: Settings) -> int:
    await (await open_existing(settings.database_url)).aclose()  # Or it would be created.
    async with aclosing(await open_writable(settings.database_url)) as database:
        await database.write(backups.mark_restored)
    say(f"Marked {database.location} as restored. {_NEXT}")
    return 0


async def _restore(settings: Settings, file: Path) -> int:
    backup_url, live = f"{SQLITE_PREFIX}{file}", sqlite_path(settings.database_url)
    if file == live:
        raise BadSettings(f"{file} is the bot's database already: use holecard restore --in-place.")
    try:
        await (await open_existing(backup_url)).aclose()
    except MissingDatabase:
        raise BadSettings(f"There is no Holecard backup at {file}.") from None
    except DamagedDatabase as damage:
        raise BadSettings(f"{damage.finding}: choose another backup.") from None
    if live:
        status = await _replace_file(backup_url, live)
    else:
        status = await copy_and_audit(backup_url, settings.database_url, mark=True)
    say(f"Restored {file}{', with its faults' if status else ''}. {_NEXT}")
    return status


async def _replace_file(backup_url: str, live: Path) -> int:
    """The old database stays where it is until the new one is whole."""
    live_url = f"{SQLITE_PREFIX}{live}"
    check_creatable(live_url)
    with suppress(MissingDatabase):
        with suppress(DamagedDatabase):  # A newer one, or another program's, is refused.
            await (await open_existing(live_url, thorough=False)).aclose()
        saved_copies.require_unused(live)
    live.parent.mkdir(parents=True, exist_ok=True)
    with unfinished_file(live.parent) as unfinished:
        status = await copy_and_audit(backup_url, f"{SQLITE_PREFIX}{unfinished}", mark=True)
        old = saved_copies.set_aside(live)
        unfinished.rename(live)
    if old:
        say(f"The database that was replaced is kept for {saved_copies.KEPT_DAYS} days: {old}")
    return status
