"""A clock that moves only when a test moves it."""

from collections.abc import Callable
from dataclasses import dataclass

NOON_UTC = 1_780_056_000.0


@dataclass
class _Timer:
    due_at: float
    callback: Callable[[], object]
    cancelled: bool = False

    def cancel(self):
        self.cancelled = True


class ManualClock:
    def __init__(self):
        self._now = NOON_UTC
        self._timers = []
        self.error_seconds = 0
        """How far the time of day has been set from the true one."""

    def now(self):
        return self._now + self.error_seconds

    def monotonic(self):
        return self._now

    def freeze(self, seconds):
        """Let time pass with no timer firing."""
        self._now += seconds

    def call_later(self, seconds, callback):
        self._timers.append(_Timer(self._now + seconds, callback))
        return self._timers[-1]

    @property
    def timers(self):
        """Those that have yet to fire."""
        self._timers = [timer for timer in self._timers if not timer.cancelled]
        return self._timers

    def step_towards(self, moment):
        """Fire the next timers due by `moment`. If there are none, go there and return False."""
        due_at = min((timer.due_at for timer in self.timers), default=float("inf"))
        self._now = max(self._now, min(due_at, moment))
        for timer in list(self.timers):
            if timer.due_at <= self._now and not timer.cancelled:
                timer.cancel()
                timer.callback()
        return due_at <= moment
