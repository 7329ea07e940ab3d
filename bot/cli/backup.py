"""`holecard backup FILE`."""

import argparse
import tempfile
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
        unfinished.rename(file)
    print(f"Saved {file}")
    return status


def _workspace(file: Path) -> tempfile.TemporaryDirectory[str]:
    if file.exists():
        raise BadSettings(f"{file} already exists: choose a new name for the backup.")
    try:
        return tempfile.TemporaryDirectory(prefix=".unfinished-", dir=file.parent)
    except OSError as error:
        raise BadSettings(f"Nothing can be saved in {file.parent}: {error.strerror}.") from error
