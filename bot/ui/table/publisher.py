"""Delivers one table's views to Discord: one update in flight, and the newest always last."""

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.services.caller import Caller
from bot.services.clock import TIMER_SLACK_SECONDS, Timer
from bot.services.sessions.publishing import Showing, Unshown
from bot.services.sessions.state import Place
from bot.services.sessions.view import Stage, TableView
from bot.storage.tables import Shown
from bot.ui.context import InteractionContext, changed_at_ms
from bot.ui.discord_errors import (
    ALREADY_ACKNOWLEDGED,
    DISCORD_FAILURES,
    MISSING_PERMISSIONS,
    TOKEN_IS_DEAD,
    TOO_OLD_TO_EDIT,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    error_code,
    is_refusal,
    note_failure,
)
from bot.ui.page import Abilities, Page
from bot.ui.table.message import illustrated, table_page
from bot.ui.table.posted import Posted, PostedMessages
from bot.ui.table.requests import PublisherContext
from bot.ui.table.routes import Answer, Channel, Delivered, Route, Token

# Together, just under the time after which a table that cannot be shown is settled.
RETRY_SECONDS = (2, 5, 15, 30, 60, 120, 240, 360)

_Retry = float | None
"""Seconds until an update's next try, or None if it needs no more."""
_AT_ONCE = 0
_WHEN_SOMETHING_HAPPENS = math.inf


@dataclass(slots=True)
class Update:
    view: TableView
    mention: Sequence[int]
    showings: list[Showing]
    queued_at: float
    callers: list[InteractionContext] = field(default_factory=list)
    """The interactions that can still be answered with it."""
    asked_for: bool = False
    """A player asked for it, even if `callers` is now empty."""
    picture: bool = True
    token_failed: bool = False
    channel_failed: bool = False
    content_refused: bool = False
    """Discord refused it as an answer, so no other route is likely to work."""
    retries: int = 0

    def clicked_tables(self) -> list[InteractionContext]:
        """Those of its callers who pressed a button on this view's own message."""
        view = self.view
        return [
            one
            for one in self.callers
            if one.on_table and (view.kind.solo or one.round_id == view.round_id)
        ]

    def needs_new_message(self, message_id: int) -> bool:
        clicked = [caller.message_id for caller in self.callers if caller.clicked]
        typed = len(clicked) < len(self.callers)
        # A solo table goes to wherever its player is looking.
        elsewhere = bool(clicked) and message_id not in clicked
        out_of_reach = elsewhere and (self.channel_failed or self.view.kind.solo)
        return typed or out_of_reach or bool(self.mention)

    def best_caller(self, to_edit: int | None) -> InteractionContext | None:
        """The latest who can edit this message; or, to post one, the latest who needs an answer."""
        if to_edit is None:
            able = [one for one in self.callers if not one.clicked] or self.callers
        else:
            able = [one for one in self.callers if one.clicked and one.clicked.id == to_edit]
        return able[-1] if able else None

    def take_over(self, older: "Update") -> None:
        self.callers[:0] = [one for one in older.callers if one not in self.callers]
        self.showings += older.showings
        self.asked_for |= older.asked_for
        if older.view.freed and older.view.revision < self.view.revision:
            self.view = replace(self.view, freed=older.view.freed + self.view.freed)

    def resolve(self, unshown: Unshown | None) -> None:
        for showing in self.showings:
            showing.set_result(unshown)
        self.showings = []


class Backlog(list[Update]):
    """Oldest first, and only the newest for each message. So a shared showdown is never skipped."""

    @property
    def callers(self) -> list[InteractionContext]:
        return [caller for update in self for caller in update.callers]

    def add(self, update: Update) -> None:
        if self and self[-1].view.message_key == update.view.message_key:
            update.take_over(self.pop())
        self.append(update)

    def put_back(self, update: Update) -> None:
        if self and self[0].view.message_key == update.view.message_key:
            self[0].take_over(update)
        else:
            self.insert(0, update)

    def drop_caller(self, caller: InteractionContext) -> None:
        for update in self:
            update.callers = [one for one in update.callers if one is not caller]


