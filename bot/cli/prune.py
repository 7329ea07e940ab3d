"""`holecard prune --older-than DAYS`."""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial
from time import time as now

from bot.cli.hosting import run_with_settings
from bot.services.clock import DAY_SECONDS
from bot.settings import Settings
from bot.storage.database import Database, StorageError, UnusableDatabase
from bot.storage.opening import open_existing, open_writable
from bot.storage.upkeep import pruning, schema
from bot.storage.upkeep.pruning import Piece

MAX_DAYS = 36_500
_TRIES = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--older-than", metavar="DAYS", type=_days, required=True, help="how many days to keep"
    )
    parser.epilog = (
        "Bankrolls and stats stay as they are. It is safe while the bot runs, and to interrupt, "
        "but only a backup can undo it."
    )


def _days(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_DAYS):
        raise argparse.ArgumentTypeError(f"give a whole number of days from 1 to {MAX_DAYS:,}")
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    before = int(now()) - arguments.older_than * DAY_SECONDS
    return run_with_settings(partial(_prune, before=before))


async def _prune(settings: Settings, before: int) -> int:
    async with aclosing(await open_existing(settings.database_url, thorough=False)) as database:
        if await schema.needs_migrating(database):
            raise UnusableDatabase(f"{database.location} is older: start the bot to migrate it.")
    async with aclosing(await open_writable(settings.database_url)) as database:
        when = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(before))
        print(f"Pruning {database.location} up to {when}", flush=True)
        if ended := await _in_pieces(database, pruning.drop_tournament, before):
            print(f"Tournaments dropped: {ended:,}", flush=True)
        in_use = await database.read(pruning.rounds_in_use)
        rounds = await _in_pieces(database, partial(pruning.drop_rounds, in_use=in_use), before)
        print(f"Rounds dropped: {rounds:,}", flush=True)
        entries = await _in_pieces(database, pruning.fold_entries, before)
        print(f"Ledger entries folded into carried balances: {entries:,}")
    return 0


async def _in_pieces(
    database: Database, step: Callable[..., Awaitable[Piece | None]], before: int
) -> int:
    removed = after_id = failures = 0
    while True:
        started = time.monotonic()
        try:
            piece = await database.write(partial(step, before=before, after_id=after_id))
        except StorageError:  # A busy bot may hold the lock for longer than a write waits.
            if (failures := failures + 1) == _TRIES:
                raise
        else:
            if piece is None:
                return removed
            removed, after_id, failures = removed + piece.removed, piece.last_id, 0
        await asyncio.sleep(time.monotonic() - started)  # Play has the database half the time.
