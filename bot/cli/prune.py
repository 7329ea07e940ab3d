"""`holecard prune --older-than DAYS`."""

import argparse
import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial
from time import time as now

from bot.cli.hosting import run_with_settings
from bot.cli.output import say
from bot.services.clock import DAY_SECONDS
from bot.settings import Settings
from bot.storage.database import Database, StorageError, UnusableDatabase
from bot.storage.opening import open_existing, open_writable
from bot.storage.upkeep import pruning, schema
from bot.storage.upkeep.pruning import Piece

MAX_DAYS = 36_500
_TRIES = 5
# A write that waits for SQLite's lock tries again within this, or within the time it has waited.
# So resting that long after each piece lets it in.
_LEAST_REST_SECONDS = 0.01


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
        say(f"Pruning {database.location} up to {when}")
        drop_tournament = partial(pruning.drop_tournament, before=before)
        if ended := await _in_pieces(database, drop_tournament, range(sys.maxsize)):
            say(f"Tournaments dropped: {ended:,}")
        drop_duel = partial(pruning.drop_duel, before=before)
        if ended := await _in_pieces(database, drop_duel, range(sys.maxsize)):
            say(f"Duels dropped: {ended:,}")
        async with database.hold(write=False) as reading:
            in_use = await pruning.rounds_in_use(reading)
            round_ids, entry_ids = await pruning.old_ids(reading, before)
        drop_rounds = partial(pruning.drop_rounds, before=before, in_use=in_use)
        say(f"Rounds dropped: {await _in_pieces(database, drop_rounds, round_ids):,}")
        fold_entries = partial(pruning.fold_entries, before=before)
        entries = await _in_pieces(database, fold_entries, entry_ids)
        say(f"Ledger entries folded into carried balances: {entries:,}")
    return 0


async def _in_pieces(
    database: Database, step: Callable[..., Awaitable[Piece | None]], ids: range
) -> int:
    removed, failures, after_id = 0, 0, ids.start - 1
    while after_id + 1 < ids.stop:
        started = time.monotonic()
        try:  # A piece that a power cut undoes is done again by the next prune.
            piece = await database.write(partial(step, after_id=after_id), durable=False)
        except StorageError:  # A busy bot may hold the lock for longer than a write waits.
            if (failures := failures + 1) == _TRIES:
                raise
        else:
            if piece is None:
                break
            removed, after_id, failures = removed + piece.removed, piece.last_id, 0
        await asyncio.sleep(max(time.monotonic() - started, _LEAST_REST_SECONDS))
    return removed
