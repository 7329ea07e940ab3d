"""How the bot reached a channel, which decides the commands there and the ways to post."""

from enum import Enum, auto

import discord


class Install(Enum):
    SERVER = auto()
    """The player has every command."""
    OWN = auto()
    """They added the bot to their account, and have only the commands marked `anywhere`."""
    SOMEONE_ELSES = auto()
    """They pressed a button that another player's own install brought, and have no commands."""


def install_of(interaction: discord.Interaction) -> Install:
    """In the bot's own direct messages, discord.py does not tell of a server's install too."""
    if interaction.is_guild_integration():
        return Install.SERVER
    if interaction.is_user_integration():
        return Install.OWN
    return Install.SOMEONE_ELSES if is_outside_channel(interaction) else Install.SERVER


def is_outside_channel(interaction: discord.Interaction) -> bool:
    """Whether the bot is not in this server or chat, so that only a token can post there."""
    client, guild_id = interaction.client, interaction.guild_id
    if guild_id is None:
        return interaction.context.private_channel
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return True
    return client.is_ready() and client.get_guild(guild_id) is None
