"""`holecard copy URL`."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from pathlib import Path

from bot.cli.audit import report_audit
from bot.cli.hosting import print_warnings, run_with_settings
from bot.cli.output import say
from bot.settings import BadSettings, Settings, database_url_problem, database_url_warnings
from bot.storage.opening import open_existing, open_writable
from bot.storage.upkeep.copying import copy_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="an empty database, written as DATABASE_URL is")
    parser.epilog = "Stop the bot first: what is played after the copy begins is not in it."


def run(arguments: argparse.Namespace) -> int:
    async def copy(settings: Settings) -> int:
        if problem := database_url_problem(arguments.url):
            raise BadSettings(problem)
        print_warnings(database_url_warnings(arguments.url, "The new database's URL"))
        status = await copy_and_audit(settings.database_url, arguments.url)
        if status == 0:
            say("Copied. To play on the copy, start the bot with its URL as DATABASE_URL.")
        return status

    return run_with_settings(copy)


async def copy_and_audit(
    source_url: str, target_url: str, *, migrate: bool = True, mark: bool = False
) -> int:
    async with (
        aclosing(await open_existing(source_url)) as source,
        aclosing(await open_writable(target_url)) as target,
    ):
        say(f"Copying {source.location}")
        await copy_database(source, target, _show_progress, migrate=migrate, mark=mark)
        return await report_audit(target)


@contextmanager
def unfinished_file(folder: Path) -> Iterator[Path]:
    """Somewhere to build a database, which gets its real name only once it is whole."""
    try:
        workspace = tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder)
    except OSError as error:
        raise BadSettings(f"Nothing can be saved in {folder}: {error.strerror}.") from error
    with workspace as name:
        yield Path(name) / "holecard.db"


def _show_progress(table: str, copied: int, total: int) -> None:
    if copied == total or copied % 100_000 == 0 or sys.stdout.isatty():
        overwritten = copied < total and sys.stdout.isatty()
        say(f"  {table}: {copied:,} of {total:,}", end="\r" if overwritten else "\n")
