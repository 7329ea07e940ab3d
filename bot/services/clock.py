"""Time and background work. Tests and the demo bring their own clock."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from math import inf
from typing import Any, Protocol

log = logging.getLogger(__name__)

DAY_SECONDS = 24 * 3600
TIMER_SLACK_SECONDS = 0.005
"""How early a timer may seem to be, since the event loop rounds its times."""
FROZEN_IF_LATE_SECONDS = 2
"""A timer that rings later than this shows that the process was not running."""

Job = Callable[[], Coroutine[Any, Any, None]]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Unix seconds."""

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...


class LoopClock:
    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self.now = now

    def monotonic(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)


def monotonic(clock: Clock) -> float:
    """Seconds to measure a wait by, which setting the time of day does not move.

    A clock with no `monotonic` of its own is taken never to be set.
    """
    seconds: float = getattr(clock, "monotonic", clock.now)()
    return seconds


def day_of(unix_seconds: float) -> int:
    """Days are counted from 1970, in UTC."""
    return int(unix_seconds // DAY_SECONDS)


class Background:
    """Owns the tasks that nobody awaits, so that none is lost and shutdown can wait for them."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._tasks: set[asyncio.Task[None]] = set()
        self.stopping = False

    def start(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def start_later(self, seconds: float, job: Job) -> Timer:
        return self.clock.call_later(seconds, lambda: self.stopping or self.start(job()))

    def include_current_task(self) -> None:
        if task := asyncio.current_task():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def idle(self) -> None:
        while others := self._tasks - {asyncio.current_task()}:
            await asyncio.wait(others)

    async def stop(self, grace_seconds: float) -> None:
        """Start nothing more on a timer; let what is running finish, for a while."""
        self.stopping = True
        try:
            async with asyncio.timeout(grace_seconds):
                await self.idle()
        except TimeoutError:
            for task in self._tasks:
                task.cancel()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background job failed", exc_info=error)


class Alarm:
    """Starts a job at a monotonic moment. It counts as set until it is cancelled or set again."""

    __slots__ = ("_background", "_due_at", "_job", "_timer", "stalled_until")

    def __init__(self, background: Background, job: Job) -> None:
        self.stalled_until = -inf
        """When it last went off so late that the process cannot have been running."""
        self._background = background
        self._job = job
        self._due_at = inf
        self._timer: Timer | None = None

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def set(self, moment: float) -> None:
        self.cancel()
        clock = self._background.clock
        now = monotonic(clock)
        self._due_at = max(moment, now)
        self._timer = clock.call_later(self._due_at - now, self._go_off)

    def set_by(self, moment: float) -> None:
        """Bring it forward to this moment, unless it is due sooner."""
        if moment < self._due_at:
            self.set(moment)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._due_at = None, inf

    def _go_off(self) -> None:
        now = monotonic(self._background.clock)
        if now > self._due_at + FROZEN_IF_LATE_SECONDS:
            self.stalled_until = now
        if not self._background.stopping:
            self._background.start(self._job())
