"""The real bot, against SimCord's simulated Discord and its browser page."""

import asyncio
import contextvars
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace

import discord
import simcord
from simcord.preview import Preview

from bot.app import Holecard
from bot.demo.economy import make_regulars, other_bots_file
from bot.demo.locales import give_locales
from bot.demo.page import amended
from bot.demo.skipping import skip_command
from bot.language import locales
from bot.services.clock import Timer
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.opening import SQLITE_PREFIX, open_database
from bot.ui.page import GOLD

PLAYERS = ("Ann", "Bo", "Cy")
WELCOME = (
    "**Welcome to the Holecard demo.** Type a command below, pick it, and press the arrow.\n"
    "`/blackjack` deals you a hand at once.\n"
    "`/join` opens a table for friends: be Ann, Bo or Cy with **Viewing as**, at the top. "
    "Ann is the admin.\n"
    "`/challenge` starts a duel, and `/skip` lets hours pass in the middle of one.\n"
    "`/tournament create` holds a game night. Set `final` to False to try its solo stage.\n"
    "`/tournament schedule` repeats one, and `/skip` moves the clock on to it.\n"
    "`/bank` has an admin's tools. Download the file below for `/bank import`. Cy joined today, "
    "for `/settings money`.\n"
    "`/settings language` sets the server's language; each player's own is at the top.\n"
    "`/help` has the rest."
)
_TICK_SECONDS = 0.1
_SETTLE_SECONDS = 30


class _RealClock:
    """Timers that SimCord cannot see, since it would hold up a click until one is due."""

    def __init__(self) -> None:
        self.has_fired = False
        self._skipped_seconds = 0.0

    def now(self) -> float:
        return time.time() + self._skipped_seconds

    def skip(self, seconds: float) -> None:
        self._skipped_seconds += seconds

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        # The bot's context is what sends its requests to SimCord, so the callback must keep it.
        bots_context = contextvars.copy_context()

        def fire() -> None:
            bots_context.run(callback)
            self.has_fired = True

        return contextvars.Context().run(asyncio.get_running_loop().call_later, seconds, fire)


@asynccontextmanager
async def demo(settings: Settings, port: int | None = None) -> AsyncIterator[Preview]:
    """Serve the page on loopback. The database lasts only as long as the demo."""
    settings = replace(settings, token="", dev_guild_id=None, shard_count=1, shard_ids=None)
    settings = replace(
        settings,
        privacy_url=settings.privacy_url or "https://holecard.example/privacy",
        support_url=settings.support_url or "https://holecard.example/support",
    )
    clock = _RealClock()
    with tempfile.TemporaryDirectory(prefix="holecard-demo-") as folder:
        async with (
            aclosing(await open_database(f"{SQLITE_PREFIX}{folder}/demo.db")) as database,
            simcord.run(
                bot := _new_bot(settings, database, clock),
                check_errors=False,
                settle_timeout=_SETTLE_SECONDS,
            ) as env,
        ):
            _catch_up(env, clock)
            channel, players = await _add_server(env)
            bot.owner_id = players[0].id
            preview = env.preview(channel, viewers=players, layout="channel")

            def catch_up() -> None:
                """Date each press exactly, or a double tap could seem slower than it was."""
                _catch_up(env, clock)

            languages = locales.names(settings.languages)
            async with amended(preview, port, catch_up, languages, give_locales(env)) as page:
                ticking = asyncio.create_task(_tick(env, page, clock))
                try:
                    yield page
                finally:
                    ticking.cancel()
                    await asyncio.wait([ticking])


def _new_bot(settings: Settings, database: Database, clock: _RealClock) -> Holecard:
    bot = Holecard(settings, database, clock=clock)
    bot.tree.add_command(skip_command(database, clock.skip))
    return bot


async def _add_server(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Holecard"
    guild = env.create_guild("Holecard demo")
    channel = guild.create_text_channel("blackjack")
    powers = discord.Permissions(manage_guild=True, manage_messages=True, manage_roles=True)
    admin = guild.create_role("Admin", permissions=powers)
    # Each new role goes below the others. The last is there to be refused as a champion's.
    guild.create_role("Champion", color=GOLD)
    guild.create_role("Gamers", mentionable=True)
    guild.create_role("Moderator", permissions=discord.Permissions(manage_messages=True))
    players = [
        guild.add_member(env.create_user(name), roles=[admin] if name == PLAYERS[0] else [])
        for name in PLAYERS
    ]
    make_regulars(env, players[:-1])
    await guild.create_webhook(channel, "Demo").send(
        WELCOME, attachments=[other_bots_file(players)]
    )
    return channel, players


def _catch_up(env: simcord.Env, clock: _RealClock) -> None:
    """SimCord's clock stands still unless it is moved."""
    env.backend.advance_clock(max(clock.now() - env.now().timestamp(), 0))


async def _tick(env: simcord.Env, page: Preview, clock: _RealClock) -> None:
    """The page shows what a click did by itself, but has to be told what a timer did."""
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        _catch_up(env, clock)
        page.capture_time = env.now()  # What the page counts down from.
        if clock.has_fired:
            clock.has_fired = False
            try:
                await page.refresh()
            except simcord.SetupError:  # A click is being handled.
                clock.has_fired = True
