"""The first start on a restored database.

Play went on after the backup was made, so any secret in it may have been published, and any round
number used. Nobody may choose a bet or a move against those cards.
"""

import logging
import time
from contextlib import suppress

from bot.services.servers.settings import ServerSettings
from bot.services.sessions import play, seating, store
from bot.services.sessions.context import TableContext
from bot.services.sessions.state import Shuffler, Table
from bot.storage import duels, rounds, tables
from bot.storage.database import Transaction
from bot.storage.duels import CalledOff
from bot.storage.upkeep import backups

log = logging.getLogger(__name__)

_UNREADABLE = (ValueError, LookupError, TypeError)


async def finish_restore(context: TableContext) -> None:
    """One transaction does it all, for every shard: a second process waits, and finds no mark."""
    if not await context.database.read(backups.is_restored):
        return
    settings = {}
    for guild_id in await context.database.read(tables.guild_ids):
        with suppress(*_UNREADABLE):  # Read first: the transaction may hold the only connection.
            settings[guild_id] = await context.settings.get(guild_id)
    async with context.database.hold(write=True) as transaction:
        if not await backups.take_mark(transaction):
            return
        await backups.skip_round_numbers(transaction, time.time())
        for duel_id in await duels.unfinished(transaction):  # Their stakes go back.
            if duel := await duels.find(transaction, duel_id):
                await duels.end(
                    transaction, duel, context.clock.now(), called_off=CalledOff.RESTORED
                )
        table_ids = await tables.all_ids(transaction)
        for table_id in table_ids:
            if table := await _read(transaction, table_id, settings, context.shuffler):
                await _start_afresh(transaction, table, context.clock.now())
    log.info("The database was restored. Tables given a new secret: %d", len(table_ids))


async def _read(
    transaction: Transaction, table_id: int, settings: dict[int, ServerSettings], shuffler: Shuffler
) -> Table | None:
    try:
        if stored := await store.read(transaction, table_id):
            return store.restore(stored, settings[stored.row.guild_id], shuffler)
    except _UNREADABLE:  # Then it cannot deal either, so it is no risk.
        log.exception("Table %s cannot be read", table_id)
    return None


async def _start_afresh(transaction: Transaction, table: Table, now: float) -> None:
    if table.game:
        play.time_out(table, table.bettors)
        play.carry_on(table)  # Settling makes the next round's secret and number.
    else:
        # A table at rest is not redrawn, or every channel that ever played would get a message.
        table.effects.visible = table.is_open and not table.rests_on_showdown
        for seat in table.bettors:  # They were placed against the old commitment.
            seating.return_bet(table, seat)
        await rounds.discard(transaction, table.round_id)
        table.round_id = 0
        table.secret, table.secret_revision = table.shuffler.new_secret(), table.next_revision
        table.commitment_unseen = False
    table.revision += table.effects.visible
    await store.write(transaction, table, None, now)
