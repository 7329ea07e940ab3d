"""One interaction, and the single first response that Discord allows it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.language import Language
from bot.language.typed import standard_amount
from bot.services import refusals
from bot.services.caller import DIRECT_MESSAGES, Caller, Person, made_at_ms
from bot.services.clock import monotonic
from bot.services.wiring import Services
from bot.storage.database import NewerFormat, StorageError
from bot.ui import released_buttons
from bot.ui.controls import Action, Control, effect_of
from bot.ui.discord_errors import ALREADY_ACKNOWLEDGED, DISCORD_FAILURES, error_code, note_failure
from bot.ui.installs import Install, install_of, is_outside_channel
from bot.ui.page import Abilities, Page
from bot.ui.readers import language_for
from bot.ui.text import is_blank


def changed_at_ms(message: discord.Message) -> int:
    """When a message was last sent or edited, by Discord's clock."""
    if message.edited_at is None:
        return made_at_ms(message.id)
    return round(message.edited_at.timestamp() * 1_000_000) // 1_000


def person_of(user: discord.User | discord.Member) -> Person:
    name = user.name if is_blank(user.display_name) else user.display_name
    joined_at = getattr(user, "joined_at", None)  # Only a server's member has it.
    return Person(user.id, name, user.name, joined_at.timestamp() if joined_at else None)


def _wallet_guild_id(interaction: discord.Interaction) -> int:
    """A server that has not installed the bot has no bankrolls, so players use their own."""
    if not interaction.is_guild_integration() and interaction.is_user_integration():
        return DIRECT_MESSAGES
    return interaction.guild_id or DIRECT_MESSAGES


