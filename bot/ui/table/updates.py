"""The updates waiting to be shown at one table."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.services.sessions.publishing import Showing
from bot.services.sessions.view import TableView
from bot.ui.context import InteractionContext

RETRY_SECONDS = (2, 10, 30, 120)


@dataclass(slots=True)
class Update:
    view: TableView
    mention: Sequence[int]
    showings: list[Showing]
    callers: list[InteractionContext] = field(default_factory=list)
    """Those through whom it can still be sent."""
    made_at_ms: int = 0
    """When the latest action in it was asked for, by Discord's clock."""
    picture: bool = True
    channel_failed: bool = False
    content_refused: bool = False
    """A live interaction would not take it, so no other is likely to."""
    retry_seconds: list[int] = field(default_factory=lambda: list(RETRY_SECONDS))

    def clicked_copies(self) -> list[int]:
        """The live messages of this round that its callers clicked on."""
        return [
            one.clicked.id
            for one in self.callers
            if one.clicked
            and one.control
            and one.control.live
            and one.round_id == self.view.round_id
        ]

    def needs_new_message(self, message_id: int) -> bool:
        clicked = [caller.clicked.id for caller in self.callers if caller.clicked]
        typed = len(clicked) < len(self.callers)
        out_of_reach = self.channel_failed and bool(clicked) and message_id not in clicked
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
        self.made_at_ms = max(self.made_at_ms, older.made_at_ms)

    def resolve(self, shown_at_ms: int | None) -> None:
        for showing in self.showings:
            showing.set_result(shown_at_ms)
        self.showings = []


class Backlog:
    """At most one update a round. A showdown is its round's last, so nothing replaces it."""

    def __init__(self) -> None:
        self._updates: list[Update] = []

    def __bool__(self) -> bool:
        return bool(self._updates)

    @property
    def callers(self) -> list[InteractionContext]:
        return [caller for update in self._updates for caller in update.callers]

    def add(self, update: Update) -> None:
        if self._updates and self._updates[-1].view.round_id == update.view.round_id:
            update.absorb(self._updates.pop())
        self._updates.append(update)

    def take(self) -> Update:
        return self._updates.pop(0)

    def put_back(self, update: Update) -> None:
        if self._updates and self._updates[0].view.round_id == update.view.round_id:
            self._updates[0].absorb(update)
        else:
            self._updates.insert(0, update)

    def drop_caller(self, caller: InteractionContext) -> None:
        for update in self._updates:
            update.callers = [one for one in update.callers if one is not caller]

    def release_waiters(self) -> None:
        for update in self._updates:
            update.resolve(None)
