"""Keeps one table's message true: one update in flight, and the newest state always last."""

import asyncio
import math
from collections.abc import Callable, Sequence

import discord

from bot.services.caller import Caller, made_at_ms
from bot.services.clock import TIMER_SLACK_SECONDS, Timer
from bot.services.sessions.publishing import Showing
from bot.services.sessions.view import Stage, TableView
from bot.storage.tables import Shown
from bot.ui.context import (
    DISCORD_FAILURES,
    InteractionContext,
    changed_at_ms,
    error_code,
    note_failure,
)
from bot.ui.page import Abilities, Page
from bot.ui.table.message import illustrated, table_page
from bot.ui.table.posted import Copies, Copy
from bot.ui.table.rate_limit import Wire
from bot.ui.table.routes import REQUEST_SECONDS, Answer, Channel, Delivered, Route, Token
from bot.ui.table.updates import Backlog, Update

_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_TOO_OLD_TO_EDIT = 30046
_MISSING_PERMISSIONS = 50013
_TOKEN_IS_DEAD = (10015, 10062, 50027)

_Retry = float | None
"""Seconds until an update's next try, or None if it needs no more."""
_AT_ONCE = 0
_WHEN_SOMETHING_HAPPENS = math.inf


class TablePublisher:
    """Every failure uses up a route or a retry, so no update is tried for ever."""

    def __init__(self, wire: Wire, channel_id: int, on_shown: Callable[[Shown], None]) -> None:
        self._wire = wire
        self._on_shown = on_shown
        self._copies = Copies(wire, channel_id)
        self._backlog = Backlog()
        self._newest_revision = 0
        self._sending = False
        self._loop_lag_seconds = 0.0
        self._slot_at: float | None = None
        self._timer: Timer | None = None

    @property
    def busy(self) -> bool:
        return self._sending or self._timer is not None

    def learn(self, shown: Shown) -> None:
        self._copies.learn(shown)

    def recall(self, showdown: TableView) -> None:
        current = self._copies.current
        if current.round_id == showdown.round_id and current.as_record is None:
            current.as_record = table_page(showdown)

    def mend(self, view: TableView, message_id: int) -> None:
        if view.round_id == self._copies.current.round_id:
            self.publish(view)
        elif view.showdown:
            self._copies.keep_as_record(Copy(message_id, view.round_id), table_page(view))

    def publish(
        self, view: TableView, caller: Caller | None = None, mention: Sequence[int] = ()
    ) -> Showing:
        showing: Showing = asyncio.get_running_loop().create_future()
        update = Update(view, mention, [showing])
        if view.revision < self._newest_revision:
            update.resolve(None)
            return showing
        self._newest_revision = view.revision
        if isinstance(caller, InteractionContext):
            update.callers.append(caller)
            update.made_at_ms = made_at_ms(caller.interaction_id)
            self._copies.abilities = caller.abilities
            if self._sending and caller.clicked:
                self._wire.background.start(caller.acknowledge())
        self._backlog.add(update)
        self._start()
        return showing

    def _start(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if not self._sending:
            self._sending = True
            self._wire.background.start(self._send_backlog(self._wire.clock.now()))

    async def _send_backlog(self, asked_at: float) -> None:
        self._loop_lag_seconds = self._wire.clock.now() - asked_at
        try:
            while self._backlog:
                update = self._backlog.take()
                try:
                    retry = await self._attempt(update)
                except BaseException:
                    update.resolve(None)
                    raise
                if retry is None:
                    continue
                if retry:  # Nobody is kept waiting behind it: their answer carries it.
                    update.callers = self._backlog.callers[-1:]
                self._backlog.put_back(update)
                if retry and not update.callers:
                    self._pause(retry)
                    return
        finally:
            self._sending = False

    def _pause(self, seconds: float) -> None:
        self._backlog.release_waiters()
        if seconds != _WHEN_SOMETHING_HAPPENS:
            self._timer = self._wire.clock.call_later(seconds, self._start)

    async def _attempt(self, update: Update) -> _Retry:
        """Try the best route that is left."""
        view, copies = update.view, self._copies
        for message_id in update.clicked_copies():
            copies.consider(Copy(message_id, view.round_id))
        has_message = copies.current.round_id == view.round_id
        if view.stage is Stage.CLOSED and not has_message and not update.callers:
            self._finish(update, copies.current)
            return None
        target = copies.current
        editing = has_message and not (target.buried or update.needs_new_message(target.message_id))
        caller = update.best_caller(target.message_id if editing else None)
        route = Answer(caller) if caller else copies.route_to(target)
        if isinstance(route, Channel) and (wait_seconds := self._wait_for_slot(update)):
            return wait_seconds
        page = self._page(update)
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                delivered = await (route.edit if editing else route.post)(page, copies.abilities)
        except DISCORD_FAILURES as error:
            note_failure("show a table", error)
            return self._recover(update, target, route, page, error)
        return self._take_note(update, page, delivered)

    def _wait_for_slot(self, update: Update) -> float:
        """Updates that nobody asked for wait their turn; with a player waiting, one just goes."""
        if self._slot_at is None:
            self._slot_at = self._wire.reserve_channel_request()
        wait_seconds = self._slot_at - self._wire.clock.now()
        if wait_seconds > TIMER_SLACK_SECONDS and not (update.callers or self._backlog.callers):
            return wait_seconds
        self._slot_at = None
        return 0

    def _page(self, update: Update) -> Page:
        page = table_page(update.view, update.mention)
        if not (update.picture and self._copies.abilities.pictures):
            return page
        now = self._wire.clock.now()
        waited = [now - caller.received_at for caller in update.callers if not caller.answered]
        return illustrated(page, update.view, max([self._loop_lag_seconds, *waited]))

    def _take_note(self, update: Update, page: Page, delivered: Delivered) -> _Retry:
        view, copies = update.view, self._copies
        as_record = page.without_picture() if view.showdown and page.picture else None
        copy = Copy(delivered.message.id, view.round_id, delivered.token, as_record)
        if copy.message_id == copies.current.message_id:
            copies.current = copy
        copies.consider(copy)
        if copies.current is not copy and copies.current.round_id == view.round_id:
            update.callers, update.mention = [], ()
            return _AT_ONCE  # Another process has just moved the table to a later message.
        shown_at_ms = changed_at_ms(delivered.message)
        self._finish(update, copy, shown_at_ms if shown_at_ms >= update.made_at_ms else None)
        return None

    def _finish(self, update: Update, copy: Copy, shown_at_ms: int | None = None) -> None:
        update.resolve(shown_at_ms)
        self._on_shown(copy.shown(update.view.revision))

    def _recover(
        self, update: Update, target: Copy, route: Route, page: Page, error: Exception
    ) -> _Retry:
        code = error_code(error)
        status = error.status if isinstance(error, discord.HTTPException) else None
        refused = status in (400, 403, 404, 413) and code not in _TOKEN_IS_DEAD
        if code in (_UNKNOWN_MESSAGE, _TOO_OLD_TO_EDIT) and target.round_id == update.view.round_id:
            if code == _TOO_OLD_TO_EDIT:
                self._copies.delete(target)
            target.round_id = None
        elif refused and page.picture:
            update.picture = False
        elif isinstance(route, Answer):
            update.callers = [one for one in update.callers if one is not route.context]
            update.content_refused |= refused
            if not refused:
                self._backlog.drop_caller(route.context)
        elif isinstance(route, Token):
            target.token = None
        else:
            return self._recover_from_channel(update, code, refused=refused)
        return _AT_ONCE

    def _recover_from_channel(self, update: Update, code: int, *, refused: bool) -> _Retry:
        update.channel_failed = True
        if update.mention or update.callers:  # Edit in place instead, or post through a caller.
            update.mention = ()
            return _AT_ONCE
        if code == _MISSING_PERMISSIONS and self._copies.abilities.embeds:
            self._copies.abilities = Abilities(embeds=False, files=False)
            return _AT_ONCE
        if update.retry_seconds and not refused:
            return update.retry_seconds.pop(0)
        if update.view.showdown and not update.content_refused and code != _UNKNOWN_CHANNEL:
            return _WHEN_SOMETHING_HAPPENS
        if refused:  # No restart should try this again. The round goes on unseen.
            self._finish(update, self._copies.current)
        update.resolve(None)
        return None