class InteractionContext(Caller):
    """A caller that can be answered. Each method makes the request that Discord still allows."""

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
            guild_id=_wallet_guild_id(interaction),
            channel_id=interaction.channel_id or 0,
            parent_channel_id=getattr(interaction.channel, "parent_id", None),
            locale=interaction.locale.value,
            token_only=is_outside_channel(interaction),
        )
        self.message_id = message.id if message else 0
        if message and control:
            self._read_press(message, control, interaction.data)
        self.interaction = interaction
        self.services = services
        self._settings = services.settings.defaults
        self.control = control
        self.clicked = message
        self.abilities = Abilities.of(interaction)
        self.install = install_of(interaction)
        self.received_at = monotonic(services.clock)
        self.answered = False
        self.found_an_answer = False
        """Discord already had a first response, which may not be the page that we sent."""
        self._tried_to_acknowledge = False
        self._placeholder_is_private: bool | None = None
        """None unless a "thinking…" message is waiting to be filled in."""
        self._unsent: Page | None = None
        self._upload: asyncio.Timeout | None = None
        self._first_response = asyncio.Lock()

    def _read_press(self, message: discord.Message, control: Control, data: Any) -> None:
        self.round_id, self.table_id = control.round_id, control.table_id
        self.on_table = control.live
        self.message_at_ms = changed_at_ms(message)
        self.message_edited = message.edited_at is not None
        if "values" not in data and "components" not in data:
            self.pressed = effect_of(data["custom_id"])
            self.offered = [
                effect_of(child.custom_id)
                for row in message.components
                for child in getattr(row, "children", ())
                if isinstance(child, discord.Button) and child.custom_id and not child.disabled
            ]
        self.shown_revision = control.revision
        if control.action is Action.MOVE and control.revision is None:
            self.shown_hands = released_buttons.hands_on(message)

    async def learn_language(self) -> None:
        """Until this, or if the database fails, only the player's own Discord decides it."""
        service, locale = self.services.settings, self.interaction.guild_locale
        with suppress(StorageError, NewerFormat):
            self._settings = await service.get(self.guild_id)
            in_server = self.guild_id != DIRECT_MESSAGES
            if in_server and locale and locale.value != self._settings.discord_locale:
                changes = {"discord_locale": locale.value}
                self._settings = await service.change(self.guild_id, changes)

    @property
    def language(self) -> Language:
        """For what only this player sees."""
        return language_for(self._settings, self.locale)

    @property
    def shared_language(self) -> Language:
        """For a public reply. It is the player's outside a server, or where none may be."""
        may_post = self._settings.allows_table_in(self.channel_id, self.parent_channel_id)
        is_shared = may_post and self.guild_id != DIRECT_MESSAGES
        return language_for(self._settings) if is_shared else self.language

    def amount(self, typed: str) -> str:
        """What the player has typed as an amount, as the services read it."""
        return standard_amount(typed, self.language)

    @property
    def clicked_is_private(self) -> bool:
        return self.clicked is not None and self.clicked.flags.ephemeral

    @property
    def _done(self) -> Page:
        command = "/table" if self.install is Install.SERVER else "/blackjack"
        return Page(
            self.language.say("Done. If you can't see the table, use {command}.", command=command)
        )

    @property
    def is_thinking(self) -> bool:
        return self._placeholder_is_private is not None

    @property
    def argument(self) -> str:
        return self.control.argument if self.control else ""

    @property
    def submitted_text(self) -> str:
        """The option picked in a menu, or the text typed in a one-field form."""
        data: Any = self.interaction.data
        if "values" in data:
            return str(data["values"][0])
        if "components" not in data:
            raise refusals.OldButton
        holder = data["components"][0]
        return str((holder.get("component") or holder["components"][0])["value"])

    async def meet_deadline(self) -> None:
        """Acknowledge now. An upload still under way is broken off, and made again afterwards."""
        if self._upload:
            self._upload.reschedule(0)
        else:
            await self.acknowledge()

    async def acknowledge(self) -> None:
        """Answer Discord without saying anything yet."""
        async with self._first_response:
            if not self.answered:
                self._tried_to_acknowledge = True
                try:
                    # Privately, since privacy cannot be added later and this may be a refusal.
                    await self._defer(private=None if self.clicked else True)
                except DISCORD_FAILURES as error:
                    note_failure("acknowledge", error)

    async def finish(self) -> None:
        """Answer, if nothing has: the action may have been shown in another player's update."""
        if self.clicked and not self.is_thinking:
            await self.acknowledge()
        elif self.is_thinking or not self.answered:
            await self.reply(
                self._unsent or self._done, private=self._placeholder_is_private is not False
            )

    async def leave_to_other_process(self) -> None:
        """Another process has applied the request. Clear any "thinking…" that this one left."""
        if self._tried_to_acknowledge and not self.clicked:
            with suppress(*DISCORD_FAILURES):
                if (await self.interaction.original_response()).flags.loading:
                    await self.interaction.edit_original_response(content=self._done.content)
        self._placeholder_is_private = None

    async def may_post(self) -> bool:
        """Whether the server's list of channels lets anything public be shown in this one."""
        settings = await self.services.settings.get(self.guild_id)
        return settings.allows_table_in(self.channel_id, self.parent_channel_id)

    async def reply(self, page: Page, *, private: bool = True) -> None:
        """Answer with a message. If Discord will not take it, that is only logged."""
        private = private or not await self.may_post()
        try:
            await self.send(page, private=private)
        except DISCORD_FAILURES as error:
            note_failure("reply", error)
            self._unsent = page
            if page.picture and error_code(error) != ALREADY_ACKNOWLEDGED:
                await self.reply(page.without_picture(), private=private)

    async def replace(self, page: Page) -> None:
        """Answer by changing the message that was clicked."""
        try:
            await self.edit_clicked(page)
        except DISCORD_FAILURES as error:
            note_failure("edit a reply", error)
            if page.picture and error_code(error) != ALREADY_ACKNOWLEDGED:
                await self.replace(page.without_picture())

    async def ask(self, form: discord.ui.Modal) -> None:
        async with self._first_response:
            if not self.answered:
                self.answered = True
                with suppress(*DISCORD_FAILURES):
                    await self.interaction.response.send_modal(form)
                return
        sorry = self.language.say("I was too slow to open the form. Please press the button again.")
        await self.reply(Page(sorry))

    async def send(self, page: Page, *, private: bool) -> tuple[discord.Message, bool]:
        """Send a message; return it, and whether it is the interaction's original response."""
        interaction = self.interaction
        async with self._first_response:
            if not self.answered:
                arguments = page.to_send(self.abilities)
                respond = partial(interaction.response.send_message, ephemeral=private, **arguments)
                if message := await self._respond(respond, page, private):
                    return message, True
            if self.is_thinking:
                fits = self._placeholder_is_private == private
                done = {"content": self.language.say("Done.")}
                arguments = page.to_edit(self.abilities) if fits else done
                message = await interaction.edit_original_response(**arguments)
                self._placeholder_is_private = None
                if fits:
                    return message, True
        arguments = page.to_send(self.abilities)
        return await interaction.followup.send(ephemeral=private, wait=True, **arguments), False

    async def edit_clicked(self, page: Page) -> discord.Message:
        interaction = self.interaction
        async with self._first_response:
            if not self.answered:
                respond = partial(interaction.response.edit_message, **page.to_edit(self.abilities))
                if message := await self._respond(respond, page, None):
                    return message
        return await interaction.edit_original_response(**page.to_edit(self.abilities))

    async def _respond(
        self, respond: Callable[[], Awaitable[Any]], page: Page, private: bool | None
    ) -> discord.Message | None:
        """Make the first response: a message, or if `private` is None an edit of the clicked one.

        Returns None if the interaction was only acknowledged, and the page has yet to be sent.
        """
        try:
            if page.picture or page.attachment:
                response = await self._unless_broken_off(respond)
            else:
                response = await respond()
            if response is None:
                await self._defer(private=private)
                return None
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            return await self._join_earlier_response(error, private)
        except aiohttp.ClientConnectionError as error:
            # It may have arrived all the same, and a second copy would stay beside it.
            with suppress(*DISCORD_FAILURES):
                return await self._join_earlier_response(error, private)
            raise
        self.answered = True
        if isinstance(response.resource, discord.Message):
            return response.resource
        return await self.interaction.original_response()

    async def _unless_broken_off(self, upload: Callable[[], Awaitable[Any]]) -> Any:
        try:
            async with asyncio.timeout(None) as self._upload:
                return await upload()
        except TimeoutError:
            if self._upload and self._upload.expired():
                return None
            raise
        finally:
            self._upload = None

    async def _defer(self, *, private: bool | None) -> None:
        if private is None:
            await self.interaction.response.defer()
        else:
            await self.interaction.response.defer(ephemeral=private, thinking=True)
        self.answered, self._placeholder_is_private = True, private

    async def _join_earlier_response(
        self, error: Exception, private: bool | None
    ) -> discord.Message | None:
        """Use a first response that exists: ours, whose reply was lost, or another process's."""
        original = await self.interaction.original_response()
        is_clicked = original.id == self.message_id
        if private is None and not is_clicked:
            raise error  # That answer was a message of its own, so this token cannot edit ours.
        self.answered = True
        if original.flags.loading:
            self._placeholder_is_private = original.flags.ephemeral
        elif not is_clicked and original.flags.ephemeral == private:
            self.found_an_answer = True
            return original
        return None
