"""Registering the slash commands, only when they differ from what Discord has."""

import logging
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_COMPARED = (
    "type",
    "name",
    "description",
    "value",
    "required",
    "autocomplete",
    "min_value",
    "max_value",
    "default_member_permissions",
)


async def sync_if_changed(tree: app_commands.CommandTree[Any], dev_guild_id: int | None) -> None:
    """Discord allows 200 command creations a day, which a crash loop could use up."""
    guild = discord.Object(dev_guild_id) if dev_guild_id else None
    client, application_id = tree.client, tree.client.application_id or 0
    if guild:
        tree.copy_global_to(guild=guild)
        registered = await client.http.get_guild_commands(application_id, guild.id)
    else:
        registered = await client.http.get_global_commands(application_id)
    wanted = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    if _essences(wanted, guild) == _essences(registered, guild):
        log.info("Commands are up to date")
        return
    await tree.sync(guild=guild)
    log.info("Registered %d commands", len(wanted))


def _essences(commands: list[Any], guild: discord.Object | None) -> dict[str, Any]:
    """Where a command may be used means nothing, and is not kept, within one server."""
    places = () if guild else ("contexts", "integration_types")
    return {
        command["name"]: (_essence(command), [sorted(command.get(key) or ()) for key in places])
        for command in commands
    }


def _essence(node: dict[str, Any]) -> dict[str, Any]:
    """Discord leaves out what is false or empty, and returns some numbers as text."""
    essence: dict[str, Any] = {
        key: str(node[key])
        for key in _COMPARED
        if node.get(key) is not None and node[key] is not False
    }
    essence["channel_types"] = sorted(node.get("channel_types") or ())
    for children in ("options", "choices"):
        essence[children] = [_essence(child) for child in node.get(children) or ()]
    return essence


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS)
