"""Which message holds a table now, and tidying away those that held it before."""

from collections.abc import Awaitable
from dataclasses import dataclass

import discord

from bot.services.sessions.state import Place
from bot.services.sessions.view import TableView
from bot.storage.tables import Shown
from bot.ui.discord_errors import DISCORD_FAILURES, note_failure
from bot.ui.page import Abilities
from bot.ui.table.message import folded_page
from bot.ui.table.requests import PublisherContext
from bot.ui.table.routes import Channel, Token


@dataclass(slots=True)
class Posted:
    """One message."""

    place: Place
    message_id: int = 0
    key: int | None = None
    """The `message_key` of what it shows; None if there is no message, or it has been deleted."""
    token: Token | None = None
    showdown: TableView | None = None
    changed_at_ms: int = 0
    """When this process last changed it, by Discord's clock."""
    buried: bool = False
    """An outdated table may have been posted below it, so its next update must start anew."""

    def shown(self, revision: int = 0) -> Shown:
        return Shown(revision, self.key, self.message_id or None)


class PostedMessages:
    def __init__(self, context: PublisherContext, place: Place) -> None:
        self.current = Posted(place)
        self.abilities = Abilities()
        """What the channel allowed at its latest interaction."""
        self._context = context
        self._deleted_ids: tuple[int, ...] = ()

    def token_of(self, posted: Posted) -> Token | None:
        token = posted.token
        return token if token and self._context.now() < token.expires_at else None

    def channel_of(self, place: Place, message_id: int = 0) -> Channel | None:
        """None where only a token can reach. Discord bans a bot that is refused too often."""
        if place.private or place.token_only:
            return None
        return Channel(self._context.client.get_partial_messageable(place.channel_id), message_id)

    def keep_later(self, other: Posted) -> None:
        """Keep the later of two messages. A round has two after a repost, a crash or a deploy."""
        earlier, later = self.current, other
        if earlier.message_id == later.message_id or later.message_id in self._deleted_ids:
            return
        if not later.shown().supersedes(earlier.shown()):
            earlier, later = later, earlier
        self.current = later
        later.buried |= later.message_id < earlier.message_id
        if earlier.key == later.key:
            self.delete(earlier)
        elif earlier.showdown and earlier.key:
            self.fold(earlier, earlier.showdown)

    def delete(self, posted: Posted) -> None:
        # The database goes on naming it for a moment, so the last few are remembered.
        self._deleted_ids = (*self._deleted_ids[-3:], posted.message_id)
        if route := self._route_to(posted):
            request = self._context.requests.delete(route, posted.place.channel_id)
            self._context.background.start(_tidy(request))

    def fold(self, posted: Posted, showdown: TableView) -> None:
        if route := self._route_to(posted):
            where, page = (posted.place.channel_id, posted.message_id), folded_page(showdown)
            request = self._context.requests.edit(route, *where, page, self.abilities)
            self._context.background.start(_tidy(request))

    def _route_to(self, posted: Posted) -> Token | Channel | None:
        return self.token_of(posted) or self.channel_of(posted.place, posted.message_id)


async def _tidy(request: Awaitable[object]) -> None:
    try:
        await request
    except discord.NotFound:
        pass
    except DISCORD_FAILURES as error:
        note_failure("tidy an old table", error)
