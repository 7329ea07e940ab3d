"""The updates waiting to be shown at one table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.services.sessions.screen import Showing, Unshown
from bot.services.sessions.view import TableView
from bot.ui.context import InteractionContext

# Together, just under the time after which a table that cannot be shown is settled.
RETRY_SECONDS = (2, 5, 15, 30, 60, 120, 240, 360)


@dataclass(slots=True)
class Update:
    view: TableView
    mention: Sequence[int]
    showings: list[Showing]
    queued_at: float
    callers: list[InteractionContext] = field(default_factory=list)
    """Those through whom it can still be sent."""
    picture: bool = True
    token_failed: bool = False
    channel_failed: bool = False
    content_refused: bool = False
    """A live interaction would not take it, so no other is likely to."""
    retries: int = 0

    def clicked_tables(self) -> list[InteractionContext]:
        """Those of its callers who clicked on a live message that is for this view."""
        view = self.view
        return [
            one
            for one in self.callers
            if one.on_table and (view.personal or one.round_id == view.round_id)
        ]

    def needs_new_message(self, message_id: int) -> bool:
        clicked = [caller.message_id for caller in self.callers if caller.clicked]
        typed = len(clicked) < len(self.callers)
        # A personal table goes to wherever its player is looking.
        elsewhere = bool(clicked) and message_id not in clicked
        out_of_reach = elsewhere and (self.channel_failed or self.view.personal)
        return typed or out_of_reach or bool(self.mention)

    def best_caller(self, to_edit: int | None) -> InteractionContext | None:
        """The latest who can edit this message; or, to post one, the latest who needs an answer."""
        if to_edit is None:
            able = [one for one in self.callers if not one.clicked] or self.callers
        else:
            able = [one for one in self.callers if one.clicked and one.clicked.id == to_edit]
        return able[-1] if able else None

    def absorb(self, older: "Update") -> None:
        self.callers[:0] = [one for one in older.callers if one not in self.callers]
        self.showings += older.showings
        if older.view.freed and older.view.revision < self.view.revision:
            self.view = replace(self.view, freed=older.view.freed + self.view.freed)

    def resolve(self, unshown: Unshown | None) -> None:
        for showing in self.showings:
            showing.set_result(unshown)
        self.showings = []


class Backlog:
    """At most one update a message. A shared showdown is its message's last, so it stays."""

    def __init__(self) -> None:
        self._updates: list[Update] = []

    def __bool__(self) -> bool:
        return bool(self._updates)

    @property
    def callers(self) -> list[InteractionContext]:
        return [caller for update in self._updates for caller in update.callers]

    def add(self, update: Update) -> None:
        if self._updates and self._updates[-1].view.message_key == update.view.message_key:
            update.absorb(self._updates.pop())
        self._updates.append(update)

    def take(self) -> Update:
        return self._updates.pop(0)

    def put_back(self, update: Update) -> None:
        if self._updates and self._updates[0].view.message_key == update.view.message_key:
            self._updates[0].absorb(update)
        else:
            self._updates.insert(0, update)

    def drop_caller(self, caller: InteractionContext) -> None:
        for update in self._updates:
            update.callers = [one for one in update.callers if one is not caller]

    def release_waiters(self, why: Unshown) -> None:
        for update in self._updates:
            update.resolve(why)
