"""A table's message that is already in the channel."""

import asyncio
from dataclasses import dataclass

import discord

from bot.ui.exchange import DISCORD_FAILURES, note_failure
from bot.ui.page import Abilities, Page
from bot.ui.table.routes import Channel, Token
from bot.ui.table.wire import Wire

REQUEST_SECONDS = 8


@dataclass(slots=True)
class Posted:
    channel: discord.PartialMessageable
    id: int = 0
    round_id: int | None = None
    """The round that it shows; None if there is no message, or it has been deleted."""
    token: Token | None = None
    as_record: Page | None = None
    """For a showdown with a picture: the same page without it."""

    def route(self, now: float) -> Token | Channel:
        if self.token and now < self.token.expires_at:
            return self.token
        return Channel(self.channel, self.id)

    async def retire(self, wire: Wire, abilities: Abilities, *, showdown: bool) -> None:
        """Make way for a newer message: a showdown loses its picture, and a live copy goes."""
        route = self.route(wire.clock.now())
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                if not showdown:
                    await route.delete()
                elif self.as_record:
                    await route.edit(self.as_record, abilities)
        except discord.NotFound:
            pass
        except DISCORD_FAILURES as error:
            note_failure("tidy an old table", error)
