"""Option types that several commands use."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Literal

from discord import AppCommandOptionType, ChannelType, Interaction, app_commands

from blackjack.rules import PresetName
from bot.language import locales
from bot.services.servers import settings

Preset = PresetName
PresetOrMine = Literal[PresetName, "mine"]
LANGUAGE_CHOICES = [
    app_commands.Choice(name=name, value=locale)
    for locale, name in {settings.AUTO: settings.AUTO, **locales.names()}.items()
]
RoundNumber = app_commands.Range[int, 1, 2**53 - 1]
RULE_DESCRIPTIONS = {
    "decks": "How many decks are shuffled together",
    "hits_soft_17": "Whether the house hits a soft 17",
    "double_on": "The totals that may double; only any lets a soft hand double",
    "double_after_split": "Whether players may double after splitting",
    "split_hands": "The most hands a player may split into; 1 turns splitting off",
    "resplit_aces": "Whether a split ace that gets an ace may split again",
    "surrender": "Whether players may surrender",
    "peek": "Whether the house checks for blackjack first; in Europe it doesn't",
}
"""Of the options that /settings rules and /myrules share."""


def choices_of(names: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=name) for name in names]


def given(**options: Any) -> dict[str, Any]:
    """Those that were not left out."""
    return {name: value for name, value in options.items() if value is not None}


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
