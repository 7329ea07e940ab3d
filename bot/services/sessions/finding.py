"""Which table a request is for.

A button names its table. A typed command goes to the one that its player is looking at, and where
that is unclear it is refused.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.services import refusals
from bot.services.caller import Caller
from bot.services.sessions.context import TableContext
from bot.services.sessions.live import LiveTable
from bot.services.sessions.memory import TablesInMemory
from bot.services.sessions.state import Setup, Table
from bot.storage import duels, stacks, tables
from bot.storage.database import Transaction


@dataclass(frozen=True, slots=True)
class Nearby:
    """What a channel has for one player."""

    user_id: int
    shared: Table
    seated: Sequence[Table]
    """The one that they used last, or that was posted last, comes first."""
    final: Table | None
    unopened_heat: int | None
    """The tournament in whose heat they have yet to press Play."""
    unopened_duel: int | None

    @property
    def attended(self) -> list[Table]:
        """A duel may wait all day, so it counts only until its player turns to another table."""
        latest, others = self.seated[:1], self.seated[1:]
        return [*latest, *(one for one in others if not (one.series and one.series.duel_id))]


Choice = Callable[[Nearby], Table]


async def find(
    context: TableContext, memory: TablesInMemory, caller: Caller, choose: Choice | None = None
) -> LiveTable:
    """With nothing to `choose` by, a command means the channel's shared table."""

    def get(table_id: int) -> LiveTable:
        return memory.get(Setup(table_id, caller.guild_id, caller.channel_id))

    def last_seen(table: Table) -> int:
        """Discord's ids, of messages and interactions alike, grow with time."""
        visit = table.visits.get(caller.user_id)
        return max(get(table.id).screen.message_id, visit.press_id if visit else 0)

    if choose is None or caller.table_id or caller.message_id or caller.round_id is not None:
        return get(caller.table_id or caller.channel_id)
    own_ids, heat, final_id, duel = await context.database.read(partial(_read_nearby, caller))
    own = [await get(table_id).look() for table_id in own_ids]
    final = await get(final_id).look() if final_id else None
    shared = await get(caller.channel_id).look()
    seated = [table for table in (*own, shared) if table.seat_of(caller.user_id)]
    seated.sort(key=last_seen, reverse=True)
    return get(choose(Nearby(caller.user_id, shared, seated, final, heat, duel)).id)


def for_a_move(nearby: Nearby) -> Table:
    """A hand at one's own table never comes before one that others wait on, even out of turn."""
    hands = [table for table in nearby.attended if table.has_hand_of(nearby.user_id)]
    timed = [table for table in hands if table.kind.has_timer]
    if len(timed) > 1:
        raise refusals.WhichTable
    if timed:
        return hands[0] if hands[0].series else timed[0]
    _check_heat_is_opened(nearby)
    in_play = [table for table in nearby.attended if table in hands or not _is_idle(table)]
    if not in_play:
        _check_duel_is_opened(nearby)
    return [*in_play, *nearby.seated, nearby.shared][0]


def for_a_bet(nearby: Nearby) -> Table:
    """Whoever has chips to bet means those, and never their bankroll."""
    _check_heat_is_opened(nearby)
    in_play = [table for table in nearby.seated if table.kind.chips or table is nearby.shared]
    if not in_play:
        _check_duel_is_opened(nearby)
    for_chips = sorted(
        (table for table in in_play if table.kind.chips), key=lambda one: not one.kind.has_timer
    )
    is_solo = for_chips and not for_chips[0].kind.has_timer
    if is_solo and (in_play[0] is nearby.shared or for_chips[0] not in nearby.attended):
        raise refusals.WhichTable
    return [*for_chips, nearby.shared][0]


def for_showing(nearby: Nearby) -> Table:
    for_chips = [table for table in nearby.attended if table.kind.chips]
    usual = for_money(nearby)
    return [*for_chips, (_is_idle(usual) and nearby.final) or usual][0]


def for_money(nearby: Nearby) -> Table:
    """The table at which they play with their bankroll."""
    shared = nearby.shared
    if shared.seat_of(nearby.user_id):
        return shared
    own = [table for table in nearby.seated if not table.kind.chips]
    return own[0] if own and (own[0].bettors or not shared.is_open) else shared


def _is_idle(table: Table) -> bool:
    return not (table.bettors or table.runs_on_timer or table.series)


def _check_heat_is_opened(nearby: Nearby) -> None:
    if nearby.unopened_heat:
        raise refusals.PressPlayFirst(nearby.unopened_heat)


def _check_duel_is_opened(nearby: Nearby) -> None:
    if nearby.unopened_duel:
        raise refusals.DuelUnopened(nearby.unopened_duel)


async def _read_nearby(
    caller: Caller, transaction: Transaction
) -> tuple[list[int], int | None, int | None, int | None]:
    here = caller.guild_id, caller.channel_id
    in_series = await stacks.in_play(transaction, caller.user_id)
    personal = await tables.owned_by(transaction, caller.user_id)
    own_ids = [one.table_id for one in in_series if (one.guild_id, one.channel_id) == here]
    own_ids += [one.id for one in personal if (one.guild_id, one.channel_id) == here]
    heat, final_id = await stacks.heat_and_final(transaction, caller.channel_id, caller.user_id)
    return own_ids, heat, final_id, await duels.unopened(transaction, *here, caller.user_id)