class TablePublisher:
    """Every failure uses up a route or a retry, so no update is tried for ever."""

    def __init__(
        self, context: PublisherContext, place: Place, on_shown: Callable[[Shown], None]
    ) -> None:
        self._context = context
        self._on_shown = on_shown
        self._messages = PostedMessages(context, place)
        self._backlog = Backlog()
        self._sending = False
        self._loop_lag_seconds = 0.0
        self._slot_at: float | None = None
        self._timer: Timer | None = None

    @property
    def busy(self) -> bool:
        return self._sending or self._timer is not None

    def learn(self, shown: Shown) -> None:
        if shown.round_id and shown.message_id:
            place = self._messages.current.place
            self._messages.keep_later(Posted(place, shown.message_id, shown.round_id))

    def recall(self, showdown: TableView) -> None:
        if self._messages.current.key == showdown.message_key:
            self._messages.current.showdown = showdown

    def fold(self, showdown: TableView, message_id: int) -> None:
        if message_id == self._messages.current.message_id:  # The next round has yet to appear.
            self.recall(showdown)
        else:
            self._messages.fold(Posted(showdown.place, message_id), showdown)

    def was_overwritten(self, caller: Caller) -> bool:
        current = self._messages.current
        if 0 < current.message_id < caller.message_id:  # A post that was never confirmed.
            return True
        pressed_it = caller.message_id == current.message_id
        return pressed_it and (caller.message_at_ms or 0) > current.changed_at_ms

    def publish(
        self, view: TableView, caller: Caller | None = None, mention: Sequence[int] = ()
    ) -> Showing:
        showing: Showing = asyncio.get_running_loop().create_future()
        update = Update(view, mention, [showing], self._context.now())
        if isinstance(caller, InteractionContext) and not caller.discreet:
            update.callers, update.asked_for = [caller], True
            self._messages.abilities = caller.abilities
            if self._sending and caller.clicked:
                self._context.background.start(caller.acknowledge())
        self._backlog.add(update)
        self._start()
        return showing

    def _start(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if not self._sending:
            self._sending = True
            self._context.background.start(self._send_backlog(self._context.now()))

    async def _send_backlog(self, asked_at: float) -> None:
        self._loop_lag_seconds = self._context.now() - asked_at
        try:
            while self._backlog:
                update = self._backlog.pop(0)
                try:
                    retry = await self._attempt(update)
                except BaseException:
                    update.resolve(Unshown.NOT_YET)
                    raise
                if retry is None:
                    continue
                if retry:  # Rather than wait, send it in answer to a player who is queued behind.
                    update.callers = self._backlog.callers[-1:]
                self._backlog.put_back(update)
                if retry and not update.callers:
                    self._pause(retry, Unshown.DISCORD_FAILS if update.retries else Unshown.NOT_YET)
                    return
        finally:
            self._sending = False

    def _pause(self, seconds: float, why: Unshown) -> None:
        for update in self._backlog:
            update.resolve(why)
        if seconds != _WHEN_SOMETHING_HAPPENS:
            self._timer = self._context.clock.call_later(seconds, self._start)

    async def _attempt(self, update: Update) -> _Retry:
        """Try the best route that is left."""
        view, messages = update.view, self._messages
        for one in update.clicked_tables():
            place = Place(one.channel_id, private=one.clicked_is_private, token_only=one.token_only)
            messages.keep_later(Posted(place, one.message_id, view.message_key))
        target = messages.current
        has_message = target.key == view.message_key
        if view.stage is Stage.CLOSED and not has_message and not update.callers:
            self._finish(update, target)
            return None
        editing = has_message and not (target.buried or update.needs_new_message(target.message_id))
        route = self._best_route(update, target if editing else None)
        if route is None:
            return self._out_of_routes(update, 0, refused=not update.token_failed)
        if isinstance(route, Channel) and (wait_seconds := self._wait_for_slot(update)):
            return wait_seconds
        page, abilities, message_id = self._page(update), messages.abilities, target.message_id
        requests, channel_id = self._context.requests, view.place.channel_id
        try:
            if editing:
                delivered = await requests.edit(route, channel_id, message_id, page, abilities)
            else:
                delivered = await requests.post(route, channel_id, page, abilities)
        except DISCORD_FAILURES as error:
            note_failure("show a table", error)
            if not (editing or is_refusal(error)):  # It may have been posted all the same.
                messages.current.buried = True
            return self._on_failed(update, target, route, page, error)
        return self._on_delivered(update, delivered)

    def _best_route(self, update: Update, to_edit: Posted | None) -> Route | None:
        messages, place = self._messages, update.view.place
        if caller := update.best_caller(to_edit.message_id if to_edit else None):
            return Answer(caller, place.private)
        token = None if update.token_failed else messages.token_of(to_edit or messages.current)
        if to_edit:
            return token or messages.channel_of(to_edit.place, to_edit.message_id)
        # What a token posts is shown as a reply to its message, which is about to be deleted.
        if token and not (update.mention or place.private):
            return token
        return messages.channel_of(place)

    def _wait_for_slot(self, update: Update) -> float:
        """Updates that nobody asked for wait their turn; with a player waiting, one just goes."""
        now = self._context.now()
        if self._slot_at is None:
            self._slot_at = self._context.rate_limit.reserve(now)
        wait_seconds = self._slot_at - now
        if wait_seconds > TIMER_SLACK_SECONDS and not (update.callers or self._backlog.callers):
            return wait_seconds
        self._slot_at = None
        return 0

    def _page(self, update: Update) -> Page:
        view, now = update.view, self._context.now()
        if view.deadline and update.retries:  # Its clock has not been running.
            view = replace(view, deadline=view.deadline + now - update.queued_at)
        page = table_page(view, update.mention)
        if not (update.picture and self._messages.abilities.pictures):
            return page
        waited = [now - caller.received_at for caller in update.callers if not caller.answered]
        return illustrated(page, view, max([self._loop_lag_seconds, *waited]))

    def _on_delivered(self, update: Update, delivered: Delivered) -> _Retry:
        view, messages = update.view, self._messages
        showdown = view if view.showdown and not view.kind.solo else None
        key = view.message_key
        posted = Posted(view.place, delivered.message.id, key, delivered.token, showdown)
        posted.changed_at_ms = changed_at_ms(delivered.message)
        if posted.message_id == messages.current.message_id:
            posted.token = posted.token or messages.current.token
            posted.showdown = posted.showdown or messages.current.showdown
            messages.current = posted
        messages.keep_later(posted)
        if messages.current is not posted and messages.current.key == key:
            update.callers, update.mention = [], ()
            return _AT_ONCE  # Another process has just moved the table to a later message.
        self._finish(update, posted)
        return None

    def _finish(self, update: Update, posted: Posted) -> None:
        update.resolve(None)
        self._on_shown(posted.shown(update.view.revision))

    def _on_failed(
        self, update: Update, target: Posted, route: Route, page: Page, error: Exception
    ) -> _Retry:
        code, refused = error_code(error), is_refusal(error)
        if code in (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT) and target.key == update.view.message_key:
            if code == TOO_OLD_TO_EDIT:
                self._messages.delete(target)
            target.key = None
        elif refused and page.picture and code != ALREADY_ACKNOWLEDGED:
            update.picture = False
        elif isinstance(route, Answer):
            update.callers = [one for one in update.callers if one is not route.context]
            update.content_refused |= refused
            if not refused:
                self._backlog.drop_caller(route.context)
        elif isinstance(route, Token):
            if refused or code in TOKEN_IS_DEAD:
                self._messages.current.token = None
            else:
                update.token_failed = True
        else:
            return self._out_of_routes(update, code, refused=refused)
        return _AT_ONCE

    def _out_of_routes(self, update: Update, code: int, *, refused: bool) -> _Retry:
        update.channel_failed = True
        if update.mention or update.callers:
            update.mention = ()  # Edit in place instead, or post through a caller.
            return _AT_ONCE
        if refused and self._messages.current.buried:  # An edit out of sight is better than none.
            self._messages.current.buried = False
            return _AT_ONCE
        if code == MISSING_PERMISSIONS and self._messages.abilities.embeds:
            self._messages.abilities = Abilities(embeds=False, files=False)
            return _AT_ONCE
        gone = code == UNKNOWN_CHANNEL
        # A token that merely failed may be the only way into a channel that refuses the bot.
        failing = not gone and (update.token_failed or not refused)
        if failing and update.retries < len(RETRY_SECONDS):
            update.retries, update.token_failed = update.retries + 1, False
            return RETRY_SECONDS[update.retries - 1]
        view = update.view
        if view.showdown and not (view.kind.solo or update.content_refused or gone):
            return _WHEN_SOMETHING_HAPPENS
        why = Unshown.DISCORD_FAILS if failing else Unshown.NOT_YET
        update.resolve(Unshown.CHANNEL_GONE if gone else why)
        # No restart should try this again, and none tries a private table. But a player who
        # retries must still be found not to have seen it.
        still_owed = view.has_stakes or (view.kind.solo and update.asked_for)
        if not (failing or still_owed or view.place.private):
            self._finish(update, self._messages.current)
        return None
