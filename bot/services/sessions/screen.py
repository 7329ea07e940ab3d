"""Decides what a table's message should show, and knows how much of that it does.

A `Publisher` only delivers what it is handed here.
"""

import asyncio
import weakref
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from math import inf
from typing import Protocol

from bot.services.caller import Caller
from bot.services.clock import Background
from bot.services.sessions import store
from bot.services.sessions.state import Place, Seating, Table
from bot.services.sessions.view import TableView, brought_up_to_date
from bot.storage import tables
from bot.storage.database import Database, StorageError
from bot.storage.tables import Shown


class Unshown(Enum):
    NOT_YET = auto()
    """It waits its turn, or the channel refuses it."""
    DISCORD_FAILS = auto()
    CHANNEL_GONE = auto()


Showing = asyncio.Future[Unshown | None]
"""Resolves once an update has been tried, with the reason if it did not appear."""


class Publisher(Protocol):
    """Delivers one table's views to Discord. bot/ui/table/publisher.py provides it."""

    @property
    def busy(self) -> bool: ...

    def publish(
        self, view: TableView, caller: Caller | None = None, mention: Sequence[int] = ()
    ) -> Showing:
        """Queue a view without waiting. It answers the caller, and mentions these users."""

    def learn(self, shown: Shown) -> None:
        """Hear which message the database says has the table, perhaps through another process."""

    def recall(self, showdown: TableView) -> None:
        """Hear what the showdown in that message says, to fold it when the next round begins."""

    def fold(self, showdown: TableView, message_id: int) -> None:
        """Fold an earlier round's message again, once a later one has been posted."""

    def was_overwritten(self, caller: Caller) -> bool:
        """Whether the table that the caller pressed was changed or posted without this knowing."""


PublisherFactory = Callable[[Place, Callable[[Shown], None]], Publisher]
"""Given where the table is, and whom to tell each time that an update has been shown."""


class Watcher(Protocol):
    def on_shown(self, revision: int) -> None: ...

    def on_unshown(self, revision: int, why: Unshown) -> None: ...

    def on_overtaken(self, landed: Shown) -> Awaitable[None]:
        """An update landed after another process had moved the table on."""


