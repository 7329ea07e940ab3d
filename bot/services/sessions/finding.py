"""Which table a request is for. A button names its own; a typed command has to choose."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.services.caller import Caller
from bot.services.sessions.context import TableContext
from bot.services.sessions.live import LiveTable
from bot.services.sessions.memory import TablesInMemory
from bot.services.sessions.state import Setup, Table
from bot.storage import stacks, tables
from bot.storage.database import Transaction

Choice = Callable[[Sequence[Table], Table, int], Table]
"""Given a player's own tables in a channel, its shared one, and the player's user id."""


async def find(
    context: TableContext, memory: TablesInMemory, caller: Caller, choose: Choice | None = None
) -> LiveTable:
    """With nothing to `choose` by, a command means the channel's shared table."""
    where = caller.guild_id, caller.channel_id
    named = memory.get(Setup(caller.table_id or caller.channel_id, *where))
    if choose is None or caller.table_id or caller.message_id or caller.round_id is not None:
        return named
    ids = await context.database.read(partial(_own_table_ids, caller))
    own = [await memory.get(Setup(one, *where)).look() for one in ids]
    return memory.get(Setup(choose(own, await named.look(), caller.user_id).id, *where))


def for_a_move(own: Sequence[Table], shared: Table, user_id: int) -> Table:
    """The first hand that waits for it, else the first seat."""
    in_order = sorted([shared, *own], key=lambda one: not one.series)
    waiting = [one for one in in_order if one.waits_for(user_id)]
    seated = [one for one in (shared, *own) if one.seat_of(user_id)]
    return [*waiting, *seated, shared][0]


def for_a_bet(own: Sequence[Table], shared: Table, user_id: int) -> Table:
    """A finalist means the final, unless they also sit at the shared table."""
    finals = [one for one in own if one.kind.hides_bets]
    return finals[0] if finals and not shared.seat_of(user_id) else shared


def for_showing(own: Sequence[Table], shared: Table, user_id: int) -> Table:
    return own[0] if own and own[0].series else for_money(own, shared, user_id)


def for_money(own: Sequence[Table], shared: Table, user_id: int) -> Table:
    """The table at which they play with their bankroll."""
    in_use = [one for one in own if not one.kind.chips and (one.bettors or not shared.is_open)]
    return in_use[0] if in_use and not shared.seat_of(user_id) else shared


async def _own_table_ids(caller: Caller, transaction: Transaction) -> list[int]:
    """Those in this channel: any with rounds of a series left to play, then their personal one."""
    in_series = await stacks.in_play(transaction, caller.user_id)
    personal = await tables.owned_by(transaction, caller.user_id)
    here = caller.guild_id, caller.channel_id
    return [
        *(one.table_id for one in in_series if (one.guild_id, one.channel_id) == here),
        *(one.id for one in personal if (one.guild_id, one.channel_id) == here),
    ]
