"""Decides what a table's message should show, and knows how much of that it does."""

import asyncio
import weakref
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import Protocol

from bot.services import refusals
from bot.services.caller import Caller
from bot.services.sessions import store
from bot.services.sessions.context import TableContext
from bot.services.sessions.publishing import Showing, Unshown
from bot.services.sessions.state import Place, Table
from bot.services.sessions.table_clock import TableClock
from bot.services.sessions.view import TableView, brought_up_to_date, live_view, showdown_view
from bot.storage import tables
from bot.storage.database import StorageError
from bot.storage.tables import Shown


class Owner(Protocol):
    """The live table, as its screen sees it."""

    clock: TableClock

    def on_unshown(self, revision: int, why: Unshown) -> None: ...

    def on_shown_late(self, shown: Shown) -> Awaitable[None]:
        """An update appeared after another process had moved the table on."""


class Screen:
    def __init__(self, context: TableContext, table_id: int, place: Place, owner: Owner) -> None:
        self.shown_revision = 0
        self.published_revision = 0
        self.message_id = 0
        self.may_be_behind = True
        """Whether something may have been stored that no process is going to show."""
        self._publisher = context.new_publisher(place, partial(_report_shown, weakref.ref(self)))
        self._context = context
        self._table_id = table_id
        self._owner = owner
        self._last_showing: Showing | None = None
        self._showdown: TableView | None = None
        """The last showdown, until something later has been shown."""

    @property
    def busy(self) -> bool:
        return self._publisher.busy

    @property
    def in_flight(self) -> Showing | None:
        return self._last_showing if self._last_showing and not self._last_showing.done() else None

    async def wait_for_update(self) -> None:
        if showing := self.in_flight:
            await asyncio.wait([showing])

    def view_of(self, table: Table) -> TableView:
        return live_view(table, self._owner.clock.deadline(table))

    def show_step(
        self, table: Table, written: store.Written, caller: Caller | None
    ) -> Showing | None:
        """Show what a step has just done and stored."""
        effects = table.effects
        if effects.settlement and written.settled:
            view = showdown_view(table, written.settled.id, effects.settlement, written.accounts)
            return self._publish(replace(view, deadline=self._owner.clock.deadline(table)), caller)
        if effects.visible:
            return self._publish(self.view_of(table), caller, effects.mentioned)
        if effects.redraws_showdown and self._showdown:
            current = brought_up_to_date(self._showdown, table)
            if caller or current != self._showdown:
                return self._publish(current, caller)
        return None

    def show_if_outdated(self, table: Table, caller: Caller, refusal: Exception) -> Showing | None:
        """Show the true table to a refused caller who may have been looking at an older one."""
        ignored = isinstance(refusal, refusals.DoubleClick | refusals.NotYourTable)
        if ignored or caller.channel_id != table.place.channel_id:
            return None
        # A request that was given up, or whose process died, can still replace a newer update.
        overwritten = caller.on_table and self._publisher.was_overwritten(caller)
        behind = not self.in_flight and (self.shown_revision < table.revision or overwritten)
        # Play may have ended at a time when nothing could reach a solo table's message.
        over = isinstance(refusal, refusals.PlayIsOver | refusals.OldButton)
        ended_unseen = over and table.kind.solo and bool(table.seats)
        outdated = behind or ended_unseen or isinstance(refusal, refusals.NotShown)
        return self.show_again(table, caller) if outdated else None

    def show_again(self, table: Table, caller: Caller) -> Showing | None:
        """Answer a caller with the table as it stands, after any showdown that was missed."""
        showing = None
        views = self._views(table)
        clicked = next((one for one in views if one.round_id == caller.round_id), None)
        for view in views:
            answers = view is (clicked or views[-1])
            if answers or view.revision > self.shown_revision:
                showing = self._publish(view, caller if answers else None) or showing
        return showing

    def catch_up(self, table: Table) -> None:
        """Show whatever was stored but never shown, nor handed to the publisher."""
        self.may_be_behind = False
        if table.place.private:  # Nothing but its player's next request can reach it.
            return
        done = max(self.shown_revision, self.published_revision)
        # Players who did not seat themselves are told when the table first appears.
        invited = [seat.account.user_id for seat in table.seats if table.kind.by_invitation]
        for view in self._views(table):
            if view.revision > done:
                self._publish(view, mention=() if done else invited)

    async def correct_late_update(self, table: Table, late: Shown) -> None:
        """Our update may have replaced a newer one that another process had made."""
        live = self.view_of(table)
        view: TableView | None = live
        if table.rests_on_showdown or late.round_id != live.message_key:
            round_id = None if table.kind.solo else late.round_id
            work = partial(store.read_showdown, table=table, round_id=round_id)
            view = await self._context.database.read(work)
        if not (view and view.message_key == late.round_id and view.revision > late.revision):
            return
        # Folding it before the next round appears would leave the channel without a table.
        followed = max(self.shown_revision, self.published_revision) > view.revision
        if view is live or (view.round_id == table.last_round_id and not followed):
            self._publish(view)
        elif late.message_id:
            self._publisher.fold(view, late.message_id)

    def learn(self, shown: Shown) -> None:
        """Take note of what the database says has been shown, by any process."""
        self._note_shown(shown.revision, shown.message_id)
        self._publisher.learn(shown)

    async def recall_showdown(self, table: Table) -> None:
        """Read the last showdown back, if it is still on screen or has yet to be."""
        known = self._showdown and self._showdown.revision == table.showdown_revision
        if table.last_round_id and not known and self.shown_revision <= table.showdown_revision:
            work = partial(store.read_showdown, table=table)
            self._showdown = await self._context.database.read(work)
            if self._showdown and self.shown_revision == table.showdown_revision:
                self._publisher.recall(self._showdown)

    def on_shown(self, shown: Shown) -> None:
        same_message = shown.message_id == self.message_id
        self._note_shown(shown.revision, shown.message_id)
        self._context.background.start(self._store_shown(shown, same_message=same_message))

    def _publish(
        self, view: TableView, caller: Caller | None = None, mention: Sequence[int] = ()
    ) -> Showing | None:
        if view.revision < self.published_revision:
            return None
        if view.showdown:
            self._showdown = view
        self.published_revision = view.revision
        self._last_showing = self._publisher.publish(view, caller, mention)
        self._last_showing.add_done_callback(partial(self._on_tried, view.revision))
        return self._last_showing

    def _views(self, table: Table) -> list[TableView]:
        """What the channel should end with: the last showdown, the live table, or both."""
        last = self._showdown
        showdown = [last] if last and last.revision == table.showdown_revision else []
        if showdown and table.rests_on_showdown:
            return [brought_up_to_date(showdown[0], table)]
        return [*([] if table.kind.solo else showdown), self.view_of(table)]

    def _note_shown(self, revision: int, message_id: int | None = None) -> None:
        self.message_id = max(self.message_id, message_id or 0)
        if revision > self.shown_revision:
            self.shown_revision = revision
            self._owner.clock.on_shown(revision)
        if self._showdown and self._showdown.revision < revision:
            self._showdown = None

    def _on_tried(self, revision: int, showing: Showing) -> None:
        if showing is self._last_showing:
            self._last_showing = None
        if why := showing.result():
            self._owner.on_unshown(revision, why)
        else:
            self._note_shown(revision)

    async def _store_shown(self, shown: Shown, *, same_message: bool) -> None:
        note = tables.record_shown if same_message else tables.note_shown
        with suppress(StorageError):  # At worst, the table is redrawn after a restart.
            revision, before = await self._context.database.write(
                lambda tx: note(tx, self._table_id, shown), durable=False
            )
            self._publisher.learn(before)
            self.message_id = max(self.message_id, before.message_id or 0)
            round_is_past = (before.round_id or 0) > (shown.round_id or inf)
            if revision > self.published_revision or round_is_past:
                await self._owner.on_shown_late(shown)


def _report_shown(screen: weakref.ref[Screen], shown: Shown) -> None:
    """The reference is weak, so that a publisher and its token are freed with their screen."""
    if alive := screen():
        alive.on_shown(shown)
