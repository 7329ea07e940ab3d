"""A table in memory: lock, let the rules decide, store, unlock, publish."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from blackjack.record import Replay
from bot import telemetry
from bot.sessions.caller import Caller
from bot.sessions.clock import Background, Clock, Timer
from bot.sessions.refusals import Refusal
from bot.sessions.settings_desk import SettingsDesk
from bot.sessions.shards import Shards
from bot.sessions.table import clocks, play, store
from bot.sessions.table.double_clicks import DoubleClicks
from bot.sessions.table.publishing import PublisherFactory, Showing
from bot.sessions.table.state import Effects, Settlement, Shuffler, Table
from bot.sessions.table.view import TableView, live_view, showdown_view
from bot.storage import accounts, receipts, rounds, tables
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.ledger import InsufficientFunds
from bot.storage.receipts import AlreadyApplied
from bot.storage.tables import Shown, StaleTable

log = logging.getLogger(__name__)

ATTEMPTS = 5
RETRY_SECONDS = 2
LINGER_SECONDS = 60
_TIMER_SLACK_SECONDS = 0.005

Action = Callable[[Table, float], Awaitable[None]]
"""Changes a table at a given time, or raises `Refusal`. It may be run again on newer state."""


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What every live table shares."""

    database: Database
    settings: SettingsDesk
    clock: Clock
    background: Background
    shards: Shards
    shuffler: Shuffler
    new_publisher: PublisherFactory
    on_settled: Callable[[int], None]


