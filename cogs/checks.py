"""Checks that cogs share. Discord's own permission settings are only defaults, so these run too."""

import discord
from discord import app_commands

from bot.sessions.caller import DIRECT_MESSAGES, Person
from bot.sessions.refusals import Reason, Refusal
from bot.ui.exchange import Exchange, person_of

servers_only = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
"""Hides a command from direct messages. `guild_only` would be overruled by the bot's default."""


def require_server(exchange: Exchange) -> None:
    if exchange.guild_id == DIRECT_MESSAGES:
        raise Refusal(Reason.SERVERS_ONLY)


def require_admin(exchange: Exchange) -> None:
    _require(exchange, exchange.interaction.permissions.manage_guild, "Manage Server")


def require_moderator(exchange: Exchange) -> None:
    _require(exchange, exchange.interaction.permissions.manage_messages, "Manage Messages")


def _require(exchange: Exchange, held: bool, permission: str) -> None:
    require_server(exchange)
    if not (held or exchange.interaction.permissions.administrator):
        raise Refusal(Reason.NEEDS_PERMISSION, permission=permission)


def chosen_player(exchange: Exchange, user: discord.User | None) -> Person:
    """The player that a command names, or else the caller. Others' DM bankrolls are private."""
    if user is None or user.id == exchange.user_id:
        return exchange.person
    require_server(exchange)
    if user.bot:
        raise Refusal(Reason.BOTS_HAVE_NO_BANKROLL)
    return person_of(user)
