"""One interaction, and the single first response that Discord allows it."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot import telemetry
from bot.services.caller import DIRECT_MESSAGES, Caller, Person, made_at_ms
from bot.services.wiring import Services
from bot.ui.controls import Control
from bot.ui.page import Abilities, Page

log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ACKNOWLEDGED = 40060


def error_code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def changed_at_ms(message: discord.Message) -> int:
    """When a message was last sent or edited, by Discord's clock."""
    if message.edited_at is None:
        return made_at_ms(message.id)
    return round(message.edited_at.timestamp() * 1_000_000) // 1_000


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name)


class InteractionContext(Caller):
    """Whatever order its methods are called in, each picks the request that is still allowed."""

    def __init__(
        self,
        interaction: discord.Interaction,
        services: Services,
        control: Control | None,
    ) -> None:
        message = interaction.message
        super().__init__(
            interaction_id=interaction.id,
            person=person_of(interaction.user),
            guild_id=interaction.guild_id or DIRECT_MESSAGES,
            channel_id=interaction.channel_id or 0,
            parent_channel_id=getattr(interaction.channel, "parent_id", None),
            round_id=control.round_id if control else None,
            message_at_ms=changed_at_ms(message) if message else None,
        )
        self.interaction = interaction
        self.services = services
        self.control = control
        self.clicked = message
        self.abilities = Abilities.of(interaction)
        self.received_at = services.clock.now()
        self.answered = False
        self._thinking = False
        self._first_response = asyncio.Lock()

    @property
    def argument(self) -> str:
        return self.control.argument if self.control else ""

    @property
    def submitted_text(self) -> str:
        """The option picked in a menu, or the text typed in a one-field form."""
        data: Any = self.interaction.data
        if "values" in data:
            return str(data["values"][0])
        holder = data["components"][0]
        return str((holder.get("component") or holder["components"][0])["value"])

    async def acknowledge(self) -> None:
        """Meet Discord's deadline without saying anything yet."""
        async with self._first_response:
            if self.answered:
                return
            self.answered = True
            try:
                if self.clicked:
                    await self.interaction.response.defer()
                else:
                    # Privately, since privacy cannot be added later and this may be a refusal.
                    await self.interaction.response.defer(ephemeral=True, thinking=True)
                    self._thinking = True
            except DISCORD_FAILURES as error:
                note_failure("acknowledge", error)

    async def finish(self) -> None:
        """Leave nothing hanging for a caller whose action was shown through another's update."""
        if self.clicked:
            await self.acknowledge()
        elif self._thinking or not self.answered:
            await self.reply(Page("Done. If you can't see the table, use /table."))

    async def reply(self, page: Page, *, private: bool = True) -> None:
        """Answer with a message. If Discord will not take it, there is nobody left to tell."""
        try:
            await self.send(page, private=private)
        except DISCORD_FAILURES as error:
            note_failure("reply", error)
            if page.picture and error_code(error) != ALREADY_ACKNOWLEDGED:
                await self.reply(page.without_picture(), private=private)

    async def replace(self, page: Page) -> None:
        """Answer by changing the message that was clicked."""
        try:
            await self.edit_clicked(page)
        except DISCORD_FAILURES as error:
            note_failure("edit a reply", error)

    async def ask(self, form: discord.ui.Modal) -> None:
        async with self._first_response:
            if not self.answered:
                self.answered = True
                with suppress(*DISCORD_FAILURES):
                    await self.interaction.response.send_modal(form)

    async def send(self, page: Page, *, private: bool) -> tuple[discord.Message, bool]:
        """Send a message; return it, and whether it is the interaction's original response."""
        interaction = self.interaction
        async with self._first_response:
            if not self.answered:
                arguments = page.to_send(self.abilities)
                response = interaction.response.send_message(ephemeral=private, **arguments)
                return await self._respond(response), True
            if self._thinking:
                self._thinking = False
                if private:
                    edit = page.to_edit(self.abilities)
                    return await interaction.edit_original_response(**edit), True
                await interaction.edit_original_response(content="Done.")
        arguments = page.to_send(self.abilities)
        return await interaction.followup.send(ephemeral=private, wait=True, **arguments), False

    async def edit_clicked(self, page: Page) -> discord.Message:
        arguments = page.to_edit(self.abilities)
        async with self._first_response:
            if not self.answered:
                return await self._respond(self.interaction.response.edit_message(**arguments))
        return await self.interaction.edit_original_response(**arguments)

    async def _respond(self, request: Any) -> discord.Message:
        try:
            response = await request
        except discord.HTTPException as error:
            self.answered = error.code == ALREADY_ACKNOWLEDGED
            raise
        self.answered = True
        if isinstance(response.resource, discord.Message):
            return response.resource
        return await self.interaction.original_response()


def note_failure(doing: str, error: BaseException) -> None:
    """Log without the request's address, which holds the interaction's token."""
    telemetry.DISCORD_ERRORS.inc()
    reason = error if isinstance(error, discord.HTTPException) else type(error).__name__
    routine = error_code(error) == ALREADY_ACKNOWLEDGED  # The other process of a deploy did.
    log.log(logging.DEBUG if routine else logging.WARNING, "Could not %s: %s", doing, reason)
