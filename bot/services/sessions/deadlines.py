"""When a table's time runs out, and what happens then.

A timer only wakes the table; what is due is read from its state. So a timer that outlives its
round or turn finds nothing to do. Times here are monotonic, and none is stored.
"""

from dataclasses import dataclass
from math import inf

from bot.services.clock import TIMER_SLACK_SECONDS
from bot.services.sessions import play, seating, series
from bot.services.sessions.evening import ROUNDS_TO_SUM_UP
from bot.services.sessions.state import Event, News, Seat, Table
from bot.storage.stacks import Ending

NUDGE_SECONDS = 15
WARNING_SECONDS = 10
IDLE_SECONDS = 5 * 60
FIRST_BETS_SECONDS = 2 * 60
UNSHOWN_SECONDS = 15 * 60
PERSONAL_HAND_SECONDS = 24 * 3600
# On a shared clock, a player who draws late is still left this share of it to decide again.
SHARED_CLOCK_GRACE = 1 / 3


@dataclass(slots=True)
class _Update:
    revision: int = -1
    shown_at: float = inf


class Countdown:
    """Counts only time in which players could act. After an outage, it starts afresh."""

    __slots__ = ("_clock", "_hand", "_restarted_at", "settle_unseen_at")

    def __init__(self) -> None:
        self._clock = _Update()
        """The update that started the clock."""
        self._hand = _Update()
        """The latest update that gave a player something to decide."""
        self._restarted_at = -inf
        self.settle_unseen_at = inf

    @property
    def waits_to_be_shown(self) -> bool:
        return inf in (self._clock.shown_at, self._hand.shown_at)

    def follow(self, table: Table, now: float) -> None:
        self.restart_when_shown(table.clock_revision, now)
        hand_revision = max((seat.hand_revision for seat in table.acting), default=0)
        if hand_revision > self._hand.revision:
            self._wait(now)
            self._hand = _Update(hand_revision)
        self.shown(table.shown_revision, now)

    def restart(self, now: float) -> None:
        self._restarted_at = max(self._restarted_at, now)

    def restart_when_shown(self, revision: int, now: float) -> None:
        if revision > self._clock.revision:
            self._wait(now)
            self._clock = _Update(revision)

    def shown(self, revision: int, now: float) -> None:
        for update in (self._clock, self._hand):
            if revision >= update.revision:
                update.shown_at = min(update.shown_at, now)
        if not self.waits_to_be_shown:
            self.settle_unseen_at = inf

    def ends_at(self, table: Table, now: float) -> float:
        """When hands are played out, the cards are dealt, or the idle table closes."""
        if not table.game:
            return self._started_at(now) + _seconds_to_bet(table)
        seconds = table.terms.turn_seconds
        grace_ends_at = min(self._hand.shown_at, now) + seconds * SHARED_CLOCK_GRACE
        return max(self._started_at(now) + seconds, grace_ends_at)

    def next_alarm(self, table: Table, now: float) -> float:
        """The earliest at which anything can be due."""
        ends_at = self.ends_at(table, now)
        if self.waits_to_be_shown:
            ends_at = max(ends_at, now + 1)
        return min(
            ends_at, self._nudge_at(table, now), self._warn_at(table, now), self.settle_unseen_at
        )

    def apply_due(self, table: Table, now: float) -> bool:
        """Do what is due, and say whether anything was."""
        soon = now + TIMER_SLACK_SECONDS
        if self.settle_unseen_at <= soon:
            _run_out(table, unseen=True)
        elif self.waits_to_be_shown:
            return False
        elif self.ends_at(table, now) <= soon:
            _run_out(table)
        elif self._nudge_at(table, now) <= soon:
            for seat in _to_nudge(table):
                seat.nudged = True
                table.effects.mentioned += (seat.account.user_id,)
        elif self._warn_at(table, now) <= soon:
            table.warned = True
        else:
            return False
        return True

    def _wait(self, now: float) -> None:
        self.settle_unseen_at = min(self.settle_unseen_at, now + UNSHOWN_SECONDS)

    def _started_at(self, now: float) -> float:
        return max(min(self._clock.shown_at, now), self._restarted_at)

    def _nudge_at(self, table: Table, now: float) -> float:
        return self._started_at(now) + NUDGE_SECONDS if _to_nudge(table) else inf

    def _warn_at(self, table: Table, now: float) -> float:
        """A countdown can freeze on a phone, so the table itself says when time is short."""
        if table.warned or not table.game or table.terms.turn_seconds <= 2 * WARNING_SECONDS:
            return inf
        earliest = now + 1 if self.waits_to_be_shown else -inf
        return max(self.ends_at(table, now) - WARNING_SECONDS, earliest)


def _seconds_to_bet(table: Table) -> float:
    if table.ready_to_deal:  # The last write found that whoever was awaited has gone broke.
        return 0
    if table.series and not table.series.begun:
        return FIRST_BETS_SECONDS
    return table.terms.bet_seconds if table.bettors or table.series else IDLE_SECONDS


def _to_nudge(table: Table) -> list[Seat]:
    if table.kind.by_invitation:  # Its players are mentioned once, when it opens.
        return []
    acting = table.acting
    others_wait = any(
        not (seat in acting or seat.leaving or seat.away or seat.missed_rounds)
        and not table.is_broke(seat)
        for seat in table.seats
    )
    return [seat for seat in acting if not seat.nudged] if others_wait else []


def _run_out(table: Table, *, unseen: bool = False) -> None:
    """If nobody can see the table, every dealt hand is played out and undealt bets go back."""
    if table.series and unseen:
        series.stop(table, table.series, Ending.ABANDONED)
    elif table.game:
        play.time_out(table, table.bettors if unseen else table.acting)
    elif table.bettors and not unseen:
        play.deal(table)
    elif table.series:
        play.begin_round(table)
    else:
        # Alone, Play again works just as before. Friends must know that it no longer waits.
        is_news = len(table.seats) > 1 or table.evening.rounds >= ROUNDS_TO_SUM_UP
        table.effects.redraws_showdown = table.rests_on_showdown and is_news
        seating.close(table, News(Event.IDLED))
        table.effects.visible = not table.rests_on_showdown
