"""Whoever hosts the bot: starts it on one database, and audits the books."""

from contextlib import aclosing
from dataclasses import dataclass

from bot.services.bank.audit import audit
from bot.storage.opening import open_existing
from tests.support.standin.driver import StandIn

FIXED_CARDS = "tests.support.processes.preludes.fixed_cards"
PATIENCE_SECONDS = 30
"""Only a failing test waits this long."""


@dataclass
class Host:
    standin: StandIn
    database_url: str
    forked: bool = True
    """Turn it off to test what happens while Python imports the bot, or as Python exits."""

    def launch(self, *, prelude=FIXED_CARDS, **settings):
        settings = {"forked": self.forked, "DATABASE_URL": self.database_url} | settings
        return self.standin.launch(prelude=prelude, **settings)

    async def start(self, **settings):
        return await self.launch(**settings).ready()

    async def assert_audit_is_clean(self):
        async with aclosing(await open_existing(self.database_url)) as database:
            assert (await audit(database)).faults == []

    async def guild(self, subcommand, *, shard=0, of=1, **settings):
        """A new server, whose admin has used `/settings subcommand`."""
        guild = self.standin.guild(shard=shard, of=of)
        admin = guild.channel().player("Admin")
        admin.user.permissions.manage_guild = True
        await admin.slash(f"settings {subcommand}", **settings).reply()
        return guild

    def set_clock(self, *, ahead_seconds):
        """For a bot with the prelude `settable_clock`."""
        draft = self.standin.directory / "clock-step.new"
        draft.write_text(str(ahead_seconds))
        draft.replace(draft.with_suffix(""))

    async def struck(self, rule, times=1):
        """Wait until a fault has struck."""
        await self.standin.rest.wait_until(lambda: rule.hits >= times, within=PATIENCE_SECONDS)

    def requests(self, channel):
        return [request for request in self.standin.rest.log if request.channel is channel]
