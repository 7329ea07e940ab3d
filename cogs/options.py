"""Option types that several commands use."""

from enum import StrEnum
from typing import Any

from discord import AppCommandOptionType, ChannelType, Interaction, app_commands

from blackjack.rules import PresetName
from bot.language import locales
from bot.services.servers import settings

Preset = PresetName
LANGUAGE_CHOICES = [
    app_commands.Choice(name=name, value=locale)
    for locale, name in {settings.AUTO: settings.AUTO, **locales.names()}.items()
]
RoundNumber = app_commands.Range[int, 1, 2**53 - 1]


class ByValue(app_commands.Transformer):
    """Offers an enum's values. discord.py's own option would show its names, in capitals."""

    def __init__(self, kind: type[StrEnum]) -> None:
        self._kind = kind

    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        return [app_commands.Choice(name=one.value, value=one.value) for one in self._kind]

    async def transform(self, _: Interaction, value: str, /) -> StrEnum:
        return self._kind(value)


class _ChannelAsId(app_commands.Transformer):
    """discord.py's own option fails on a channel that it has not cached, such as an old thread."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [
            ChannelType.text,
            ChannelType.news,
            ChannelType.voice,
            ChannelType.forum,
            ChannelType.public_thread,
            ChannelType.private_thread,
        ]

    async def transform(self, _: Interaction, value: Any, /) -> int:
        return int(value.id)


ChannelId = app_commands.Transform[int, _ChannelAsId]
Pace = app_commands.Transform[settings.Pace, ByValue(settings.Pace)]
