"""The bot: where Discord, the services and the cogs are wired together."""

import asyncio
import logging
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.ext import commands

from bot.hosting.daily_summary import log_status_daily
from bot.hosting.gateway import GatewayWatch
from bot.hosting.housekeeping import start_housekeeping
from bot.hosting.registration import Registration, log_install_links
from bot.moved import forwarding
from bot.services.clock import Background, Clock, LoopClock, monotonic
from bot.services.servers.settings import ServerSettings
from bot.services.sessions.state import Shuffler
from bot.services.shards import Shards
from bot.services.status import StatusService
from bot.services.wiring import Services
from bot.settings import Settings
from bot.storage.database import Database, StorageError
from bot.ui.context import InteractionContext
from bot.ui.dispatcher import Dispatcher
from bot.ui.duel.publisher import DuelMessages
from bot.ui.nights.announcer import ChannelAnnouncer
from bot.ui.nights.roles import ServerRoles
from bot.ui.screens.privacy_note import HostLinks
from bot.ui.table.publisher import TablePublisher
from bot.ui.table.rate_limit import ChannelRateLimit
from bot.ui.table.requests import PublisherContext, Requests
from bot.ui.tournament.publisher import ChannelPublisher
from cogs import COGS

log = logging.getLogger(__name__)

SHUTDOWN_GRACE_SECONDS = 2.5
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def discord_time() -> float:
    """The system's time, read through discord.py so that a simulated Discord can move it."""
    return discord.utils.utcnow().timestamp()


class Holecard(commands.AutoShardedBot):
    """Whoever opens the database closes it, after `close()`."""

    if not TYPE_CHECKING:
        __getattr__ = forwarding("Holecard")

    def __init__(
        self,
        settings: Settings,
        database: Database,
        *,
        clock: Clock | None = None,
        shuffler: Shuffler | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # No voice here.
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            # For every command but those marked `anywhere`.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            shard_count=settings.shard_count,
        )
        if settings.shard_ids:
            self.shard_ids = list(settings.shard_ids)
        clock = clock or LoopClock(discord_time)
        self.links = HostLinks(settings.privacy_url, settings.support_url)
        self._settings = settings
        self._database = database
        self._shards = Shards(settings.shard_count, settings.shard_ids)
        self.background = Background(clock)
        self._requests = Requests(clock, self.background)
        publishing = PublisherContext(
            self, clock, self.background, ChannelRateLimit(self._shards.share), self._requests
        )
        self.services = Services.build(
            database,
            ServerSettings(
                default_rules=settings.default_rules,
                turn_seconds=settings.turn_seconds,
                bet_seconds=settings.bet_seconds,
                pictures=settings.pictures,
                offered_languages=settings.languages,
            ),
            clock=clock,
            background=self.background,
            shards=self._shards,
            shuffler=shuffler or Shuffler(),
            new_publisher=partial(TablePublisher, publishing),
            tournament_publisher=ChannelPublisher(publishing),
            duel_publisher=DuelMessages(publishing),
            announcer=ChannelAnnouncer(publishing),
            roles=ServerRoles(self),
        )
        self.status_service = StatusService(
            database, clock, lambda: len(self.guilds), settings.warnings
        )
        self.dispatcher = Dispatcher(self.services, self.background)
        self.tree.error(self._on_command_error)
        self._registration = Registration(
            self.tree, database, self.background, settings.dev_guild_id, settings.languages
        )
        self._housekeeping_started = False

    async def load_cogs(self) -> None:
        for cog_class in COGS:
            cog = cog_class()
            await self.add_cog(cog)
            self.dispatcher.add_handlers(cog)

    async def setup_hook(self) -> None:
        self.status_service.start()
        await self.load_cogs()
        log_install_links(self)
        await self.services.tables.finish_restore()
        self.background.start(self.services.recover())
        if self._shards.owns(0):  # One process speaks for all.
            await self._registration.register()

    async def connect(self, *, reconnect: bool = True) -> None:
        watching = asyncio.create_task(GatewayWatch(self, self._shards).run())
        try:
            await super().connect(reconnect=reconnect)
        finally:
            watching.cancel()

    async def close(self) -> None:
        """Stop listening, finish what was begun, then leave Discord."""
        self.dispatcher.shut()
        await self.background.stop(SHUTDOWN_GRACE_SECONDS)
        self.services.coaching.close()
        await super().close()

    async def trouble(self) -> str | None:
        """What keeps players from playing, if anything."""
        if not self._shards.all_connected:
            return "not connected to Discord"
        if self._requests.are_stalled:
            return "Discord has taken no channel request for a minute"
        try:
            async with asyncio.timeout(2):
                await self._database.read(lambda tx: tx.run("SELECT 1 FROM migrations"))
        except (StorageError, TimeoutError):
            return "the database does not answer"
        return None

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await self.dispatcher.admit_press(interaction)
        else:
            await self._registration.remove_if_left_over(interaction)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards.count = self.shard_count or 1
        self._shards.connected(shard_id, self.services.clock.now())
        self._shards.interrupted(shard_id, monotonic(self.services.clock))

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards.disconnected(shard_id)

    async def on_ready(self) -> None:
        log.info("Ready as %s; servers: %d", self.user, len(self.guilds))
        if not self._housekeeping_started:
            self._housekeeping_started = True
            start_housekeeping(self.services, self.background, self._guild_ids)
            log_status_daily(self.status_service, self.services.clock, self.background)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.privacy.note_membership(guild.id, member=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.privacy.note_membership(guild.id, member=False)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose_channel(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose_channel(event.thread_id)

    async def _lose_channel(self, channel_id: int) -> None:
        await self.services.nights.lose_channel(channel_id)
        await self.services.tournaments.lose_channel(channel_id)
        await self.services.duels.lose_channel(channel_id)

    def _guild_ids(self) -> set[int] | None:
        return {guild.id for guild in self.guilds} if self._shards.all_connected else None

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Bring what fails before a command runs, such as an outdated option, to the boundary."""

        async def fail(_: InteractionContext) -> None:
            raise error

        await self.dispatcher.admit(interaction, fail)
