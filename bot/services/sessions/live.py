"""A table in memory. One action is: lock, run its step, store, unlock, publish.

Its timing belongs to its `TableClock`, and what its message shows to its `Screen`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from bot import telemetry
from bot.services.caller import Caller
from bot.services.refusals import Refusal
from bot.services.sessions import play, seating, store
from bot.services.sessions.actions import Unchanged
from bot.services.sessions.context import Progress, TableContext
from bot.services.sessions.publishing import Showing, Unshown
from bot.services.sessions.screen import Screen
from bot.services.sessions.state import Effects, Place, Setup, Table
from bot.services.sessions.table_clock import TableClock
from bot.storage import receipts
from bot.storage.database import NewerFormat, StorageError, T, Transaction
from bot.storage.ledger import InsufficientFunds
from bot.storage.receipts import AlreadyApplied
from bot.storage.tables import Shown, StaleTable

log = logging.getLogger(__name__)

# An attempt fails only if another process wrote first, so this must outlast seven players' presses.
ATTEMPTS = 25
# Time for another process to show what it has stored, before this one does.
OTHER_PROCESS_SECONDS = 1.5

Step = Callable[..., Awaitable[T]]
"""One of bot/services/sessions/actions.py. Its first argument is the table."""


class LiveTable:
    def __init__(self, context: TableContext, setup: Setup) -> None:
        """`setup` is used only if nothing is stored."""
        self.setup = setup
        self.clock = TableClock(context, setup.guild_id, self._wake)
        self.in_play = False
        """Whether a player has acted in a round or a tournament since it came into memory."""
        self.typed_moves = asyncio.Lock()
        """Held until a typed move has been shown, so that the next is made on a seen hand."""
        self._context = context
        self._lock = asyncio.Lock()
        self._table: Table | None = None
        """Always equal to what was stored, so it is None while a step is changing it."""
        self._version = 0
        """The last version that this process wrote or read."""
        self._usernames: dict[int, str] = {}

    @cached_property
    def screen(self) -> Screen:
        return Screen(self._context, self.setup.id, Place(self.setup.channel_id), self)

    @property
    def busy(self) -> bool:
        locked = self._lock.locked() or self.typed_moves.locked()
        return locked or self.clock.alarm.is_set or self.screen.busy

    def may_seat(self, user_id: int) -> bool:
        """False only if this player is known not to be seated here."""
        return self._table is None or self._table.seat_of(user_id) is not None

    async def look(self) -> Table:
        """The table as stored, to be read at once and not changed."""
        async with self._lock:
            return await self._current()

    async def act(self, step: Step[T], *arguments: Any, caller: Caller | None = None) -> T:
        """Apply a step and publish what it did. With a caller, return once that is shown."""
        async with self._lock:
            try:
                outcome, showing = await self._attempt(step, arguments, caller)
            except StorageError:
                # It may have been stored all the same: read it again, and show what is found.
                self._forget_table()
                self.clock.on_database_failed()
                raise
        if caller and showing:
            await asyncio.wait([showing])
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def show_to(self, caller: Caller) -> None:
        """Answer with the table a request that was applied elsewhere."""
        async with self._lock:
            table = await self._reload()
            showing = self.screen.show_again(table, caller)
        if showing:
            await asyncio.wait([showing])

    async def resume(self, stored_version: int) -> None:
        """Load a table that the database says is open, unless this process is up to date on it."""
        async with self._lock:
            if self._table and self._table.version >= stored_version:
                return
            self._forget_table()
        await self._wake()

    def unload(self) -> None:
        """Free its memory now. It is a reference cycle, which Python would be slow to collect."""
        self._table = None
        del self.screen

    def on_unshown(self, revision: int, why: Unshown) -> None:
        if (table := self._table) and table.is_open and not table.kind.has_timer:
            self._context.report(table, Progress.UNSHOWN)
        self.clock.on_unshown(revision, why)

    async def on_shown_late(self, shown: Shown) -> None:
        async with self._lock:
            table = await self._reload()
            await self.screen.correct_late_update(table, shown)

    async def _attempt(
        self, step: Step[T], arguments: tuple[Any, ...], caller: Caller | None
    ) -> tuple[T | Refusal, Showing | None]:
        for _ in range(ATTEMPTS):
            in_memory, table = self._table, await self._current(caller)
            self._table = None
            try:
                if caller:
                    # A heat is played at one sitting, but a duel's table may be left for hours.
                    in_tournament = table.series and table.series.tournament_id
                    self.in_play |= bool(table.game or in_tournament)
                    seating.admit(table, caller)
                outcome = await step(table, *arguments)
                return _with_series_noted(table, outcome), await self._commit(table, caller)
            except Unchanged:
                self._keep(table)
                raise
            except Refusal as refusal:
                # Refuse only on a fresh read: another table or process may have changed things.
                if table is not in_memory:
                    return _with_series_noted(table, refusal), await self._refuse(refusal, caller)
            except (StaleTable, InsufficientFunds, AlreadyApplied):
                continue
        raise StorageError(f"table {self.setup.id} keeps changing elsewhere")

    async def _commit(self, table: Table, caller: Caller | None) -> Showing | None:
        context = self._context
        play.carry_on(table)
        table.revision += table.effects.visible
        work = partial(store.write, table=table, caller=caller, now=context.clock.now())
        written = await context.database.write(work)
        store.take_in(table, written)
        self.screen.learn(written.shown)
        self.clock.on_written()
        self._keep(table)
        showing = self.screen.show_step(table, written, caller)
        if written.settled:
            telemetry.ROUNDS.inc()
            context.report(table, Progress.ROUND)
            if not table.kind.chips:
                context.on_settled(written.settled)
        table.effects = Effects()
        return showing

    async def _refuse(self, refusal: Refusal, caller: Caller | None) -> Showing | None:
        """A refusal is final: its receipt keeps another process from applying the request later."""
        if caller is None:
            return None
        work = partial(receipts.issue, interaction_id=caller.interaction_id)
        with suppress(StorageError):
            await self._context.database.write(work, durable=False)
        table = await self._reload()
        return self.screen.show_if_outdated(table, caller, refusal)

    async def _current(self, caller: Caller | None = None) -> Table:
        table = self._table
        # A player who was broke may have been paid elsewhere since, and must then be waited for.
        if table is None or any(map(table.is_broke, table.seats)):
            return await self._reload(caller)
        table.settings = await self._context.settings.get(table.guild_id)
        table.shown_revision = self.screen.shown_revision
        if table.kind.solo and table.showdown_is_unshown and not self.screen.in_flight:
            return await self._reload(caller)  # Another process may have shown it.
        return table

    async def _reload(self, caller: Caller | None = None) -> Table:
        """Raises `AlreadyApplied` if another process has dealt with the caller's request."""
        context, setup = self._context, self.setup
        stored, applied = await context.database.read(partial(_read, setup.id, caller))
        settings = await context.settings.get(stored.row.guild_id if stored else setup.guild_id)
        if stored:
            table = store.restore(stored, settings, context.shuffler)
        else:
            table = setup.new_table(settings, context.shuffler)
        table.usernames = self._usernames
        was_erased = table.revision < self.screen.published_revision
        if was_erased or (stored and not self._version):  # Only the row knows its place.
            self.screen = Screen(context, table.id, table.place, self)
        if stored:
            self.screen.learn(stored.shown)
            await self.screen.recall_showdown(table)
        if table.version != self._version:
            self.clock.on_written_elsewhere(table.revision)
        self._keep(table)
        if applied:
            check = partial(self._show_if_other_process_died, table.revision)
            context.background.start_later(OTHER_PROCESS_SECONDS, check)
            raise AlreadyApplied
        if self.screen.may_be_behind:
            self.screen.catch_up(table)
        return table

    def _keep(self, table: Table) -> None:
        """Remember a table that equals the stored one."""
        has_changed = table.version != self._version
        self._table, self._version = table, table.version
        table.shown_revision = self.screen.shown_revision
        self.clock.follow(table)
        if has_changed and table.series and table.series.ending:
            self._context.report(table, Progress.OVER)

    def _forget_table(self) -> None:
        self._table, self.screen.may_be_behind = None, True

    async def _show_if_other_process_died(self, revision: int) -> None:
        with suppress(StorageError):
            async with self._lock:
                if (table := await self._reload()).revision == revision:
                    self.screen.catch_up(table)

    async def _wake(self) -> None:
        await self._context.shards.confirm(self.setup.guild_id)
        try:
            async with self._context.alarms:
                if self.clock.countdown.waits_to_be_shown:  # Another process may have shown it.
                    async with self._lock:
                        self._forget_table()
                with suppress(Unchanged):
                    await self.act(self._apply_due)
        except StorageError as error:
            log.warning("Table %s will try again: %s", self.setup.id, error)
        except NewerFormat as error:
            log.error("%s", error)
            self.clock.alarm.cancel()

    async def _apply_due(self, table: Table) -> None:
        if not self.clock.apply_due(table):
            raise Unchanged


def _with_series_noted(table: Table, outcome: T) -> T:
    """A refusal is worded differently at a table that was arranged for its players."""
    if isinstance(outcome, Refusal):
        outcome.in_series = table.kind.by_invitation
    return outcome


async def _read(
    table_id: int, caller: Caller | None, transaction: Transaction
) -> tuple[store.Stored | None, bool]:
    """The table, and whether the caller's request has been dealt with already."""
    applied = caller is not None and await receipts.exists(transaction, caller.interaction_id)
    return await store.read(transaction, table_id), applied
