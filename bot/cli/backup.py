"""`holecard backup FILE`."""

import argparse
import time
from contextlib import aclosing
from functools import partial
from pathlib import Path

from bot.cli.copy import copy_and_audit, unfinished_file
from bot.cli.hosting import run_with_settings
from bot.cli.output import say
from bot.settings import BadSettings, Settings
from bot.storage.database import StorageError, UnusableDatabase
from bot.storage.opening import SQLITE_PREFIX, open_existing, open_writable
from bot.storage.upkeep import backups, saved_copies, schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the SQLite file to create")
    parser.epilog = "It is safe while the bot runs."


def run(arguments: argparse.Namespace) -> int:
    return run_with_settings(lambda settings: _backup(settings, arguments.file.resolve()))


async def _backup(settings: Settings, file: Path) -> int:
    if file.exists():  # noqa: ASYNC240
        raise BadSettings(f"{file} already exists: choose a new name for the backup.")
    url = settings.database_url
    async with aclosing(await open_existing(url, thorough=False)) as database:
        is_older = await schema.needs_migrating(database)
        is_a_backup = await database.read(backups.is_restored)
    with unfinished_file(file.parent) as unfinished:
        # It is not migrated, so that the release that wrote the database can open its backup.
        status = await copy_and_audit(url, f"{SQLITE_PREFIX}{unfinished}", migrate=False, mark=True)
        saved_copies.finish(unfinished, for_earlier_release=is_older)
        unfinished.rename(file)
    say(f"Saved {file}" + (", with the same faults as the database." if status else ""))
    if not (is_older or is_a_backup):  # Those are left exactly as they are.
        await _note_time(url)
    return status


async def _note_time(url: str) -> None:
    try:
        async with aclosing(await open_writable(url)) as database:
            await database.write(partial(backups.note_backup, now=time.time()))
    except (StorageError, UnusableDatabase) as error:  # Reading is all that a backup needs.
        say(f"The backup is whole, but /status will not know of it: {error}", error=True)
