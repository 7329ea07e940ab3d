"""Keeping the channel in step with a stored table, across restarts and other processes."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from blackjack.record import Replay
from bot.services.caller import Caller
from bot.services.clock import Background
from bot.services.sessions.publishing import PublisherFactory, Showing
from bot.services.sessions.state import Settlement, Table
from bot.services.sessions.view import TableView, showdown_view
from bot.storage import accounts, rounds, tables
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.tables import Shown


class Mirror:
    def __init__(
        self,
        database: Database,
        background: Background,
        new_publisher: PublisherFactory,
        channel_id: int,
        on_overtaken: Callable[[Shown], Awaitable[None]],
    ) -> None:
        """`on_overtaken` hears of an update that landed after another process had moved on."""
        self.publisher = new_publisher(channel_id, self._on_shown)
        self._database = database
        self._background = background
        self._channel_id = channel_id
        self._on_overtaken = on_overtaken
        self._published_revision = 0
        self._shown_revision = 0

    def publish(
        self, view: TableView, caller: Caller | None = None, mention: Sequence[int] = ()
    ) -> Showing:
        self._published_revision = max(self._published_revision, view.revision)
        return self.publisher.publish(view, caller, mention)

    def learn(self, shown: Shown) -> None:
        self._shown_revision = max(self._shown_revision, shown.revision)
        self.publisher.learn(shown)

    async def catch_up(self, table: Table, live: TableView) -> None:
        """Show whatever was stored but never shown."""
        missed_showdown = self._shown_revision < table.showdown_revision
        has_picture = table.rests_on_showdown and table.settings.pictures != "off"
        if (missed_showdown or has_picture) and (showdown := await self._showdown(table)):
            if missed_showdown:
                self.publish(showdown)
            else:
                self.publisher.recall(showdown)
        if self._shown_revision < table.revision and not table.rests_on_showdown:
            self.publish(live)

    async def repeat_showdown(self, table: Table, caller: Caller) -> Showing | None:
        """Show the last showdown through a click on its round, if the channel has missed it."""
        missed = self._shown_revision < table.showdown_revision
        if (
            missed
            and caller.round_id == table.last_round_id
            and (view := await self._showdown(table))
        ):
            return self.publish(view, caller)
        return None

    async def mend(self, table: Table, live: TableView, overwritten: Shown) -> None:
        """Put right a message that may have been left older than another process made it."""
        view: TableView | None = None
        if overwritten.round_id == table.round_id:
            view = live
        elif overwritten.round_id == table.last_round_id:
            view = await self._showdown(table)
        if view and overwritten.message_id and view.revision > overwritten.revision:
            self._published_revision = max(self._published_revision, view.revision)
            self.publisher.mend(view, overwritten.message_id)

    async def _showdown(self, table: Table) -> TableView | None:
        if table.last_round_id is None:
            return None
        return await self._database.read(lambda tx: _read_showdown(tx, table))

    def _on_shown(self, shown: Shown) -> None:
        self._shown_revision = max(self._shown_revision, shown.revision)
        self._background.start(self._store_shown(shown))

    async def _store_shown(self, shown: Shown) -> None:
        with suppress(StorageError):  # At worst, the table is redrawn after a restart.
            work = partial(tables.note_shown, channel_id=self._channel_id, shown=shown)
            revision, before = await self._database.write(work, durable=False)
            self.publisher.learn(before)
            if revision > self._published_revision:
                await self._on_overtaken(shown)


async def _read_showdown(transaction: Transaction, table: Table) -> TableView | None:
    stored = await rounds.find(transaction, table.last_round_id or 0)
    if stored is None:
        return None
    settlement = Settlement(Replay.of(stored.record).showdown(), stored.record, stored.accounts)
    players = await accounts.by_id(transaction, stored.accounts.values())
    as_then = {
        account_id: replace(players[account_id], balance_cents=stored.balances_cents[seat])
        for seat, account_id in stored.accounts.items()
        if account_id in players
    }
    bystanders = table.seats if table.rests_on_showdown else []
    return showdown_view(replace(table, seats=bystanders), stored.id, settlement, as_then)
