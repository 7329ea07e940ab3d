"""The one way to send, edit or delete a message with a time limit.

After a global rate limit, discord.py holds back every channel request until the one that was
refused has slept. Cancelling that one would hold them back for good. So when time is up, a channel
request goes on by itself, and whatever it then makes out of date is corrected here.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from typing import Any, TypeVar

import discord

from bot.services.clock import Background, Clock, monotonic
from bot.ui.discord_errors import DISCORD_FAILURES, note_failure
from bot.ui.page import Abilities, Page
from bot.ui.table.rate_limit import ChannelRateLimit
from bot.ui.table.routes import Channel, Delivered, Route, Token

REQUEST_SECONDS = 8
"""discord.py sleeps through 429s and 5xx for longer than a table should wait."""
STALLED_SECONDS = 60

_Result = TypeVar("_Result")
_Edits = dict[int, tuple[Page, Abilities]]
"""The newest page for each message, by its id."""


@dataclass(slots=True, eq=False)
class _Pending:
    """A channel request that discord.py has yet to finish."""

    started_at: float
    result: asyncio.Future[Any]
    """Cancelled once nobody waits for it."""
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    edits_since: _Edits = field(default_factory=dict)


class Requests:
    """Each method raises `TimeoutError` when time is up. A token's request is then cancelled."""

    def __init__(self, clock: Clock, background: Background) -> None:
        self._clock = clock
        self._background = background
        self._pending: dict[int, set[_Pending]] = {}
        self._last_finished_at = -inf

    @property
    def are_stalled(self) -> bool:
        """Whether a channel request has waited a minute, in which no other has finished."""
        starts = (one.started_at for channel in self._pending.values() for one in channel)
        since = max(min(starts, default=inf), self._last_finished_at)
        return monotonic(self._clock) - since >= STALLED_SECONDS

    async def post(
        self, route: Route, channel_id: int, page: Page, abilities: Abilities
    ) -> Delivered:
        return await self._make(route, channel_id, partial(route.post, page, abilities))

    async def edit(
        self, route: Route, channel_id: int, message_id: int, page: Page, abilities: Abilities
    ) -> Delivered:
        for pending in self._pending.get(channel_id, ()):
            pending.edits_since[message_id] = page, abilities
        return await self._make(route, channel_id, partial(route.edit, page, abilities))

    async def delete(self, route: Token | Channel, channel_id: int) -> None:
        await self._make(route, channel_id, route.delete)

    async def _make(
        self, route: Route, channel_id: int, request: Callable[[], Awaitable[_Result]]
    ) -> _Result:
        async with asyncio.timeout(REQUEST_SECONDS):
            if not isinstance(route, Channel):
                return await request()
            # So that requests keep their order, and do not pile up in an outage.
            while overdue := self._overdue_in(channel_id):
                await overdue.finished.wait()
            result: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
            pending = _Pending(monotonic(self._clock), result)
            self._pending.setdefault(channel_id, set()).add(pending)
            self._background.start(self._finish(pending, route, channel_id, request))
            return await result

    def _overdue_in(self, channel_id: int) -> _Pending | None:
        in_channel = self._pending.get(channel_id, ())
        return next((one for one in in_channel if one.result.cancelled()), None)

    async def _finish(
        self,
        pending: _Pending,
        route: Channel,
        channel_id: int,
        request: Callable[[], Awaitable[Any]],
    ) -> None:
        try:
            delivered = await request()
            if not pending.result.cancelled():
                pending.result.set_result(delivered)
            elif delivered:
                await _correct(route, delivered.message.id, pending.edits_since)
        except Exception as error:
            if not pending.result.cancelled():
                pending.result.set_exception(error)
            elif isinstance(error, DISCORD_FAILURES):
                note_failure("finish an overdue request", error)
            else:
                raise
        finally:
            self._last_finished_at = monotonic(self._clock)
            self._pending[channel_id].remove(pending)
            if not self._pending[channel_id]:
                del self._pending[channel_id]
            pending.finished.set()


async def _correct(route: Channel, message_id: int, edits_since: _Edits) -> None:
    """A late edit may have overwritten a newer one, and a late post was taken to have failed."""
    landed = replace(route, message_id=message_id)
    if message_id != route.message_id and message_id not in edits_since:
        await landed.delete()
    while newer := edits_since.pop(message_id, None):
        await landed.edit(*newer)


@dataclass(frozen=True, slots=True)
class PublisherContext:
    """What all publishers share."""

    client: discord.Client
    clock: Clock
    background: Background
    rate_limit: ChannelRateLimit
    requests: Requests

    def now(self) -> float:
        return monotonic(self.clock)