class LiveTable:
    def __init__(
        self, around: Surroundings, guild_id: int, channel_id: int, on_unused: Callable[[], object]
    ) -> None:
        self.double_clicks = DoubleClicks()
        self._around = around
        self._guild_id = guild_id
        self._channel_id = channel_id
        self._on_unused = on_unused
        self._publisher = around.new_publisher(channel_id, self._on_shown)
        self._lock = asyncio.Lock()
        self._table: Table | None = None
        """Always equal to what is stored. An action takes it, and puts it back on success."""
        self._timer = around.clock.call_later(LINGER_SECONDS, self._retire)
        self._published_revision: int | None = None
        self._shown_revision = 0
        self._trouble_at = 0.0
        self._owed_time = False

    def seats(self, user_id: int) -> bool:
        """Whether this player may be seated here."""
        return self._table is None or self._table.seat_of(user_id) is not None

    async def look(self) -> Table:
        """The table as stored, to be read at once and not changed."""
        async with self._lock:
            self._table = await self._current()
            return self._table

    async def act(self, action: Action, caller: Caller | None = None) -> Showing | None:
        """Apply an action and queue its result for the channel."""
        async with self._lock:
            try:
                return await self._attempt(action, caller)
            except StorageError:
                # Whether it was stored is not always known: look again, and show what is found.
                self._owed_time |= caller is not None
                self._table = self._published_revision = None
                self._wake_in(RETRY_SECONDS)
                raise

    async def resume(self, stored_version: int) -> None:
        """Take up a table that the database says is open, unless this process has it in hand."""
        async with self._lock:
            if self._table and self._table.version >= stored_version:
                return
            self._table = None
        await self.wake()

    async def repeat_showdown(self, caller: Caller) -> Showing | None:
        """Show the last showdown through a click on its round, if the channel has missed it."""
        async with self._lock:
            table = self._table = await self._current()
            if (
                caller.round_id != table.last_round_id
                or self._shown_revision >= table.showdown_revision
            ):
                return None
            view = await self._around.database.read(lambda tx: _stored_showdown(tx, table))
            return self._publisher.publish(view, caller) if view else None

    async def wake(self) -> None:
        """Do whatever is due, and set the next alarm."""
        try:
            await self.act(self._ring)
        except StorageError as error:
            log.warning("The table in channel %s will try again: %s", self._channel_id, error)

    def view_of(self, table: Table) -> TableView:
        return live_view(table, clocks.deadline(table, self._reachable_since()))

    async def _attempt(self, action: Action, caller: Caller | None) -> Showing | None:
        for _ in range(ATTEMPTS):
            remembered, table = self._table, await self._current(caller)
            self._table = None
            try:
                return await self._apply(table, action, caller)
            except Unchanged:
                self._table = table
                return None
            except Refusal:
                # Another table may have paid the player, or another process may have moved on.
                if table is not remembered:
                    raise
            except (StaleTable, InsufficientFunds):
                continue
        raise StorageError(f"the table in channel {self._channel_id} keeps changing elsewhere")

    async def _apply(self, table: Table, action: Action, caller: Caller | None) -> Showing | None:
        now = self._around.clock.now()
        effects = table.effects = Effects()
        await action(table, now)
        play.carry_on(table, now)
        table.revision += effects.visible
        if effects.settlement:
            table.showdown_revision = table.revision
        written = await self._around.database.write(lambda tx: store.write(tx, table, caller, now))
        store.catch_up(table, written)
        self._table = table
        self._set_alarm(table)
        if not effects.visible:
            return None
        return self._publish(table, written, caller)

    def _publish(self, table: Table, written: store.Written, caller: Caller | None) -> Showing:
        effects = table.effects
        if effects.settlement and table.last_round_id:
            view = showdown_view(table, table.last_round_id, effects.settlement, written.accounts)
            telemetry.ROUNDS.inc()
            self._around.on_settled(table.last_round_id)
            self.double_clicks.keep_only({one.user_id for one in written.accounts.values()})
        else:
            view = self.view_of(table)
        mention = [seat.account.user_id for seat in effects.mentioned]
        showing = self._publisher.publish(view, caller, mention)
        self._published_revision = table.revision
        for seat in effects.moved:
            self.double_clicks.note(seat, showing)
        table.effects = Effects()
        return showing

    async def _current(self, caller: Caller | None = None) -> Table:
        settings = await self._around.settings.get(self._guild_id)
        table = self._table
        # Whether a broke seat is waited for depends on money that can arrive from anywhere.
        if table is not None and not any(map(table.is_broke, table.seats)):
            table.settings = settings
            return table

        async def read(transaction: Transaction) -> tuple[store.Stored | None, bool]:
            applied = caller and await receipts.exists(transaction, caller.interaction_id)
            return await store.read(transaction, self._channel_id), bool(applied)

        stored, applied = await self._around.database.read(read)
        shuffler = self._around.shuffler
        if stored is None:
            place = self._channel_id, self._guild_id
            table = Table(*place, settings, shuffler, shuffler.new_secret())
        else:
            table = store.restore(stored, settings, shuffler)
            self._publisher.learn(stored.shown)
            self._shown_revision = max(self._shown_revision, stored.shown.revision)
            if self._published_revision is None:
                await self._show_what_was_missed(table, stored.shown.revision)
        self._published_revision = self._published_revision or 0
        if self._owed_time:
            self._owed_time, self._trouble_at = False, self._around.clock.now()
        self._table = table
        self._set_alarm(table)
        if applied:
            raise AlreadyApplied
        return table

    async def _show_what_was_missed(self, table: Table, shown_revision: int) -> None:
        if shown_revision < table.showdown_revision:
            view = await self._around.database.read(lambda tx: _stored_showdown(tx, table))
            if view:
                self._publisher.publish(view)
        if shown_revision < table.revision and not table.rests_on_showdown:
            self._publisher.publish(self.view_of(table))
        self._published_revision = table.revision

    async def _ring(self, table: Table, now: float) -> None:
        since = self._reachable_since()
        if table.is_open and now + _TIMER_SLACK_SECONDS >= clocks.next_alarm(table, since):
            clocks.ring(table, since, now + _TIMER_SLACK_SECONDS)
            return
        self._set_alarm(table)
        raise Unchanged

    def _reachable_since(self) -> float:
        connected_at = self._around.shards.connected_since(self._guild_id)
        if connected_at is None:
            return self._around.clock.now()
        return max(connected_at, self._trouble_at)

    def _set_alarm(self, table: Table) -> None:
        if table.is_open:
            alarm_at = clocks.next_alarm(table, self._reachable_since())
            self._wake_in(alarm_at - self._around.clock.now())
        else:
            self._set_timer(self._around.clock.call_later(LINGER_SECONDS, self._retire))

    def _wake_in(self, seconds: float) -> None:
        self._set_timer(self._around.background.start_later(max(seconds, 0), self.wake))

    def _set_timer(self, timer: Timer) -> None:
        self._timer.cancel()
        self._timer = timer

    def _retire(self) -> None:
        if self._lock.locked() or self._publisher.busy:
            self._set_timer(self._around.clock.call_later(LINGER_SECONDS, self._retire))
        else:
            self._on_unused()

    def _on_shown(self, shown: Shown) -> None:
        self._shown_revision = max(self._shown_revision, shown.revision)
        self._around.background.start(self._note_shown(shown))

    async def _note_shown(self, shown: Shown) -> None:
        """Store what was shown; and if another process is ahead, undo the harm of showing it."""
        with suppress(StorageError):  # At worst, the table is redrawn after a restart.
            write = self._around.database.write
            revision = await write(lambda tx: tables.note_shown(tx, self._channel_id, shown))
            if revision <= (self._published_revision or 0):
                return
            async with self._lock:
                if revision > (self._published_revision or 0):
                    self._table = None
                    await self._show_what_was_missed(await self._current(), shown.revision)


class Unchanged(Exception):
    """An action found nothing to do."""


async def _stored_showdown(transaction: Transaction, table: Table) -> TableView | None:
    stored = await rounds.find(transaction, table.last_round_id or 0)
    if stored is None:
        return None
    settlement = Settlement(Replay.of(stored.record).showdown(), stored.record, stored.accounts)
    players = await accounts.by_id(transaction, stored.accounts.values())
    return showdown_view(table, stored.id, settlement, players)
