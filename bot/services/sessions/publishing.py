"""What a table needs from whatever delivers it to Discord: see bot/ui/table/publisher.py."""

import asyncio
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Protocol

from bot.services.caller import Caller
from bot.services.sessions.state import Place
from bot.services.sessions.view import TableView
from bot.storage.tables import Shown


class Unshown(Enum):
    """Why an update did not appear."""

    NOT_YET = auto()
    """It waits its turn, or the channel refuses it."""
    DISCORD_FAILS = auto()
    CHANNEL_GONE = auto()


Showing = asyncio.Future[Unshown | None]
"""Resolves once an update has been tried, with the reason if it did not appear."""


class Publisher(Protocol):
    @property
    def busy(self) -> bool: ...

    def publish(
        self, view: TableView, caller: Caller | None = None, mention: Sequence[int] = ()
    ) -> Showing:
        """Queue a view without waiting. It answers the caller, and mentions these users."""

    def learn(self, shown: Shown) -> None:
        """Take note of the table's message, which another process may have posted."""

    def recall(self, showdown: TableView) -> None:
        """Take note of the showdown in that message, to fold it when the next round begins."""

    def fold(self, showdown: TableView, message_id: int) -> None:
        """Fold an earlier round's message again, once a later one has been posted."""

    def was_overwritten(self, caller: Caller) -> bool:
        """Whether the table that the caller pressed was changed or posted without this knowing."""


PublisherFactory = Callable[[Place, Callable[[Shown], None]], Publisher]
"""Given where the table is, and whom to tell each time that an update has been shown."""
