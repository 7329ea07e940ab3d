"""Option types that several commands use."""

from typing import Any, Literal

from discord import AppCommandOptionType, ChannelType, Interaction, app_commands

from blackjack.rules import PresetName

Preset = PresetName
Pace = Literal["turns", "together"]  # Discord would show an enum's members in capitals.
RoundNumber = app_commands.Range[int, 1, 2**53 - 1]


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