class Screen:
    def __init__(
        self,
        database: Database,
        background: Background,
        new_publisher: PublisherFactory,
        table: Table,
        watcher: Watcher,
    ) -> None:
        self.shown_revision = 0
        self.published_revision = 0
        self.message_id = 0
        self._publisher = new_publisher(table.place, partial(_tell, weakref.ref(self)))
        self._database = database
        self._background = background
        self._table_id = table.id
        self._watcher = watcher
        self._latest: Showing | None = None
        self._showdown: TableView | None = None
        """The last one, until something later has been shown."""

    @property
    def busy(self) -> bool:
        return self._publisher.busy

    @property
    def in_flight(self) -> Showing | None:
        return self._latest if self._latest and not self._latest.done() else None

    def publish(
        self, view: TableView, caller: Caller | None = None, mention: Sequence[int] = ()
    ) -> Showing | None:
        if view.revision < self.published_revision:
            return None
        if view.showdown:
            self._showdown = view
        self.published_revision = view.revision
        self._latest = self._publisher.publish(view, caller, mention)
        self._latest.add_done_callback(partial(self._on_tried, view.revision))
        return self._latest

    def learn(self, shown: Shown) -> None:
        self._note(shown.revision, shown.message_id)
        self._publisher.learn(shown)

    async def recall_showdown(self, table: Table) -> None:
        """Read the last showdown back, if it is still on screen or has yet to be."""
        known = self._showdown and self._showdown.revision == table.showdown_revision
        if table.last_round_id and not known and self.shown_revision <= table.showdown_revision:
            work = partial(store.read_showdown, table=table)
            self._showdown = await self._database.read(work)
            if self._showdown and self.shown_revision == table.showdown_revision:
                self._publisher.recall(self._showdown)

    def is_behind(self, table: Table, caller: Caller) -> bool:
        """Whether the caller may see less than is stored, with nothing on its way to them.

        A request that was given up, or whose process died, can still land on a newer update.
        """
        unshown = self.shown_revision < table.revision
        overwritten = caller.on_table and self._publisher.was_overwritten(caller)
        return not self.in_flight and (unshown or overwritten)

    def catch_up(self, table: Table, live: TableView) -> None:
        """Show whatever was stored but never shown, nor handed to the publisher."""
        done = max(self.shown_revision, self.published_revision)
        for view in self._views(table, live):
            if view.revision > done:
                self.publish(view, mention=() if done else _invited(table))

    def show_again(self, table: Table, live: TableView, caller: Caller) -> Showing | None:
        """Answer a caller with the table as it stands, after any showdown that was missed."""
        showing = None
        views = self._views(table, live)
        clicked = next((one for one in views if one.round_id == caller.round_id), None)
        for view in views:
            answers = view is (clicked or views[-1])
            if answers or view.revision > self.shown_revision:
                showing = self.publish(view, caller if answers else None) or showing
        return showing

    def redraw_showdown(self, table: Table, caller: Caller | None) -> Showing | None:
        """For a caller who asks for it, or else only if what it offers is out of date."""
        if self._showdown is None:
            return None
        current = brought_up_to_date(self._showdown, table)
        return self.publish(current, caller) if caller or current != self._showdown else None

    async def mend(self, table: Table, live: TableView, landed: Shown) -> None:
        """Put right a message that may have been left older than another process made it."""
        view: TableView | None = live
        if table.rests_on_showdown or landed.round_id != live.message_key:
            round_id = None if table.personal else landed.round_id
            work = partial(store.read_showdown, table=table, round_id=round_id)
            view = await self._database.read(work)
        if not (view and view.message_key == landed.round_id and view.revision > landed.revision):
            return
        # Folding it before the next round appears would leave the channel without a table.
        followed = max(self.shown_revision, self.published_revision) > view.revision
        if view is live or (view.round_id == table.last_round_id and not followed):
            self.publish(view)
        elif landed.message_id:
            self._publisher.fold(view, landed.message_id)

    def _views(self, table: Table, live: TableView) -> list[TableView]:
        last = self._showdown
        showdown = [last] if last and last.revision == table.showdown_revision else []
        if showdown and table.rests_on_showdown:
            return [brought_up_to_date(showdown[0], table)]
        return [live] if table.personal else [*showdown, live]

    def _note(self, revision: int, message_id: int | None = None) -> None:
        self.message_id = max(self.message_id, message_id or 0)
        if revision > self.shown_revision:
            self.shown_revision = revision
            self._watcher.on_shown(revision)
        if self._showdown and self._showdown.revision < revision:
            self._showdown = None

    def _on_tried(self, revision: int, showing: Showing) -> None:
        if showing is self._latest:
            self._latest = None
        if why := showing.result():
            self._watcher.on_unshown(revision, why)
        else:
            self._note(revision)

    def on_shown(self, shown: Shown) -> None:
        same_message = shown.message_id == self.message_id
        self._note(shown.revision, shown.message_id)
        self._background.start(self._store_shown(shown, same_message=same_message))

    async def _store_shown(self, shown: Shown, *, same_message: bool) -> None:
        note = tables.record_shown if same_message else tables.note_shown
        with suppress(StorageError):  # At worst, the table is redrawn after a restart.
            revision, before = await self._database.write(
                lambda tx: note(tx, self._table_id, shown), durable=False
            )
            self._publisher.learn(before)
            self.message_id = max(self.message_id, before.message_id or 0)
            round_is_past = (before.round_id or 0) > (shown.round_id or inf)
            if revision > self.published_revision or round_is_past:
                await self._watcher.on_overtaken(shown)


def _invited(table: Table) -> list[int]:
    """Those who did not seat themselves, and so are told when the table first appears."""
    return [seat.account.user_id for seat in table.seats if table.seating is Seating.INVITED]


def _tell(screen: weakref.ref[Screen], shown: Shown) -> None:
    """Weakly, so that a publisher and its token are freed together with their screen."""
    if alive := screen():
        alive.on_shown(shown)
