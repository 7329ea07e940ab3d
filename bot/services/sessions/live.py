"""A table in memory: lock, let the rules decide, store, unlock, publish."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bot import telemetry
from bot.services.caller import Caller
from bot.services.clock import Background, Clock, Timer
from bot.services.refusals import Refusal
from bot.services.servers.settings_service import SettingsService
from bot.services.sessions import deadlines, play, store
from bot.services.sessions.double_clicks import DoubleClicks
from bot.services.sessions.mirror import Mirror
from bot.services.sessions.publishing import PublisherFactory, Showing
from bot.services.sessions.state import Effects, Shuffler, Table
from bot.services.sessions.view import TableView, live_view, showdown_view
from bot.services.shards import Shards
from bot.storage import receipts
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.ledger import InsufficientFunds
from bot.storage.receipts import AlreadyApplied
from bot.storage.rounds import StoredRound
from bot.storage.tables import Shown, StaleTable

log = logging.getLogger(__name__)

ATTEMPTS = 5
RETRY_SECONDS = 2
LINGER_SECONDS = 60
# After a restart every clock runs out together, and players must not queue behind them all.
ALARMS_AT_ONCE = 16
# Time for another process to show what it has stored, before this one steps in.
SECOND_LOOK_SECONDS = 1.5

Change = Callable[[Table, float], Awaitable[None]]
"""Changes a table at a given time, or raises `Refusal`. It may be run again on newer state."""


class Unchanged(Exception):
    """An action found nothing to do."""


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


class LiveTable:
    def __init__(
        self, around: TableContext, guild_id: int, channel_id: int, on_unused: Callable[[], object]
    ) -> None:
        self.double_clicks = DoubleClicks()
        self._around = around
        self._guild_id = guild_id
        self._channel_id = channel_id
        self._on_unused = on_unused
        self._mirror = Mirror(
            around.database, around.background, around.new_publisher, channel_id, self._mend
        )
        self._lock = asyncio.Lock()
        self._table: Table | None = None
        """Always equal to what was stored. An action takes it, and puts it back on success."""
        self._timer = around.clock.call_later(LINGER_SECONDS, self._retire)
        self._may_be_behind = True
        self._trouble_at = 0.0
        self._owed_time = False

    def seats(self, user_id: int) -> bool:
        """Whether this player may be seated here."""
        return self._table is None or self._table.seat_of(user_id) is not None

    def view_of(self, table: Table) -> TableView:
        return live_view(table, deadlines.deadline(table, self._reachable_since()))

    async def look(self) -> Table:
        """The table as stored, to be read at once and not changed."""
        async with self._lock:
            return await self._current()

    async def act(self, change: Change, caller: Caller | None = None) -> Showing | None:
        """Apply an action and queue its result for the channel."""
        async with self._lock:
            try:
                return await self._attempt(change, caller)
            except StorageError:
                # Whether it was stored is not always known: look again, and show what is found.
                self._table, self._may_be_behind = None, True
                self._owed_time |= caller is not None
                self._wake_in(RETRY_SECONDS)
                raise

    async def resume(self, stored_version: int) -> None:
        """Take up a table that the database says is open, unless this process has it in hand."""
        async with self._lock:
            if self._table and self._table.version >= stored_version:
                return
            self._table = None
        await self._wake()

    async def repeat_showdown(self, caller: Caller) -> Showing | None:
        async with self._lock:
            return await self._mirror.repeat_showdown(await self._current(), caller)

    async def _attempt(self, change: Change, caller: Caller | None) -> Showing | None:
        for _ in range(ATTEMPTS):
            remembered, table = self._table, await self._current(caller)
            self._table = None
            try:
                return await self._apply(table, change, caller)
            except Unchanged:
                self._table = table
                return None
            except Refusal:
                # Another table may have paid the player, or another process may have moved on.
                if table is not remembered:
                    raise
            except (StaleTable, InsufficientFunds, AlreadyApplied):
                continue
        raise StorageError(f"the table in channel {self._channel_id} keeps changing elsewhere")

    async def _apply(self, table: Table, change: Change, caller: Caller | None) -> Showing | None:
        now = self._around.clock.now()
        effects = table.effects = Effects()
        await change(table, now)
        play.carry_on(table, now)
        table.revision += effects.visible
        if effects.settlement:
            table.showdown_revision = table.revision
        written = await self._around.database.write(lambda tx: store.write(tx, table, caller, now))
        store.take_in(table, written)
        self._mirror.learn(written.shown)
        self._table = table
        self._set_alarm(table)
        showing = self._publish(table, written, caller) if effects.visible else None
        table.effects = Effects()
        return showing

    def _publish(self, table: Table, written: store.Written, caller: Caller | None) -> Showing:
        effects = table.effects
        if effects.settlement and written.settled:
            view = showdown_view(table, written.settled.id, effects.settlement, written.accounts)
            telemetry.ROUNDS.inc()
            self._around.on_settled(written.settled)
            self.double_clicks.keep_only({one.user_id for one in written.accounts.values()})
        else:
            view = self.view_of(table)
        mention = [seat.account.user_id for seat in effects.mentioned]
        showing = self._mirror.publish(view, caller, mention)
        for seat in effects.moved:
            self.double_clicks.note(seat, showing)
        return showing

    async def _current(self, caller: Caller | None = None) -> Table:
        table = self._table
        # Whether a broke seat is waited for depends on money that can arrive from anywhere.
        if table is None or any(map(table.is_broke, table.seats)):
            return await self._reload(caller)
        table.settings = await self._around.settings.get(self._guild_id)
        return table

    async def _reload(self, caller: Caller | None = None) -> Table:
        async def read(transaction: Transaction) -> tuple[store.Stored | None, bool]:
            applied = caller and await receipts.exists(transaction, caller.interaction_id)
            return await store.read(transaction, self._channel_id), bool(applied)

        around = self._around
        settings = await around.settings.get(self._guild_id)
        stored, applied = await around.database.read(read)
        if self._owed_time:
            self._owed_time, self._trouble_at = False, around.clock.now()
        if stored is None:
            secret = around.shuffler.new_secret()
            table = Table(self._channel_id, self._guild_id, settings, around.shuffler, secret)
        else:
            table = store.restore(stored, settings, around.shuffler)
            self._mirror.learn(stored.shown)
            if self._may_be_behind and not applied:
                await self._mirror.catch_up(table, self.view_of(table))
        self._table, self._may_be_behind = table, False
        self._set_alarm(table)
        if applied:
            check = partial(self._check_on_other_process, table.revision)
            around.background.start_later(SECOND_LOOK_SECONDS, check)
            raise AlreadyApplied
        return table

    async def _check_on_other_process(self, revision: int) -> None:
        """It may have stored a move and died before showing it."""
        with suppress(StorageError):
            async with self._lock:
                table = await self._reload()
                if table.revision == revision and not self._mirror.publisher.busy:
                    await self._mirror.catch_up(table, self.view_of(table))

    async def _mend(self, overwritten: Shown) -> None:
        async with self._lock:
            table = await self._reload()
            await self._mirror.mend(table, self.view_of(table), overwritten)

    async def _wake(self) -> None:
        async def ring(table: Table, now: float) -> None:
            if not (table.is_open and deadlines.ring(table, self._reachable_since(), now)):
                self._set_alarm(table)
                raise Unchanged

        try:
            async with self._around.alarms:
                await self.act(ring)
        except StorageError as error:
            log.warning("The table in channel %s will try again: %s", self._channel_id, error)

    def _reachable_since(self) -> float:
        connected_at = self._around.shards.connected_since(self._guild_id)
        if connected_at is None:
            return self._around.clock.now()
        return max(connected_at, self._trouble_at)

    def _set_alarm(self, table: Table) -> None:
        if table.is_open:
            alarm_at = deadlines.next_alarm(table, self._reachable_since())
            self._wake_in(alarm_at - self._around.clock.now())
        else:
            self._set_timer(self._around.clock.call_later(LINGER_SECONDS, self._retire))

    def _wake_in(self, seconds: float) -> None:
        self._set_timer(self._around.background.start_later(max(seconds, 0), self._wake))

    def _set_timer(self, timer: Timer) -> None:
        self._timer.cancel()
        self._timer = timer

    def _retire(self) -> None:
        if self._lock.locked() or self._mirror.publisher.busy:
            self._set_timer(self._around.clock.call_later(LINGER_SECONDS, self._retire))
        else:
            self._on_unused()
