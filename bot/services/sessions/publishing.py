"""What a live table needs from whatever shows it. bot/ui/publisher.py provides it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

from bot.services.caller import Caller
from bot.services.sessions.view import TableView
from bot.storage.tables import Shown

Showing = asyncio.Future[int | None]
"""Resolves to when an update appeared, in ms by Discord's clock, or to None if it did not."""


class Publisher(Protocol):
    """Shows one table in its channel."""

    @property
    def busy(self) -> bool: ...

    def publish(
        self, view: TableView, caller: Caller | None = None, mention: Sequence[int] = ()
    ) -> Showing:
        """Queue a view without waiting. It answers the caller, and mentions these users."""

    def learn(self, shown: Shown) -> None:
        """Hear what the database says was shown, perhaps by another process."""

    def recall(self, showdown: TableView) -> None:
        """Hear what a showdown that is already in the channel says."""

    def mend(self, view: TableView, message_id: int) -> None:
        """Redraw a round that this message may show out of date, without posting it anew."""


PublisherFactory = Callable[[int, Callable[[Shown], None]], Publisher]
"""Given a channel, and whom to tell each time that an update has been shown."""
