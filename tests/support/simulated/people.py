"""What a member of a simulated server does."""

from datetime import timedelta

import simcord
from discord.utils import DISCORD_EPOCH

from tests.support import DELIBERATE_SECONDS
from tests.support.forms import text_inputs


class DiscordClock:
    """Puts SimCord's ids and timestamps ahead of the bot's clock, so that no timer runs down."""

    def __init__(self, backend):
        self._backend = backend
        self._ahead = timedelta()
        backend.snowflake = self._snowflake
        backend.now_iso = lambda: self._now().isoformat()
        backend.iso_after = lambda seconds: (self._now() + timedelta(seconds=seconds)).isoformat()

    def skip(self, seconds):
        self._ahead += timedelta(seconds=seconds)

    def _now(self):
        return self._backend.clock.now() + self._ahead

    def _snowflake(self):
        return self._backend._allocate_at(round(self._now().timestamp() * 1000) - DISCORD_EPOCH)


class Player(simcord.MemberActor):
    """A member in one channel. Each act returns once the bot has finished with it."""

    def __init__(self, server, user, channel):
        super().__init__(server.env, channel.guild or server.guild, user)
        self.channel = channel
        self._server = server
        self._actor = simcord.MemberActor(server.env, self.guild, user) if channel.guild else user
        self._where = [channel] if channel.guild else []

    def at(self, channel):
        """The same person in another channel, whose server they join if need be."""
        guild = channel.guild
        if guild and self.id not in self._server.env.backend.get_guild(guild.id).members:
            guild.add_member(self.user)
        return Player(self._server, self.user, channel)

    def speaks(self, locale):
        self._server.locales[self.id] = locale
        return self

    def in_private(self):
        return self.at(self.user.dm_channel)

    async def slash(self, command, /, **options):
        return await self._actor.slash(*self._where, command, **options)

    async def autocomplete(self, command, /, **options):
        """The last option is the one being typed."""
        focused, typed = options.popitem()
        return await self._actor.autocomplete(*self._where, command, focused, typed, **options)

    async def press(self, label, message=None, *, after=DELIBERATE_SECONDS):
        self._server.discord_clock.skip(after)
        return await self._actor.click(message or self._server.table(self.channel), label=label)

    async def choose(self, value, message=None, *, after=DELIBERATE_SECONDS):
        """From the menu that offers this value."""
        self._server.discord_clock.skip(after)
        message = message or self._server.table(self.channel)
        (custom_id,) = (
            menu.custom_id
            for row in message.components
            for menu in row.children
            if any(option.value == value for option in getattr(menu, "options", ()))
        )
        return await self._actor.select(message, [value], custom_id=custom_id)

    async def submit(self, opener, *texts):
        """Fill in, from the top, the form that answered `opener`."""
        self._server.discord_clock.skip(DELIBERATE_SECONDS)
        inputs = text_inputs(opener.modal)
        values = {one["custom_id"]: text for one, text in zip(inputs, texts, strict=True)}
        return await self._actor.submit_modal(opener, values)
