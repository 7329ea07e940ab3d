"""Keeps one table's message true: one update in flight, and the newest state always last."""

import asyncio
import math
from collections.abc import Callable, Sequence

import discord

from bot.sessions.caller import Caller, made_at_ms
from bot.sessions.clock import Timer
from bot.sessions.table.publishing import Showing
from bot.sessions.table.view import Stage, TableView
from bot.storage.tables import Shown
from bot.ui.exchange import DISCORD_FAILURES, Exchange, changed_at_ms, error_code, note_failure
from bot.ui.page import Abilities, Page
from bot.ui.table.message import illustrated, table_page
from bot.ui.table.posted import REQUEST_SECONDS, Posted
from bot.ui.table.routes import Answer, Channel, Delivered, Route, Token
from bot.ui.table.updates import Backlog, Update
from bot.ui.table.wire import Wire

_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_TOO_OLD_TO_EDIT = 30046
_MISSING_PERMISSIONS = 50013
_TOKEN_IS_DEAD = (10015, 10062, 50027)
_UNTIL_SOMETHING_HAPPENS = math.inf


class TablePublisher:
    """Every failure uses up a route or a retry, so no update is tried for ever."""

    def __init__(self, wire: Wire, channel_id: int, on_shown: Callable[[Shown], None]) -> None:
        self._wire = wire
        self._on_shown = on_shown
        self._posted = Posted(wire.client.get_partial_messageable(channel_id))
        self._abilities = Abilities()
        self._newest_revision = 0
        self._backlog = Backlog()
        self._sending = False
        self._slot_at: float | None = None
        self._timer: Timer | None = None

    @property
    def busy(self) -> bool:
        return self._sending or self._timer is not None

    def learn(self, shown: Shown) -> None:
        if shown.message_id and shown.message_id > self._posted.id:
            self._posted = Posted(self._posted.channel, shown.message_id, shown.round_id)

    def recall(self, showdown: TableView) -> None:
        if self._posted.round_id == showdown.round_id and self._posted.as_record is None:
            self._posted.as_record = table_page(showdown)

    def mend(self, view: TableView, message_id: int) -> None:
        if message_id == self._posted.id:
            self.publish(view)
        elif view.showdown:
            record = Posted(self._posted.channel, message_id, view.round_id, None, table_page(view))
            self._retire(record, view.showdown.next_round_id)

    def publish(
        self, view: TableView, caller: Caller | None = None, mention: Sequence[int] = ()
    ) -> Showing:
        showing: Showing = asyncio.get_running_loop().create_future()
        update = Update(view, mention, [showing])
        if view.revision < self._newest_revision:
            update.resolve(None)
            return showing
        self._newest_revision = view.revision
        if isinstance(caller, Exchange):
            update.callers.append(caller)
            update.made_at_ms = made_at_ms(caller.interaction_id)
            self._abilities = caller.abilities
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
            self._wire.background.start(self._send_backlog())

    async def _send_backlog(self) -> None:
        try:
            while self._backlog:
                update = self._backlog.take()
                try:
                    wait_seconds = await self._attempt(update)
                except BaseException:
                    update.resolve(None)
                    raise
                if wait_seconds is None:
                    continue
                if wait_seconds:  # Nobody is kept waiting behind it: their answer carries it.
                    update.callers = self._backlog.callers[-1:]
                self._backlog.put_back(update)
                if wait_seconds and not update.callers:
                    self._pause(wait_seconds)
                    return
        finally:
            self._sending = False

    def _pause(self, seconds: float) -> None:
        self._backlog.release_waiters()
        if seconds != _UNTIL_SOMETHING_HAPPENS:
            self._timer = self._wire.clock.call_later(seconds, self._start)

    async def _attempt(self, update: Update) -> float | None:
        """Try the best route that is left. Returns how long until the next try, if one is due."""
        view = update.view
        self._adopt_clicked_copies(update)
        has_message = self._posted.round_id == view.round_id
        if view.stage is Stage.CLOSED and not has_message and not update.callers:
            self._finish(update, None)
            return None
        editing = has_message and not self._needs_new_message(update)
        route = self._choose_route(update, editing=editing)
        if isinstance(route, Channel) and (wait_seconds := self._wait_for_slot(update)):
            return wait_seconds
        page = await self._page(update)
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                delivered = await (route.edit if editing else route.post)(page, self._abilities)
        except DISCORD_FAILURES as error:
            note_failure("show a table", error)
            return self._recover(update, route, page, error)
        self._take_note(delivered, page, update)
        shown_at_ms = changed_at_ms(delivered.message)
        self._finish(update, shown_at_ms if shown_at_ms >= update.made_at_ms else None)
        return None

    def _adopt_clicked_copies(self, update: Update) -> None:
        """A crash can leave a round with two live messages. The newer one is kept."""
        round_id = update.view.round_id
        for caller in update.callers:
            control, clicked, posted = caller.control, caller.clicked, self._posted
            if not (clicked and control and control.live and control.round_id == round_id):
                continue
            copy = Posted(posted.channel, clicked.id, round_id)
            if clicked.id > posted.id:
                self._posted = copy
                self._retire(posted, round_id)
            elif clicked.id < posted.id and posted.round_id == round_id:
                self._retire(copy, round_id)

    def _needs_new_message(self, update: Update) -> bool:
        clicked = [caller.clicked.id for caller in update.callers if caller.clicked]
        typed = len(clicked) < len(update.callers)
        out_of_reach = update.channel_failed and bool(clicked) and self._posted.id not in clicked
        return typed or out_of_reach or bool(update.mention)

    def _choose_route(self, update: Update, *, editing: bool) -> Route:
        # A typed command needs a message for an answer, and a click does not.
        best_last = sorted(update.callers, key=lambda one: one.clicked is None)
        for caller in reversed(best_last):
            if not editing or (caller.clicked and caller.clicked.id == self._posted.id):
                return Answer(caller)
        return self._posted.route(self._wire.clock.now())

    def _wait_for_slot(self, update: Update) -> float:
        """Updates that nobody asked for wait their turn; with a player waiting, one just goes."""
        if self._slot_at is None:
            self._slot_at = self._wire.reserve_channel_request()
        wait_seconds = self._slot_at - self._wire.clock.now()
        if wait_seconds > 0.005 and not (update.callers or self._backlog.callers):
            return wait_seconds
        self._slot_at = None
        return 0

    async def _page(self, update: Update) -> Page:
        page = table_page(update.view, update.mention)
        if not (update.picture and self._abilities.pictures):
            return page
        now = self._wire.clock.now()
        waiting_since = min(
            (one.received_at for one in update.callers if not one.answered), default=now
        )
        return await illustrated(page, update.view, self._wire.artist, now - waiting_since)

    def _recover(self, update: Update, route: Route, page: Page, error: Exception) -> float | None:
        code = error_code(error)
        status = error.status if isinstance(error, discord.HTTPException) else None
        refused = status in (400, 403, 404, 413) and code not in _TOKEN_IS_DEAD
        round_id = update.view.round_id
        if code in (_UNKNOWN_MESSAGE, _TOO_OLD_TO_EDIT) and self._posted.round_id == round_id:
            if code == _TOO_OLD_TO_EDIT:
                self._retire(self._posted, round_id)
            self._posted.round_id = None
        elif refused and page.picture:
            update.picture = False
        elif isinstance(route, Answer):
            update.callers = [one for one in update.callers if one is not route.exchange]
            update.content_refused |= refused
            if not refused:
                self._backlog.drop_caller(route.exchange)
        elif isinstance(route, Token):
            self._posted.token = None
        else:
            return self._recover_from_channel(update, code, refused=refused)
        return 0

    def _recover_from_channel(self, update: Update, code: int, *, refused: bool) -> float | None:
        update.channel_failed = True
        if update.mention:
            update.mention = ()
            return 0
        if update.callers:
            return 0
        if code == _MISSING_PERMISSIONS and self._abilities.embeds:
            self._abilities = Abilities(embeds=False, files=False)
            return 0
        if update.retry_seconds and not refused:
            return update.retry_seconds.pop(0)
        if update.view.showdown and not update.content_refused and code != _UNKNOWN_CHANNEL:
            return _UNTIL_SOMETHING_HAPPENS
        if refused:  # No restart should try this again. The round goes on unseen.
            self._finish(update, None)
        update.resolve(None)
        return None

    def _take_note(self, delivered: Delivered, page: Page, update: Update) -> None:
        view, earlier = update.view, self._posted
        as_record = page.without_picture() if view.showdown and page.picture else None
        self._posted = Posted(
            earlier.channel, delivered.message.id, view.round_id, delivered.token, as_record
        )
        if earlier.id != delivered.message.id:
            self._retire(earlier, view.round_id)

    def _retire(self, posted: Posted, live_round_id: int) -> None:
        showdown = posted.round_id != live_round_id
        if posted.round_id is not None and (posted.as_record or not showdown):
            job = posted.retire(self._wire, self._abilities, showdown=showdown)
            self._wire.background.start(job)

    def _finish(self, update: Update, shown_at_ms: int | None) -> None:
        update.resolve(shown_at_ms)
        self._on_shown(Shown(update.view.revision, self._posted.round_id, self._posted.id or None))
