"""A table in memory. One action is: lock, run its step, store, unlock, publish."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from typing import Any

from bot import telemetry
from bot.services import refusals
from bot.services.caller import Caller
from bot.services.clock import FROZEN_IF_LATE_SECONDS, Background, Clock, Timer, monotonic
from bot.services.refusals import Refusal
from bot.services.servers.settings_service import SettingsService
from bot.services.sessions import play, store
from bot.services.sessions.actions import Unchanged
from bot.services.sessions.deadlines import Countdown
from bot.services.sessions.screen import PublisherFactory, Screen, Showing, Unshown
from bot.services.sessions.state import Effects, Setup, Shuffler, Table
from bot.services.sessions.view import TableView, live_view, showdown_view
from bot.services.shards import Shards
from bot.storage import receipts
from bot.storage.database import Database, NewerFormat, StorageError, T, Transaction
from bot.storage.ledger import InsufficientFunds
from bot.storage.receipts import AlreadyApplied
from bot.storage.rounds import StoredRound
from bot.storage.tables import Shown, StaleTable

log = logging.getLogger(__name__)

# Each lost attempt is another process's success, so this must outlast a full table's burst.
ATTEMPTS = 25
RETRY_SECONDS = 2
# After a restart every clock runs out together, and players must not queue behind them all.
ALARMS_AT_ONCE = 16
# Time for another process to show what it has stored, before this one steps in.
SECOND_LOOK_SECONDS = 1.5

Step = Callable[..., Awaitable[T]]
"""One of bot/services/sessions/actions.py. Its first argument is the table."""


class Progress(Enum):
    """What whoever arranged a series is told."""

    ROUND = auto()
    OVER = auto()
    UNSHOWN = auto()
    """A table with no clock of its own could not be shown."""


@dataclass(frozen=True, slots=True)
class TableContext:
    """What every live table shares."""

    database: Database
    settings: SettingsService
    clock: Clock
    background: Background
    shards: Shards
    shuffler: Shuffler
    new_publisher: PublisherFactory
    on_settled: Callable[[StoredRound], None]
    alarms: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(ALARMS_AT_ONCE))
    series_listeners: list[Callable[[int, int, Progress], None]] = field(default_factory=list)
    """Each is given a tournament's id and its guild's."""


class LiveTable:
    def __init__(
        self, context: TableContext, setup: Setup, on_resting: Callable[["LiveTable"], None]
    ) -> None:
        """`setup` is used only if nothing is stored. A table rests while it needs no timer."""
        self.setup = setup
        self.in_series = False
        """Known once the table has been read."""
        self.typed_moves = asyncio.Lock()
        self._context = context
        self._on_resting = on_resting
        self._lock = asyncio.Lock()
        self._table: Table | None = None
        """Always equal to what was stored. An action takes it, and puts it back on success."""
        self._version = 0
        """The last that this process wrote or read."""
        self._usernames: dict[int, str] = {}
        self._screen: Screen | None = None
        self._countdown = Countdown()
        self._has_clock = False
        self._timer: Timer | None = None
        self._timer_due_at = 0.0
        self._may_be_behind = True
        self._database_failed = False
        self._end_reported = False

    @property
    def busy(self) -> bool:
        publishing = self._screen is not None and self._screen.busy
        return publishing or self._lock.locked() or self.typed_moves.locked()

    @property
    def has_timer(self) -> bool:
        return self._timer is not None

    def seats(self, user_id: int) -> bool:
        """Whether this player may be seated here."""
        return self._table is None or self._table.seat_of(user_id) is not None

    async def is_stray(self, press: Caller) -> bool:
        """Whether this is a personal table, pressed by someone else or on a leftover message."""
        table = await self.look()
        leftover = press.on_table and press.message_id < self._screen_of(table).message_id
        not_theirs = table.is_open and not table.seat_of(press.user_id)
        return table.personal and (leftover or not_theirs)

    def view_of(self, table: Table) -> TableView:
        return live_view(table, self._deadline(table))

    async def look(self) -> Table:
        """The table as stored, to be read at once and not changed."""
        async with self._lock:
            return await self._current()

    async def act(self, step: Step[T], *arguments: Any, caller: Caller | None = None) -> T:
        """Apply a step and publish what it did. With a caller, return once that is shown."""
        outcome, showing = await self._decide(step, arguments, caller)
        if caller and showing:
            await asyncio.wait([showing])
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def show_to(self, caller: Caller) -> None:
        """Answer with the table a request that was applied elsewhere."""
        async with self._lock:
            table = await self._reload()
            showing = self._screen_of(table).show_again(table, self.view_of(table), caller)
        if showing:
            await asyncio.wait([showing])

    def unload(self) -> None:
        """Free its memory now. A screen refers back to it, so the collector would be slow to."""
        self._table = self._screen = None

    async def wait_for_update(self) -> None:
        if self._screen and (showing := self._screen.in_flight):
            await asyncio.wait([showing])

    async def resume(self, stored_version: int) -> None:
        """Take up a table that the database says is open, unless this process has it in hand."""
        async with self._lock:
            if self._table and self._table.version >= stored_version:
                return
            self._table, self._may_be_behind = None, True
        await self._wake()

    async def _decide(
        self, step: Step[T], arguments: tuple[Any, ...], caller: Caller | None
    ) -> tuple[T | Refusal, Showing | None]:
        async with self._lock:
            try:
                return await self._attempt(step, arguments, caller)
            except StorageError:
                # Whether it was stored is not always known: look again, and show what is found.
                self._table, self._may_be_behind, self._database_failed = None, True, True
                self._wake_in(RETRY_SECONDS)
                raise

    async def _attempt(
        self, step: Step[T], arguments: tuple[Any, ...], caller: Caller | None
    ) -> tuple[T | Refusal, Showing | None]:
        for _ in range(ATTEMPTS):
            remembered, table = self._table, await self._current(caller)
            self._table = None
            try:
                if caller:
                    self._admit(table, caller)
                outcome = await step(table, *arguments)
                return _worded_for(table, outcome), await self._commit(table, caller)
            except Unchanged:
                self._keep(table)
                raise
            except Refusal as refusal:
                # Another table may have paid the player, or another process may have moved on.
                if table is not remembered:
                    return _worded_for(table, refusal), await self._refuse(refusal, caller)
            except (StaleTable, InsufficientFunds, AlreadyApplied):
                continue
        raise StorageError(f"table {self.setup.id} keeps changing elsewhere")

    def _admit(self, table: Table, caller: Caller) -> None:
        """Only its owner can use a personal table, which goes wherever they do.

        A series, too, is only for those who are seated.
        """
        if (table.series or (table.personal and table.is_open)) and not table.seat_of(
            caller.user_id
        ):
            raise refusals.NotYourTable
        place = (caller.channel_id, caller.parent_channel_id)
        if place != (table.place.channel_id, table.place.parent_channel_id):
            moves = table.place.channel_id != caller.channel_id
            table.place = replace(table.place, channel_id=place[0], parent_channel_id=place[1])
            if moves and not table.channel_is_allowed:
                raise refusals.WrongChannel(table.settings.channels)
        if not caller.person.name.isascii():  # The picture's font may lack its letters.
            self._usernames[caller.user_id] = caller.person.username

    async def _commit(self, table: Table, caller: Caller | None) -> Showing | None:
        context, effects = self._context, table.effects
        play.carry_on(table)
        table.revision += effects.visible
        work = partial(store.write, table=table, caller=caller, now=context.clock.now())
        written = await context.database.write(work)
        store.take_in(table, written)
        screen = self._screen_of(table)
        screen.learn(written.shown)
        if self._database_failed:
            self._database_failed = False
            self._countdown.restart(self._now())
        self._keep(table)

        showing = None
        if effects.settlement and written.settled:
            telemetry.ROUNDS.inc()
            if not table.wallet.chips:
                context.on_settled(written.settled)
            view = showdown_view(table, written.settled.id, effects.settlement, written.accounts)
            showing = screen.publish(replace(view, deadline=self._deadline(table)), caller)
        elif effects.visible:
            showing = screen.publish(self.view_of(table), caller, effects.mentioned)
        elif effects.redraws_showdown:
            showing = screen.redraw_showdown(table, caller)
        if effects.settlement:
            self._report(table, Progress.ROUND)
        table.effects = Effects()
        return showing

    async def _refuse(self, refusal: Refusal, caller: Caller | None) -> Showing | None:
        """A refusal is final: its receipt keeps another process from applying the request later.

        A caller who was acting on an outdated table is also shown the true one.
        """
        if caller is None:
            return None
        work = partial(receipts.issue, interaction_id=caller.interaction_id)
        with suppress(StorageError):
            await self._context.database.write(work, durable=False)
        table = await self._reload()
        screen = self._screen_of(table)
        behind = screen.is_behind(table, caller)
        if isinstance(refusal, refusals.DoubleClick | refusals.NotYourTable):
            return None
        in_its_channel = caller.channel_id == table.place.channel_id
        # Play may have ended at a time when nothing could reach the table's message.
        over = isinstance(refusal, refusals.PlayIsOver | refusals.OldButton)
        ended_unseen = over and table.personal and bool(table.seats)
        if in_its_channel and (behind or ended_unseen or isinstance(refusal, refusals.NotShown)):
            return screen.show_again(table, self.view_of(table), caller)
        return None

    async def _current(self, caller: Caller | None = None) -> Table:
        table = self._table
        # Whether a broke seat is waited for depends on money that can arrive from anywhere.
        if table is None or any(map(table.is_broke, table.seats)):
            return await self._reload(caller)
        table.settings = await self._context.settings.get(table.wallet.guild_id)
        screen = self._screen_of(table)
        table.shown_revision = screen.shown_revision
        if table.personal and table.showdown_is_unshown and not screen.in_flight:
            return await self._reload(caller)  # Another process may have shown it.
        return table

    async def _reload(self, caller: Caller | None = None) -> Table:
        context = self._context
        stored, applied = await context.database.read(partial(_read, self.setup.id, caller))
        if stored is None:
            setup = self.setup
            settings = await context.settings.get(setup.wallet.guild_id)
            parts = setup.id, setup.seating, setup.place, setup.wallet
            table = Table(*parts, settings, context.shuffler, context.shuffler.new_secret())
        else:
            settings = await context.settings.get(stored.row.guild_id)
            table = store.restore(stored, settings, context.shuffler)
        table.usernames = self._usernames
        if self._screen and table.revision < self._screen.published_revision:
            self._screen, self._countdown = None, Countdown()  # It was erased, and begins again.
        screen = self._screen_of(table)
        if stored:
            screen.learn(stored.shown)
            await screen.recall_showdown(table)
        if table.version != self._version:
            # Only the process that wrote it knows what trouble there was, so assume some.
            self._countdown.restart(self._now())
            self._countdown.restart_when_shown(table.revision, self._now())
        self._keep(table)
        if applied:
            check = partial(self._check_on_other_process, table.revision)
            context.background.start_later(SECOND_LOOK_SECONDS, check)
            raise AlreadyApplied
        # Nothing but its player's next request can reach a private table.
        if self._may_be_behind and not table.place.private:
            screen.catch_up(table, self.view_of(table))
        self._may_be_behind = False
        return table

    def _keep(self, table: Table) -> None:
        """Remember a table that equals the stored one, and wake it when something may be due."""
        self._table, self._version, now = table, table.version, self._now()
        self.in_series |= table.series is not None
        table.shown_revision = self._screen_of(table).shown_revision
        if table.series and table.series.ending and not self._end_reported:
            self._end_reported = True  # Also if another process, or a doubtful write, ended it.
            self._report(table, Progress.OVER)
        had_clock, self._has_clock = self._has_clock, table.is_open and not table.personal
        if self._has_clock:
            if not had_clock:  # What went unshown while it was closed must not count against it.
                self._countdown = Countdown()
            self._allow_for_the_gateway(now)
            self._countdown.follow(table, now)
            alarm_in = self._countdown.next_alarm(table, now) - now
            self._wake_in(RETRY_SECONDS if self._database_failed else alarm_in)
        else:
            self._set_timer(None)
            self._on_resting(self)

    def _deadline(self, table: Table) -> float | None:
        if table.personal or not (table.bettors or (table.series and table.is_open)):
            return None
        now = self._now()
        return self._context.clock.now() + self._countdown.ends_at(table, now) - now

    def _report(self, table: Table, progress: Progress) -> None:
        if table.series:
            for listener in self._context.series_listeners:
                listener(table.series.tournament_id, table.wallet.guild_id, progress)

    def _screen_of(self, table: Table) -> Screen:
        if self._screen is None:
            context = self._context
            parts = context.database, context.background, context.new_publisher
            self._screen = Screen(*parts, table, self)
        return self._screen

    def on_shown(self, revision: int) -> None:
        self._countdown.shown(revision, self._now())

    def on_unshown(self, revision: int, why: Unshown) -> None:
        if (table := self._table) and table.personal and table.is_open:
            self._report(table, Progress.UNSHOWN)
        if why is not Unshown.NOT_YET:
            self._countdown.restart_when_shown(revision, self._now())
        if why is Unshown.CHANNEL_GONE and self._timer:
            self._countdown.never_shown(self._now())
            self._wake_in(0)

    async def on_overtaken(self, landed: Shown) -> None:
        async with self._lock:
            table = await self._reload()
            await self._screen_of(table).mend(table, self.view_of(table), landed)

    async def _check_on_other_process(self, revision: int) -> None:
        """It may have stored a move and died before showing it."""
        with suppress(StorageError):
            async with self._lock:
                table = await self._reload()
                if table.revision == revision and not table.place.private:
                    self._screen_of(table).catch_up(table, self.view_of(table))

    async def _wake(self) -> None:
        await self._context.shards.confirm(self.setup.wallet.guild_id)
        try:
            async with self._context.alarms:
                if self._countdown.waits_to_be_shown:  # Another process may have shown it, or died.
                    async with self._lock:
                        self._table, self._may_be_behind = None, True
                with suppress(Unchanged):
                    await self.act(self._ring)
        except StorageError as error:
            log.warning("Table %s will try again: %s", self.setup.id, error)
        except NewerFormat as error:
            log.error("%s", error)
            self._set_timer(None)
            self._on_resting(self)

    async def _ring(self, table: Table) -> None:
        if table.personal or not table.is_open:
            raise Unchanged
        if self._database_failed:  # Only a write tells that it is back, and restarts the clock.
            table.effects.visible = False
            return
        now = self._now()
        self._allow_for_the_gateway(now)
        if not self._countdown.ring(table, now):
            raise Unchanged

    def _allow_for_the_gateway(self, now: float) -> None:
        heard_since = self._context.shards.heard_since(self.setup.wallet.guild_id)
        self._countdown.restart(now if heard_since is None else heard_since)

    def _wake_in(self, seconds: float) -> None:
        seconds = max(seconds, 0)
        self._timer_due_at = self._now() + seconds
        self._set_timer(self._context.clock.call_later(seconds, self._on_timer))

    def _on_timer(self) -> None:
        if self._now() > self._timer_due_at + FROZEN_IF_LATE_SECONDS:
            self._countdown.restart(self._now())
        if not self._context.background.stopping:
            self._context.background.start(self._wake())

    def _set_timer(self, timer: Timer | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = timer

    def _now(self) -> float:
        return monotonic(self._context.clock)


def _worded_for(table: Table, outcome: T) -> T:
    if isinstance(outcome, Refusal) and table.series:
        outcome.in_series = True
    return outcome


async def _read(
    table_id: int, caller: Caller | None, transaction: Transaction
) -> tuple[store.Stored | None, bool]:
    """The table, and whether the caller's request has been dealt with already."""
    applied = caller is not None and await receipts.exists(transaction, caller.interaction_id)
    return await store.read(transaction, table_id), applied
