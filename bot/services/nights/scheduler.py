"""One alarm for all of a process's schedules. Each time, it reads what is due from the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from bot.services.clock import Alarm, monotonic
from bot.services.nights import opening
from bot.services.nights.context import NightContext
from bot.services.nights.follow_up import follow_up
from bot.services.nights.notices import PrizeDropped, Update
from bot.services.nights.timetable import FURTHEST_SECONDS
from bot.services.sessions.context import ALARMS_AT_ONCE
from bot.services.tournaments.tournaments import Tournaments
from bot.storage import nights, schedules
from bot.storage.database import NewerFormat, StorageError, Transaction

log = logging.getLogger(__name__)

RETRY_SECONDS = 20
LONGEST_SLEEP_SECONDS = 15 * 60
"""Short enough that no night is missed if the clock is set, or another process adds a schedule."""
_RESULT_SECONDS = 60
"""How long a night's role and last notice wait for its result to be shown."""

_Job = Callable[[int, int], Awaitable[bool]]
"""Given the id of a channel or tournament, and its guild's. False means to try again later."""
_Due = list[tuple[_Job, int, int]]


class Scheduler:
    def __init__(self, context: NightContext, tournaments: Tournaments) -> None:
        self._context, self._shared = context, context.shared
        self._tournaments = tournaments
        self._alarm = Alarm(self._shared.background, self._check)
        self._running: set[tuple[_Job, int]] = set()
        self._at_once = asyncio.Semaphore(ALARMS_AT_ONCE)  # Many servers pick the same hour.
        self._queued = False

    def check_soon(self) -> None:
        """Many calls in a row make one check."""
        if not (self._queued or self._shared.background.stopping):
            self._queued = True
            self._shared.background.start(self._check())

    async def _check(self) -> None:
        shared = self._shared
        try:
            async with self._at_once:
                self._queued = False
                self._alarm.cancel()
                now = int(shared.clock.now())
                due, next_at = await shared.database.read(partial(self._read, now))
        except StorageError as error:
            log.warning("Could not list the game nights, and will try again: %s", error)
            self._wake_in(RETRY_SECONDS)
            return
        if next_at:
            self._wake_in(min(next_at - shared.clock.now(), LONGEST_SLEEP_SECONDS))
        for job, number, guild_id in due:
            is_free = (job, number) not in self._running
            if is_free and shared.shards.owns(guild_id) and not shared.background.stopping:
                self._running.add((job, number))
                shared.background.start(self._run(job, number, guild_id))

    async def _read(self, now: int, transaction: Transaction) -> tuple[_Due, int | None]:
        begun = await nights.needing_attention(transaction, now - _RESULT_SECONDS)
        to_open = await schedules.due_outside(transaction, now, now + FURTHEST_SECONDS)
        due: _Due = [(self._follow_up, *one) for one in begun]
        due += [(self._open, *one) for one in to_open]
        return due, await schedules.next_due_at(transaction, now)

    async def _run(self, job: _Job, number: int, guild_id: int) -> None:
        """Each runs by itself, so that one server's slow request delays no other's night."""
        is_done = False
        try:
            async with self._at_once:
                is_connected = self._shared.shards.heard_since(guild_id) is not None
                is_done = is_connected and await job(number, guild_id)
        except (StorageError, NewerFormat) as error:
            log.warning("A game night in server %s will be tried again: %s", guild_id, error)
        finally:
            self._running.remove((job, number))
            if is_done:  # Something more may have become due by it.
                self.check_soon()
            else:
                self._wake_in(RETRY_SECONDS)

    async def _follow_up(self, number: int, _: int) -> bool:
        return await follow_up(self._context, number)

    async def _open(
        self, channel_id: int, guild_id: int, may_offer_prize: Mapping[int, bool] | None = None
    ) -> bool:
        settings, now = await self._shared.settings.get(guild_id), int(self._shared.clock.now())
        step = partial(opening.take_due_step, channel_id, settings, now, may_offer_prize or {})
        try:
            outcome = await self._shared.database.write(step)
        except StorageError:  # It may have been stored all the same.
            self._shared.background.start_later(RETRY_SECONDS, self._tournaments.recover)
            raise
        match outcome:
            case opening.MustAsk(user_id):
                may = await self._context.roles.manages_server(guild_id, user_id)
                return may is not None and await self._open(channel_id, guild_id, {user_id: may})
            case opening.Opened(number, lost_its_prize):
                await self._tournaments.take_up(number, guild_id)
                if lost_its_prize:
                    await self._context.announce(guild_id, channel_id, PrizeDropped())
            case Update():
                await self._context.announce(guild_id, channel_id, outcome)
        return not isinstance(outcome, opening.MustWait)

    def _wake_in(self, seconds: float) -> None:
        self._alarm.set_by(monotonic(self._shared.clock) + seconds)
