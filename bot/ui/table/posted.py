"""Which message holds a table now, and tidying away those that held it before."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass

import discord

from bot.storage.tables import Shown
from bot.ui.context import DISCORD_FAILURES, note_failure
from bot.ui.page import Abilities, Page
from bot.ui.table.rate_limit import Wire
from bot.ui.table.routes import REQUEST_SECONDS, Channel, Token


@dataclass(slots=True)
class Copy:
    message_id: int = 0
    round_id: int | None = None
    """The round that it shows; None if there is no message, or it has been deleted."""
    token: Token | None = None
    as_record: Page | None = None
    """For a showdown with a picture: the same page without it."""
    buried: bool = False
    """An earlier round's showdown was posted below it, so its next update must start anew."""

    def shown(self, revision: int = 0) -> Shown:
        return Shown(revision, self.round_id, self.message_id or None)


class Copies:
    def __init__(self, wire: Wire, channel_id: int) -> None:
        self.current = Copy()
        self.abilities = Abilities()
        """What the channel allowed at its latest interaction."""
        self._wire = wire
        self._channel = wire.client.get_partial_messageable(channel_id)
        self._deleted_ids: tuple[int, ...] = ()

    def route_to(self, copy: Copy) -> Token | Channel:
        if copy.token and self._wire.clock.now() < copy.token.expires_at:
            return copy.token
        return Channel(self._channel, copy.message_id)

    def learn(self, shown: Shown) -> None:
        if shown.round_id and shown.message_id and shown.message_id not in self._deleted_ids:
            self.consider(Copy(shown.message_id, shown.round_id))

    def consider(self, other: Copy) -> None:
        """Keep the later of two messages. A round has two after a repost, a crash or a deploy."""
        earlier, later = self.current, other
        if earlier.message_id == later.message_id:
            return
        if not later.shown().supersedes(earlier.shown()):
            earlier, later = later, earlier
        self.current = later
        later.buried |= later.message_id < earlier.message_id
        if earlier.round_id == later.round_id:
            self.delete(earlier)
        elif earlier.as_record:
            self.keep_as_record(earlier, earlier.as_record)

    def delete(self, copy: Copy) -> None:
        # The database goes on naming it for a moment.
        self._deleted_ids = (*self._deleted_ids[-3:], copy.message_id)
        self._wire.background.start(_tidy(self.route_to(copy).delete()))

    def keep_as_record(self, copy: Copy, showdown: Page) -> None:
        self._wire.background.start(_tidy(self.route_to(copy).edit(showdown, self.abilities)))


async def _tidy(request: Awaitable[object]) -> None:
    try:
        async with asyncio.timeout(REQUEST_SECONDS):
            await request
    except discord.NotFound:
        pass
    except DISCORD_FAILURES as error:
        note_failure("tidy an old table", error)
