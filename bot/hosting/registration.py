"""Registering the slash commands, only when they differ from what Discord has.

It uses discord.py's undocumented `Client.http`, since `CommandTree.sync` cannot amend what it
uploads. tests/hosting/test_registration.py fails if that changes.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.services.clock import Background
from bot.storage import meta
from bot.storage.database import Database, StorageError
from bot.ui.discord_errors import DISCORD_FAILURES, note_failure
from bot.ui.translator import translated_commands

log = logging.getLogger(__name__)

START_UP_WAIT_SECONDS = 3
FIRST_RETRY_SECONDS = 10
LONGEST_RETRY_SECONDS = 3600
_DEV_GUILD = "dev_guild_id"
_ENTRY_POINT = 4
"""The type of an Activity's command. Discord refuses an upload that leaves it out."""
_SERVER_INSTALL = app_commands.AppInstallationType.GUILD
_USER_INSTALL = app_commands.AppInstallationType.USER
_OTHERS_PRIVATE_CHANNELS = app_commands.AppCommandContext.PRIVATE_CHANNEL

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_SET_BY_DISCORD = {"id", "application_id", "guild_id", "version"}
_DEPRECATED = {"default_permission", "dm_permission"}


class Registration:
    """Keeps one copy of the commands at Discord: global, or in the development server."""

    def __init__(
        self,
        tree: app_commands.CommandTree[Any],
        database: Database,
        background: Background,
        dev_guild_id: int | None,
        languages: tuple[str, ...] | None = None,
    ) -> None:
        self._languages = languages
        self._tree = tree
        self._database = database
        self._background = background
        self._dev_guild_id = dev_guild_id
        self._cleared: set[int] = set()

    async def register(self) -> None:
        """A rate limit can hold an upload for hours, so the start waits for it only briefly."""
        registering = self._background.start(self._register(FIRST_RETRY_SECONDS))
        await asyncio.wait([registering], timeout=START_UP_WAIT_SECONDS)
        if not registering.done():
            log.warning("Still registering the commands; meanwhile, those that Discord has work")

    async def _register(self, retry_seconds: int) -> None:
        """After a failure it tries again in the background, less and less often."""
        try:
            await self._clear_former_dev_guild()
            await self._upload_if_changed()
        except (*DISCORD_FAILURES, StorageError) as error:
            hint = " Is the bot in DEV_GUILD_ID's server?" if self._dev_guild_id else ""
            log.error(
                "Could not register the commands: %s.%s Trying again in %d s",
                error,
                hint,
                retry_seconds,
            )
            longer = min(2 * retry_seconds, LONGEST_RETRY_SECONDS)
            self._background.start_later(retry_seconds, lambda: self._register(longer))

    async def remove_if_left_over(self, interaction: discord.Interaction) -> None:
        """Remove a server's own copy of the commands that the database has no record of."""
        data: Any = interaction.data
        guild_id = int(data.get("guild_id", 0))
        if guild_id and guild_id != self._dev_guild_id and guild_id not in self._cleared:
            self._cleared.add(guild_id)
            try:
                await self._clear(guild_id)
            except DISCORD_FAILURES as error:
                note_failure("remove a server's own copy of the commands", error)

    async def _clear_former_dev_guild(self) -> None:
        """Discord cannot list the servers that have their own copy, so the database remembers."""
        before = int(await self._database.read(lambda tx: meta.get(tx, _DEV_GUILD)) or 0)
        now = self._dev_guild_id or 0
        if before != now:
            if before:
                await self._clear(before)
            await self._database.write(lambda tx: meta.put(tx, _DEV_GUILD, str(now)))

    async def _clear(self, guild_id: int) -> None:
        with suppress(discord.Forbidden, discord.NotFound):  # The bot has left that server.
            await self._request("PUT", guild_id, json=[])
            log.info("Removed the copy of the commands that DEV_GUILD_ID left in %d", guild_id)

    async def _upload_if_changed(self) -> None:
        """Discord allows 200 command creations a day, which a crash loop could use up."""
        guild_id = self._dev_guild_id
        registered = await self._request("GET", guild_id, params={"with_localizations": "true"})
        wanted = await self._wanted() + [one for one in registered if one["type"] == _ENTRY_POINT]
        if _by_name(wanted, guild_id) == _by_name(registered, guild_id):
            log.info("Commands are up to date")
        else:
            await self._request("PUT", guild_id, json=wanted)
            log.info("Registered %d commands", len(wanted))

    async def _wanted(self) -> list[Any]:
        """Discord refuses the whole upload if a command names an install that is switched off."""
        installs = {_SERVER_INSTALL} if self._dev_guild_id else _installs(self._tree.client)
        commands = await translated_commands(self._tree, self._languages)
        for command in commands:
            command["integration_types"] = sorted(installs & set(command["integration_types"]))
            if _USER_INSTALL not in installs:
                command["contexts"] = sorted(set(command["contexts"]) - {_OTHERS_PRIVATE_CHANNELS})
        return [command for command in commands if command["integration_types"]]

    async def _request(self, method: str, guild_id: int | None, **arguments: Any) -> Any:
        client, server = self._tree.client, f"/guilds/{guild_id}" if guild_id else ""
        route = Route(method, f"/applications/{client.application_id}{server}/commands")
        return await client.http.request(route, **arguments)


def _installs(client: discord.Client) -> set[int]:
    """The ways to install the application that are switched on in the Developer Portal."""
    application = client.application
    if application is None or application.user_integration_config is None:
        return {_SERVER_INSTALL}
    if application.guild_integration_config is None:
        log.warning(
            "Shared tables need Guild Install: switch it on in the Developer Portal, under "
            "Installation, and restart the bot"
        )
        return {_USER_INSTALL}
    return {_SERVER_INSTALL, _USER_INSTALL}


def _by_name(commands: list[Any], guild_id: int | None) -> dict[str, Any]:
    """Of a server's own commands, Discord does not keep where they may be used."""
    places = {"contexts", "integration_types"} if guild_id else set()
    ignored = _SET_BY_DISCORD | _DEPRECATED | places
    return {command["name"]: _comparable(command, ignored) for command in commands}


def _comparable(value: Any, ignored: set[str]) -> Any:
    """Discord drops what is false or empty, reorders lists of numbers, and makes some text."""
    if isinstance(value, dict):
        kept = {key: _comparable(value[key], set()) for key in value.keys() - ignored}
        return {key: part for key, part in kept.items() if part}
    if isinstance(value, list):
        parts = [_comparable(part, set()) for part in value]
        return sorted(parts) if all(isinstance(part, str) for part in parts) else parts
    return "" if value is None or value is False else str(value)


def log_install_links(client: discord.Client) -> None:
    application_id = client.application_id or 0
    link = discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS)
    log.info("Invite the bot to a server: %s", link)
    if client.application and client.application.user_integration_config:
        link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
        log.info("Add it to your own account: %s&integration_type=%d", link, _USER_INSTALL)
