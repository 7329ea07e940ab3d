"""What a duel does next, without anybody asking. It knows neither Discord nor the database.

challenge ─▶ play ─▶ over
"""

from dataclasses import dataclass

from bot.services.clock import DAY_SECONDS
from bot.services.sessions.tables import OVERDUE_GRACE_SECONDS
from bot.services.tournaments.stages import StopTables
from bot.storage.duels import CalledOff, Duel, Duellist
from bot.storage.stacks import Ending

ACCEPT_SECONDS = 3600
PLAY_SECONDS = DAY_SECONDS


@dataclass(frozen=True, slots=True)
class Postpone:
    due_at: int


@dataclass(frozen=True, slots=True)
class Finish:
    winner: Duellist | None
    """None for a tie."""


@dataclass(frozen=True, slots=True)
class CallOff:
    why: CalledOff


Transition = Postpone | Finish | CallOff


def next_step(duel: Duel, now: float, started_at: float) -> Transition | StopTables | None:
    """Nothing is decided while a table is in play. `started_at` is when this process did."""
    stacks = [one.stack for one in duel.players if one.stack]
    in_play = [stack.table_id for stack in stacks if not stack.ending]
    if duel.due_at is None:
        return StopTables(in_play, Ending.ABANDONED) if in_play else None
    if len(stacks) == 2 and not in_play:
        return _finish(duel)
    if now < duel.due_at:
        return None
    if not duel.accepted_at:
        return CallOff(CalledOff.LAPSED)
    if duel.due_at < started_at:  # Nobody loses for being unable to play while the bot was down.
        return Postpone(round(max(now, started_at) + OVERDUE_GRACE_SECONDS))
    return StopTables(in_play, Ending.TIME_UP) if in_play else _finish(duel)


def chips_cents(player: Duellist) -> int:
    return player.stack.cents if player.stack and player.rounds_played else 0


def _finish(duel: Duel) -> Transition:
    """Most chips wins, and someone who played no round loses."""

    def score(player: Duellist) -> tuple[bool, int]:
        return player.rounds_played > 0, chips_cents(player)

    worse, better = sorted(duel.players, key=score)
    if not better.rounds_played:
        return CallOff(CalledOff.NOBODY_PLAYED)
    return Finish(None if score(worse) == score(better) else better)
