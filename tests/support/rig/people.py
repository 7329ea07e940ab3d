"""Channels, the players in them, and what those players do."""

from decimal import Decimal

import discord

from bot.storage import accounts
from tests.support import DELIBERATE_SECONDS
from tests.support.forms import filled_in
from tests.support.rig.mocks import Interaction, autospec

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Channel:
    user_install = False
    """Whether only its players' own installs bring the bot here."""
    details = None
    """What an interaction gives as its `channel`."""

    def __init__(self, rig, guild_id):
        self.rig = rig
        self.id = rig.discord.new_id()
        self.guild_id = guild_id
        self.guild_locale = "en-US"
        self.bot_permissions = discord.Permissions(embed_links=True, attach_files=True)

    def neighbour(self):
        """Another channel of the same server."""
        return Channel(self.rig, self.guild_id)

    def player(self, name="Ann", *, admin=False):
        user = autospec(
            discord.Member,
            id=self.rig.discord.new_id(),
            display_name=name,
            name=name.lower(),
            bot=False,
            guild_permissions=discord.Permissions(administrator=admin),
        )
        return Player(user, self)

    def players(self, count):
        return [self.player(name) for name in NAMES[:count]]

    def admin(self):
        return self.player("Admin", admin=True)

    async def seated(self, count, **options):
        """Players who have joined, the first with these options."""
        players = self.players(count)
        for player in players:
            await player.slash("join", **options)
        return players

    async def dealt(self, count, cards, **options):
        """Players who have bet $100 each and been dealt from these cards."""
        self.rig.stack(cards)
        players = await self.seated(count, **options)
        for player in players:
            await player.slash("bet", amount="100")
        if count == 1:
            await players[0].press("Deal now")
        return players

    @property
    def tables(self):
        """The table messages that everyone can see, oldest first."""
        return [
            message
            for message in self.rig.discord.messages.values()
            if message.channel_id == self.id
            and not (message.deleted or message.private)
            and message.screen.is_table
        ]

    @property
    def table(self):
        return self.tables[-1]


class Player:
    def __init__(self, user, channel, locale="en-US"):
        self.user = user
        self.locale = locale
        self.name = user.display_name
        self.channel = channel

    def at(self, channel):
        return Player(self.user, channel, self.locale)

    def speaks(self, locale):
        self.locale = locale
        return self

    def slash(self, name, /, **options):
        async def dispatch(bot, interaction):
            first, *subcommand = name.split()
            command = bot.tree.get_command(first)
            command = command.get_command(*subcommand) if subcommand else command
            await command.callback(command.binding, interaction.mock(bot, {}), **options)

        return Call(self, dispatch)

    def press(self, label, message=None, *, after=DELIBERATE_SECONDS):
        message = message or self.channel.table
        return self._use(message, {"custom_id": message.buttons[label]}, after)

    def choose(self, value, message=None, *, after=DELIBERATE_SECONDS):
        """From the menu that offers this value."""
        message = message or self.channel.table
        data = {"custom_id": message.menu_offering(value), "values": [value]}
        return self._use(message, data, after)

    def submit(self, opener, *texts):
        """Fill in, from the top, the form that answered `opener`."""
        data = filled_in(opener.form, texts)
        return self._use(opener.clicked, data, DELIBERATE_SECONDS, "modal_submit")

    def _use(self, message, data, after, kind="component"):
        self.channel.rig.discord.skip(after)
        return Call(self, lambda bot, call: bot.on_interaction(call.mock(bot, data, kind)), message)

    async def given(self, dollars):
        """Have an admin set the bankroll."""
        await self.channel.admin().slash("bank set", player=self.user, amount=str(dollars))

    async def money(self):
        """Spendable and staked dollars as stored, or None if there is no account."""
        account = await self.channel.rig.real_database.read(
            lambda transaction: accounts.find(transaction, self.channel.guild_id, self.user.id)
        )
        return account and (Decimal(account.balance_cents) / 100, Decimal(account.held_cents) / 100)


class Call(Interaction):
    """Made at once, and delivered when it is started or awaited.

    Awaiting it also waits for all that follows from it.
    """

    def __init__(self, player, dispatch, clicked=None):
        self._rig = player.channel.rig
        self._dispatch = dispatch
        super().__init__(self._rig.discord, player.user, player.channel, clicked, player.locale)

    def start(self, bot=None):
        self._rig.start(self._dispatch(bot or self._rig.bot, self))
        return self

    async def through(self, *bots):
        """Deliver it to each of these processes at the same instant."""
        for bot in bots:
            self.start(bot)
        await self._rig.settle()
        return self

    def __await__(self):
        return self.through(self._rig.bot).__await__()
