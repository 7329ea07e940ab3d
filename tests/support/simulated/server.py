"""The real bot in a simulated Discord server, and reading what it shows."""

import logging
import re
from contextlib import aclosing, asynccontextmanager
from decimal import Decimal
from functools import partial

import discord
import simcord

from bot.app import Holecard
from bot.demo.locales import give_locales
from bot.services.bank.audit import audit
from bot.settings import Settings
from bot.storage.opening import open_database
from tests.support.screen import Screen
from tests.support.simulated.people import DiscordClock, Player
from tests.support.stacking import Stacker

# SimCord waits in real time for any timer that is due within its patience, so never act with
# less than this left on a clock.
SETTLE_SECONDS = 5
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Server:
    """One server with a channel. SimCord's clock is the bot's clock: see `wait`."""

    def __init__(self, env, database, stacker, new_bot):
        self.env = env
        self.database = database
        self.discord_clock = DiscordClock(env.backend)
        self.stacker = stacker
        self.stack = stacker.stack
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("blackjack")
        self.locales = give_locales(env)
        self._new_bot = new_bot

    def speak(self, locale):
        """Set the server's own language in Discord."""
        self.env.backend.get_guild(self.guild.id).preferred_locale = locale

    def player(self, name, **permissions):
        roles = []
        if permissions:
            roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return self.add_member(self.env.create_user(name), roles=roles)

    def add_member(self, user, **details):
        self.guild.add_member(user, **details)
        return Player(self, user, self.channel)

    def channel_abroad(self):
        """A channel in a new server."""
        return self.env.create_guild().create_text_channel("cards")

    def players(self, count):
        return [self.player(name) for name in NAMES[:count]]

    def admin(self):
        return self.player("Admin", manage_guild=True, manage_messages=True)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self):
        await self.env.restart_bot(self._new_bot())

    async def balance(self, player):
        """The spendable bankroll in dollars, as /balance gives it."""
        text = text_of(await player.at(self.channel).slash("balance"))
        return Decimal(re.search(r"\$([\d,]+(\.\d\d)?)", text)[1].replace(",", ""))

    def tables(self, channel=None):
        """The table messages that everyone can see, oldest first."""
        return [
            message
            for message in (channel or self.channel).history()
            if not message.flags.ephemeral and Screen(message).is_table
        ]

    def table(self, channel=None):
        return self.tables(channel)[-1]

    def screen(self, channel=None):
        return Screen(self.table(channel))


def text_of(shown):
    """All the words of a message, or of the answers to an interaction."""
    if isinstance(shown, simcord.InteractionResult):
        return "\n".join(map(text_of, filter(None, [shown.response, *shown.followups])))
    parts = [shown.content]
    for embed in shown.embeds:
        parts += [embed.title, embed.description]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))


def buttons_of(message):
    """Whether each button is enabled, by label, in order."""
    return {
        child.label: not child.disabled
        for row in message.components
        for child in row.children
        if isinstance(child, discord.Button)
    }


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


@asynccontextmanager
async def simulated_server(database_url, kind=Server, **settings):
    """On leaving, the books must balance, and `server.errors` (the error log) must be empty."""
    stacker, errors = Stacker(), _Errors()
    settings = Settings(**{"shard_count": 1, "pictures": "off", **settings})
    async with aclosing(await open_database(database_url)) as database:

        def new_bot():
            return Holecard(settings, database, shuffler=stacker.shuffler)

        # Not `simcord.run`, which must be entered and left in one task, as a fixture is not.
        env = simcord.Env(new_bot(), settle_timeout=SETTLE_SECONDS)
        # SimCord polls every 50 ms for the bot to finish, and has no setting for it.
        env._settle_internal = partial(env._settle_internal, idle=0.001)
        logging.getLogger().addHandler(errors)
        await env.start()
        try:
            server = kind(env, database, stacker, new_bot)
            server.errors = errors.records
            yield server
        finally:
            await env.shutdown()
            logging.getLogger().removeHandler(errors)
        env.raise_errors()
        assert errors.records == []
        assert (await audit(database)).faults == []
