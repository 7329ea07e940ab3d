"""Autospecced interactions and channels, whose methods do to a FakeDiscord what the real do."""

import inspect
from functools import cache, partial
from types import SimpleNamespace
from unittest.mock import NonCallableMock

import discord

from tests.support.rig import fake_discord
from tests.support.rig.fake_discord import error

RESPONSE_SECONDS = 3
TOKEN_SECONDS = 15 * 60

_names = cache(dir)
_signature = cache(inspect.signature)


class _Strict(NonCallableMock):
    def _get_child_mock(self, /, name=None, **_):
        raise AttributeError(f"{name} is not mocked")


def autospec(cls, /, **members):
    """A mock that rejects the attributes and arguments that `cls` would, and any not given here.

    `create_autospec` builds every method up front, which costs 30 ms an interaction.
    """
    mock = _Strict(spec_set=_names(cls))  # Given the class, it would inspect every member.
    mock.__class__ = cls
    for name, member in members.items():
        real = getattr(cls, name)
        setattr(mock, name, _like(real, member) if inspect.isfunction(real) else member)
    return mock


def _like(real, fake):
    def checked(*arguments, **keywords):
        _signature(real).bind(None, *arguments, **keywords)
        return fake(*arguments, **keywords)

    return checked


def mock_channel(api, channel_id):
    async def send(**page):
        async with api.request("channel", "post", channel_id, page):
            return api.post(channel_id, **page).as_received()

    async def edit(message_id, **page):
        async with api.request("channel", "edit", channel_id, page):
            return api.edit(message_id, **page).as_received()

    async def delete(message_id):
        async with api.request("channel", "delete", channel_id):
            api.find(message_id).deleted = True

    def message(message_id):
        methods = {"edit": partial(edit, message_id), "delete": partial(delete, message_id)}
        return autospec(discord.PartialMessage, **methods)

    return autospec(discord.PartialMessageable, send=send, get_partial_message=message)


class Interaction:
    """Discord's side of one command or click, however many times it is delivered."""

    def __init__(self, api, user, channel, clicked=None, locale="en-US"):
        self.id = api.new_id()
        self.made_at = api.clock.now()
        self.answered_at = None
        self.answers = []
        """The messages that it has sent or edited."""
        self.form = None
        self.clicked = clicked
        self._api = api
        self._user = user
        self._locale = locale
        self._channel = channel
        self._clicked = clicked and clicked.as_received()
        self._original_id = None

    @property
    def answered(self):
        return self.answered_at is not None

    @property
    def told(self):
        """What only the player was told."""
        return "\n".join(message.text for message in self.answers if message.private).strip()

    def mock(self, bot, data, kind="application_command"):
        return autospec(
            discord.Interaction,
            id=self.id,
            type=discord.InteractionType[kind],
            data=data,
            client=bot,
            user=self._user,
            guild_id=self._channel.guild_id,
            channel_id=self._channel.id,
            channel=self._channel.details,
            is_guild_integration=lambda: not self._channel.user_install,
            is_user_integration=lambda: self._channel.user_install,
            context=discord.app_commands.AppCommandContext(),
            locale=discord.Locale(self._locale),
            guild_locale=discord.Locale(self._channel.guild_locale),
            message=self._clicked,
            permissions=self._user.guild_permissions,
            app_permissions=self._channel.bot_permissions,
            response=autospec(
                discord.InteractionResponse,
                send_message=partial(self._respond, "post"),
                edit_message=partial(self._respond, "edit"),
                defer=partial(self._respond, "defer"),
                send_modal=lambda form: self._respond("form", form=form),
            ),
            followup=autospec(
                discord.Webhook,
                send=partial(self._use_token, "post"),
                edit_message=partial(self._use_token, "edit"),
                delete_message=partial(self._use_token, "delete"),
            ),
            original_response=partial(self._use_token, "fetch"),
            edit_original_response=partial(self._use_token, "edit"),
            delete_original_response=partial(self._use_token, "delete"),
        )

    async def _respond(self, verb, **page):
        now = self._api.clock.now
        async with self._api.request("response", verb, self._channel.id, page):
            if self.answered:
                raise error(fake_discord.ALREADY_ACKNOWLEDGED)
            if now() > self.made_at + RESPONSE_SECONDS:
                raise error(fake_discord.UNKNOWN_INTERACTION)
            if verb == "form":
                self.form, message = page["form"].to_dict(), None
            elif verb == "defer" and self._clicked:
                self._original_id, message = self._clicked.id, None
            else:
                message = self._write(self._clicked.id if verb == "edit" else None, page)
                self._original_id = message.id
            self.answered_at = now()
            return SimpleNamespace(resource=message)

    async def _use_token(self, verb, message_id=None, **page):
        message_id = message_id or self._original_id
        async with self._api.request("token", verb, self._channel.id, page):
            if not self.answered:
                raise error(fake_discord.UNKNOWN_WEBHOOK)
            if self._api.clock.now() > self.made_at + TOKEN_SECONDS:
                raise error(fake_discord.INVALID_TOKEN)
            if verb in ("post", "edit"):
                return self._write(message_id if verb == "edit" else None, page)
            message = self._api.find(message_id)
            message.deleted = verb == "delete"
            return message.as_received()

    def _write(self, message_id, page):
        api = self._api
        message = api.edit(message_id, **page) if message_id else api.post(self._channel.id, **page)
        if not message_id:
            message.asker_id = self._user.id
        if message not in self.answers:
            self.answers.append(message)
        return message.as_received()
