"""The two alarms that all duels share, so that a waiting one costs no timer or memory.

One goes off at the earliest stored deadline. The other redraws the messages that are out of date.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf

from cachetools import TLRUCache

from bot.services.clock import TIMER_SLACK_SECONDS, Alarm, monotonic
from bot.services.duels.updates import DuelUpdates
from bot.services.sessions.context import RETRY_SECONDS, TableContext
from bot.services.tournaments.live import EDIT_SECONDS
from bot.storage import duels
from bot.storage.database import NewerFormat, StorageError

log = logging.getLogger(__name__)

# Discord takes about one edit a second in a channel, and tables need most of the bot's allowance.
REDRAW_SECONDS = 1
REDRAWN_AT_ONCE = 10
AFTER_FAILURE_SECONDS = 30
_MOST_RESTING = 2_000


class DuelAlarms:
    def __init__(self, shared: TableContext, updates: DuelUpdates) -> None:
        self._shared = shared
        self._updates = updates
        self._deadline = Alarm(shared.background, self.meet_deadlines)
        self._redraw = Alarm(shared.background, self._on_redraw_alarm)
        self._meeting_deadlines = asyncio.Lock()
        self._redrawing = False
        self._asked_again = False
        self._next_redraw_at = -inf
        self._resting: TLRUCache[int, float] = TLRUCache(
            _MOST_RESTING, lambda _id, until, _now: until - TIMER_SLACK_SECONDS, self._now
        )
        """Until when each message that has just been tried is left alone."""

    def expect(self, due_at: float) -> None:
        """Hear of a deadline, in Unix seconds."""
        self._deadline.set_by(self._now() + due_at - self._shared.clock.now())

    async def meet_deadlines(self) -> None:
        shared = self._shared
        async with self._meeting_deadlines:
            self._deadline.cancel()
            with self._retried(self._deadline):
                due, next_at = await shared.database.read(
                    partial(duels.overdue, now=shared.clock.now())
                )
                if next_at:
                    self.expect(next_at)
                for duel_id, guild_id in due:
                    if shared.shards.owns(guild_id) and not shared.background.stopping:
                        await self._advance(duel_id)
        self.redraw_soon()

    def redraw_soon(self) -> None:
        """Many calls in a row make one look at the database."""
        if self._redrawing:
            self._asked_again = True
        elif self._next_redraw_at > self._now() + TIMER_SLACK_SECONDS:
            self._redraw.set_by(self._next_redraw_at)
        else:
            self._redrawing = True
            self._shared.background.start(self._redraw_some())

    async def after_series(self, duel_id: int) -> None:
        """A result is posted at once. No other edit hurries, or it would show who went broke."""
        with self._retried(self._redraw):
            duel = await self._updates.advance(duel_id)
            if duel and duel.has_result:
                await self._show(duel_id)
        self.redraw_soon()

    def check_later(self) -> None:
        """After a request failed, whose change may have been stored all the same."""
        self._deadline.set_by(self._now() + RETRY_SECONDS)

    async def _advance(self, duel_id: int) -> None:
        try:
            duel = await self._updates.advance(duel_id)
        except NewerFormat as error:
            log.error("%s", error)
        else:
            if duel and duel.due_at:
                self.expect(duel.due_at)

    async def _on_redraw_alarm(self) -> None:
        self._redraw.cancel()
        self.redraw_soon()

    async def _redraw_some(self) -> None:
        self._asked_again = False
        try:
            with self._retried(self._redraw):
                await self._redraw_one_in_each_channel()
        finally:
            self._redrawing = False
        if self._asked_again:
            self.redraw_soon()

    async def _redraw_one_in_each_channel(self) -> None:
        chosen: dict[int, int] = {}
        wake_at = inf
        for duel_id, guild_id, channel_id in await self._shared.database.read(duels.unshown):
            if not self._shared.shards.owns(guild_id):
                continue
            until = self._resting.get(duel_id)
            if until is None and channel_id not in chosen and len(chosen) < REDRAWN_AT_ONCE:
                chosen[channel_id] = duel_id
            else:
                wake_at = min(wake_at, -inf if until is None else until)
        if chosen:
            self._next_redraw_at = self._now() + REDRAW_SECONDS
        self._redraw.set_by(max(wake_at, self._next_redraw_at))
        await asyncio.gather(*map(self._show, chosen.values()))

    async def _show(self, duel_id: int) -> None:
        self._resting[duel_id] = self._now() + EDIT_SECONDS
        with self._retried(self._redraw):
            if not await self._updates.show(duel_id):
                self._resting[duel_id] = until = self._now() + AFTER_FAILURE_SECONDS
                self._redraw.set_by(until)

    @contextmanager
    def _retried(self, alarm: Alarm) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            log.warning("Duels will be brought up to date again: %s", error)
            alarm.set_by(self._now() + RETRY_SECONDS)
        except NewerFormat as error:
            log.error("%s", error)

    def _now(self) -> float:
        return monotonic(self._shared.clock)
