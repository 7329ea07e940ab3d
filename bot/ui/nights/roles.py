"""What an organiser's roles let the bot do for them, and giving a champion's role.

Everything is fetched when it is needed. With only the guilds intent, no event tells the bot that
a member's roles have changed, and another process may hold the server.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import discord

from bot.services.nights.roles import RoleFault, RoleUse
from bot.ui.discord_errors import DISCORD_FAILURES, is_refusal, note_failure

MODERATING = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_events=True,
    manage_nicknames=True,
    pin_messages=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    view_guild_insights=True,
)
_AUDIT_REASON = "Game night champion"


@dataclass(frozen=True, slots=True)
class _Facts:
    role: discord.Role
    organiser: discord.Member
    bot: discord.Member
    channels: Sequence[discord.abc.GuildChannel]


class ServerRoles:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def manages_server(self, guild_id: int, user_id: int) -> bool | None:
        try:
            guild = await self._client.fetch_guild(guild_id, with_counts=False)
            return (await guild.fetch_member(user_id)).guild_permissions.manage_guild
        except DISCORD_FAILURES as error:
            note_failure("check an organiser", error)
            return False if is_refusal(error) else None

    async def fault_in_mentioning(self, use: RoleUse) -> RoleFault | None:
        facts = await self._fetch(use)
        return facts if isinstance(facts, RoleFault) else _against_mentioning(facts, use.channel_id)

    async def fault_in_giving(self, use: RoleUse) -> RoleFault | None:
        facts = await self._fetch(use)
        return facts if isinstance(facts, RoleFault) else _against_giving(facts)

    async def give(self, guild_id: int, role_id: int, user_id: int) -> RoleFault | None:
        return await self._change(discord.Member.add_roles, guild_id, role_id, user_id)

    async def take(self, guild_id: int, role_id: int, user_id: int) -> RoleFault | None:
        return await self._change(discord.Member.remove_roles, guild_id, role_id, user_id)

    async def _change(
        self, change: Callable[..., Awaitable[None]], guild_id: int, role_id: int, user_id: int
    ) -> RoleFault | None:
        try:
            guild = self._client.get_guild(guild_id) or await self._client.fetch_guild(guild_id)
            member = await guild.fetch_member(user_id)
            await change(member, discord.Object(role_id), reason=_AUDIT_REASON)
        except discord.NotFound:
            return RoleFault.NO_MEMBER
        except DISCORD_FAILURES as error:
            note_failure("pass on a role", error)
            return RoleFault.BOT_CANNOT_MANAGE if is_refusal(error) else RoleFault.DISCORD_FAILS
        return None

    async def _fetch(self, use: RoleUse) -> _Facts | RoleFault:
        if use.organiser_user_id is None:
            return RoleFault.NO_ORGANISER
        try:
            guild = await self._client.fetch_guild(use.guild_id, with_counts=False)
            if (role := guild.get_role(use.role_id)) is None:
                return RoleFault.NO_ROLE
            organiser = await guild.fetch_member(use.organiser_user_id)
            bot = await guild.fetch_member(self._client.user.id if self._client.user else 0)
            return _Facts(role, organiser, bot, await guild.fetch_channels())
        except DISCORD_FAILURES as error:
            note_failure("check a role", error)
            return RoleFault.NO_ORGANISER if is_refusal(error) else RoleFault.DISCORD_FAILS


def _against_mentioning(facts: _Facts, channel_id: int) -> RoleFault | None:
    channel = discord.utils.get(facts.channels, id=channel_id)
    open_to_all = facts.role.mentionable and not facts.role.is_default()

    def can_mention(member: discord.Member) -> bool:
        held = channel.permissions_for(member) if channel else discord.Permissions.none()
        can_post = held.send_messages or held.send_messages_in_threads
        return can_post and (open_to_all or held.mention_everyone)

    if not can_mention(facts.organiser):
        return RoleFault.ORGANISER_CANNOT_MENTION
    return None if can_mention(facts.bot) else RoleFault.BOT_CANNOT_MENTION


def _against_giving(facts: _Facts) -> RoleFault | None:
    """The organiser's own faults come first, since `check_may_pick_entrants` asks only of those."""
    role, organiser, bot = facts.role, facts.organiser, facts.bot
    in_channels = [channel.overwrites_for(role).pair()[0] for channel in facts.channels]
    moderates = any((one & MODERATING).value for one in (role.permissions, *in_channels))
    faults = {
        RoleFault.ORGANISER_CANNOT_MANAGE: not organiser.guild_permissions.manage_roles,
        RoleFault.ABOVE_ORGANISER: not _outranks(organiser, role),
        RoleFault.NOT_FOR_GIVING: role.is_default() or role.managed,
        RoleFault.MODERATES: moderates,
        RoleFault.BOT_CANNOT_MANAGE: not bot.guild_permissions.manage_roles,
        RoleFault.ABOVE_BOT: not _outranks(bot, role),
    }
    return next((fault for fault, applies in faults.items() if applies), None)


def _outranks(member: discord.Member, role: discord.Role) -> bool:
    return member.id == role.guild.owner_id or member.top_role > role
