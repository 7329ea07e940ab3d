"""When to count a stage's time next, and what a heat has left of the time in which to play.

What is left is stored as it runs down, so a restart goes on from there. Times are monotonic.
"""

from math import inf

from bot.services.clock import FROZEN_IF_LATE_SECONDS, TIMER_SLACK_SECONDS
from bot.services.sessions.deadlines import UNSHOWN_SECONDS

TICK_SECONDS = 30
"""The longest between two counts, and so the most that a fault gives back beyond its own length."""


class StageClock:
    def __init__(self) -> None:
        self.due_at = inf
        """When it should next be counted."""
        self._counted_at = inf
        self._paused_at: float | None = None

    def run_from(self, now: float, ms_left: int | None) -> None:
        self._counted_at = now if ms_left else inf
        self.due_at = now + min(ms_left / 1000, TICK_SECONDS) if ms_left else inf

    def ms_left(self, at_last_count: int, now: float, heard_since: float | None) -> int:
        """`heard_since` is when the gateway was last interrupted, or None if it still is."""
        paused = self._paused_at is not None and now < self._paused_at + UNSHOWN_SECONDS
        if heard_since is None or paused or now > self.due_at + FROZEN_IF_LATE_SECONDS:
            return at_last_count
        seconds = at_last_count / 1000 - max(now - max(self._counted_at, heard_since), 0)
        return round(seconds * 1000) if seconds > TIMER_SLACK_SECONDS else 0

    def forget_last_count(self) -> None:
        self._counted_at = inf

    def pause(self, now: float) -> None:
        """Until `resume`, but for no longer than a table waits to be shown."""
        if self._paused_at is None:
            self._paused_at = now

    def resume(self, now: float) -> None:
        if self._paused_at is not None:
            self._paused_at, self._counted_at = None, max(self._counted_at, now)
