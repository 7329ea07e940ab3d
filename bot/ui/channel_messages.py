"""Delivers the message of a tournament or a duel. It outlives every token."""

from contextlib import suppress

import discord

from bot.services.caller import Caller
from bot.services.sessions.publishing import Unshown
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

_FROM_MOST_TO_LEAST = Abilities(), Abilities(files=False), Abilities(embeds=False, files=False)


class ChannelMessages:
    def __init__(self, context: PublisherContext) -> None:
        self._context = context

    async def show_page(
        self, page: Page, channel_id: int, message_id: int, caller: Caller | None, *, anew: bool
    ) -> int | Unshown:
        """Edit the message, or post it `anew`, and return its id. It answers any caller."""
        if isinstance(caller, InteractionContext):
            try:
                if answer_id := await self._answer(caller, page, message_id, anew=anew):
                    return answer_id
            except DISCORD_FAILURES as error:
                note_failure("show a tournament or duel", error)
        # Editing fails if the message was deleted, and posting may be forbidden, so try both.
        ways = [False] if not message_id else [False, True] if anew else [True, False]
        for editing in ways:
            try:
                return await self._deliver(channel_id, message_id if editing else 0, page)
            except DISCORD_FAILURES as error:
                note_failure("show a tournament or duel", error)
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

    async def _answer(
        self, caller: InteractionContext, page: Page, message_id: int, *, anew: bool
    ) -> int | None:
        """The message's id, unless the caller pressed only a private or earlier copy of it."""
        requests, route, channel_id = self._context.requests, Answer(caller), caller.channel_id
        if anew or not caller.clicked:
            return (await requests.post(route, channel_id, page, caller.abilities)).message.id
        await requests.edit(route, channel_id, caller.message_id, page, caller.abilities)
        is_copy = caller.clicked_is_private or caller.message_id < message_id
        return None if is_copy else caller.message_id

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
