"""`holecard backup FILE`."""

import argparse
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.cli.copy import copy_and_audit
from bot.cli.hosting import run_with_settings
from bot.settings import BadSettings, Settings
from bot.storage.opening import SQLITE_PREFIX


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the SQLite file to create")
    parser.epilog = "It is safe while the bot runs."


def run(arguments: argparse.Namespace) -> int:
    return run_with_settings(lambda settings: _backup(settings, arguments.file.resolve()))


async def _backup(settings: Settings, file: Path) -> int:
    # The file gets its name only once it is whole, so a backup that exists can be trusted.
    with _workspace(file) as folder:
        unfinished = Path(folder) / "backup.db"
        status = await copy_and_audit(settings.database_url, f"{SQLITE_PREFIX}{unfinished}")
        _make_self_contained(unfinished)
        unfinished.rename(file)
    print(f"Saved {file}" + (", with the same faults as the database." if status else ""))
    return status


def _make_self_contained(file: Path) -> None:
    """Reading a file in WAL mode creates two more beside it, which a read-only disk forbids."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")


def _workspace(file: Path) -> tempfile.TemporaryDirectory[str]:
    if file.exists():
        raise BadSettings(f"{file} already exists: choose a new name for the backup.")
    try:
        return tempfile.TemporaryDirectory(prefix=".unfinished-", dir=file.parent)
    except OSError as error:
        raise BadSettings(f"Nothing can be saved in {file.parent}: {error.strerror}.") from error
