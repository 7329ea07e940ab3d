"""Delivers a tournament's message. It outlives every token, so it goes by the channel."""

from contextlib import suppress

import discord

from bot.services.caller import Caller
from bot.services.sessions.publishing import Unshown
from bot.services.tournaments.view import TournamentView
from bot.ui.context import InteractionContext
from bot.ui.discord_errors import (
    DISCORD_FAILURES,
    MISSING_PERMISSIONS,
    TOO_OLD_TO_EDIT,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    error_code,
    is_refusal,
    note_failure,
)
from bot.ui.page import Abilities, Page
from bot.ui.table.requests import PublisherContext
from bot.ui.table.routes import Answer, Channel
from bot.ui.tournament.message import tournament_page

_FROM_MOST_TO_LEAST = Abilities(), Abilities(files=False), Abilities(embeds=False, files=False)


class ChannelPublisher:
    def __init__(self, context: PublisherContext) -> None:
        self._context = context

    async def show(
        self, view: TournamentView, message_id: int, caller: Caller | None, *, anew: bool
    ) -> int | Unshown:
        page = tournament_page(view)
        if isinstance(caller, InteractionContext):
            try:
                answer = await self._context.requests.post(
                    Answer(caller), view.channel_id, page, caller.abilities
                )
                return answer.message.id
            except DISCORD_FAILURES as error:
                note_failure("show a tournament", error)
        # Editing fails if the message was deleted, and posting may be forbidden, so try both.
        ways = [False] if not message_id else [False, True] if anew else [True, False]
        for editing in ways:
            try:
                return await self._deliver(view.channel_id, message_id if editing else 0, page)
            except DISCORD_FAILURES as error:
                note_failure("show a tournament", error)
                code = error_code(error)
                if code == UNKNOWN_CHANNEL:
                    return Unshown.CHANNEL_GONE
                if not (is_refusal(error) or code == TOO_OLD_TO_EDIT):
                    return Unshown.DISCORD_FAILS
                if editing and code not in (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT):
                    break
        return Unshown.NOT_YET

    async def delete(self, channel_id: int, message_id: int) -> None:
        with suppress(*DISCORD_FAILURES):  # Its buttons still lead to the right place.
            await self._context.requests.delete(self._channel(channel_id, message_id), channel_id)

    async def _deliver(self, channel_id: int, message_id: int, page: Page) -> int:
        """No interaction says what the channel allows, so it is found by trying."""
        *hopeful, least = _FROM_MOST_TO_LEAST[0 if page.picture else 1 :]
        for abilities in hopeful:
            try:
                return await self._request(channel_id, message_id, page, abilities)
            except discord.HTTPException as error:
                if error.code != MISSING_PERMISSIONS and not (
                    abilities.files and is_refusal(error)
                ):
                    raise
        return await self._request(channel_id, message_id, page, least)

    async def _request(
        self, channel_id: int, message_id: int, page: Page, abilities: Abilities
    ) -> int:
        """Edit the message, or post one if its id is 0."""
        # A message has its own, slower pace. Taking a slot makes the tables leave room for it.
        self._context.rate_limit.reserve(self._context.now())
        requests, route = self._context.requests, self._channel(channel_id, message_id)
        if message_id:
            delivered = await requests.edit(route, channel_id, message_id, page, abilities)
        else:
            delivered = await requests.post(route, channel_id, page, abilities)
        return delivered.message.id

    def _channel(self, channel_id: int, message_id: int) -> Channel:
        return Channel(self._context.client.get_partial_messageable(channel_id), message_id)
