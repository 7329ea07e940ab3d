"""The ways to get a page into a channel, best first: an interaction, its token, the channel."""

from dataclasses import dataclass, replace

import discord

from bot.ui.context import InteractionContext
from bot.ui.page import Abilities, Page

TOKEN_SECONDS = 14 * 60


@dataclass(frozen=True, slots=True)
class Delivered:
    message: discord.Message
    token: "Token | None"
    """What can change the message later, without the channel's permissions or rate limit."""


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction that has been answered, which can still be used for a quarter of an hour."""

    interaction: discord.Interaction
    followup_id: int | None
    """The message that it edits; None for its original response."""
    expires_at: float

    async def edit(self, page: Page, abilities: Abilities) -> Delivered:
        interaction, arguments = self.interaction, page.to_edit(abilities)
        if self.followup_id is None:
            return Delivered(await interaction.edit_original_response(**arguments), self)
        return Delivered(
            await interaction.followup.edit_message(self.followup_id, **arguments), self
        )

    async def post(self, page: Page, abilities: Abilities) -> Delivered:
        message = await self.interaction.followup.send(wait=True, **page.to_send(abilities))
        return Delivered(message, replace(self, followup_id=message.id))

    async def delete(self) -> None:
        if self.followup_id is None:
            await self.interaction.delete_original_response()
        else:
            await self.interaction.followup.delete_message(self.followup_id)


def keep_only_the_token(interaction: discord.Interaction) -> None:
    """Drop the parts that a `Token` never uses, which are 5 of the 6 KB that it would keep.

    discord.py does not promise that this works, but has no other way to edit a token's original
    response. tests/ui/test_discord_py.py fails if it stops working.
    """
    interaction.message = interaction.data = None
    interaction.user = discord.utils.MISSING


@dataclass(frozen=True, slots=True)
class Answer:
    """Shows the table in the very request that answers a command or click."""

    context: InteractionContext
    private: bool = False

    async def edit(self, page: Page, _: Abilities) -> Delivered:
        return self._delivered(await self.context.edit_clicked(page), is_original=True)

    async def post(self, page: Page, abilities: Abilities) -> Delivered:
        message, is_original = await self.context.send(page, private=self.private)
        if is_original and self.context.found_an_answer:  # Such as another process's apology.
            arguments = page.to_edit(abilities)
            message = await self.context.interaction.edit_original_response(**arguments)
        return self._delivered(message, is_original=is_original)

    def _delivered(self, message: discord.Message, *, is_original: bool) -> Delivered:
        interaction = self.context.interaction
        keep_only_the_token(interaction)
        expires_at = self.context.received_at + TOKEN_SECONDS
        token = Token(interaction, None if is_original else message.id, expires_at)
        return Delivered(message, token)


@dataclass(frozen=True, slots=True)
class Channel:
    """Use it only through `Requests`, since its requests must never be cancelled."""

    channel: discord.PartialMessageable
    message_id: int

    async def edit(self, page: Page, abilities: Abilities) -> Delivered:
        message = self.channel.get_partial_message(self.message_id)
        return Delivered(await message.edit(**page.to_edit(abilities)), None)

    async def post(self, page: Page, abilities: Abilities) -> Delivered:
        return Delivered(await self.channel.send(**page.to_send(abilities)), None)

    async def delete(self) -> None:
        await self.channel.get_partial_message(self.message_id).delete()


Route = Answer | Token | Channel
