"""Checks that cogs share. Discord's own permission settings are only defaults, so these run too."""

from typing import TypeVar

import discord
from discord import app_commands

from bot.moved import takes_old_arguments
from bot.services import refusals
from bot.services.caller import DIRECT_MESSAGES, Person
from bot.ui.context import InteractionContext, person_of
from bot.ui.permissions import Permission

_Command = TypeVar("_Command")

servers_only = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
"""Hides a command from direct messages. `guild_only` would be overruled by the bot's default."""


def anywhere(command: _Command) -> _Command:
    """Also offers a command wherever a player goes who has added the app to their own account."""
    in_any_channel = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return app_commands.allowed_installs(guilds=True, users=True)(in_any_channel(command))


@takes_old_arguments
def require_server(context: InteractionContext) -> None:
    if context.guild_id == DIRECT_MESSAGES:
        raise refusals.ServersOnly


@takes_old_arguments
def require_admin(context: InteractionContext) -> None:
    _require(context, context.interaction.permissions.manage_guild, Permission.MANAGE_SERVER)


@takes_old_arguments
def require_moderator(context: InteractionContext) -> None:
    _require(context, context.interaction.permissions.manage_messages, Permission.MANAGE_MESSAGES)


def require_organiser(context: InteractionContext) -> None:
    held = context.interaction.permissions
    _require(context, held.manage_events or held.manage_guild, Permission.MANAGE_EVENTS_OR_SERVER)


def _require(context: InteractionContext, held: bool, permission: Permission) -> None:
    require_server(context)
    if not (held or context.interaction.permissions.administrator):
        raise refusals.NeedsPermission(permission=permission)


@takes_old_arguments
def chosen_player(context: InteractionContext, user: discord.User | None) -> Person:
    """The player that a command names, or else the caller. Others' DM bankrolls are private."""
    if user is None or user.id == context.user_id:
        return context.person
    require_server(context)
    if user.bot:
        raise refusals.BotsHaveNoBankroll
    return person_of(user)


def require_posting(interaction: discord.Interaction) -> None:
    """A tournament or a duel posts long after the command's token has run out."""
    client, channel, allowed = interaction.client, interaction.channel, interaction.app_permissions
    guild = client.get_guild(interaction.guild_id or 0)
    if client.is_ready() and guild is None:
        raise refusals.NotAMember
    if allowed.administrator:
        return
    needed = {Permission.VIEW_CHANNEL: allowed.view_channel}
    if isinstance(channel, discord.Thread):
        needed[Permission.SEND_IN_THREADS] = allowed.send_messages_in_threads
        needed[Permission.MANAGE_THREADS] = allowed.manage_threads or not channel.locked
    else:
        needed[Permission.SEND_MESSAGES] = allowed.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed[Permission.CONNECT] = allowed.connect
    if missing := [name for name, held in needed.items() if not held]:
        raise refusals.CannotPost(missing)
    # The gateway tells of a private thread only if the bot is in it.
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    is_unknown = guild and not guild.get_thread(interaction.channel_id or 0)
    if is_private and is_unknown and not allowed.manage_threads:
        raise refusals.NotInThread
