"""Whoever hosts the bot: starts it on one database, and audits the books."""

import asyncio
import os
import sys
from dataclasses import dataclass

from tests.support import ROOT
from tests.support.standin.driver import StandIn

FIXED_CARDS = "tests.support.processes.preludes.fixed_cards"
PATIENCE_SECONDS = 30
"""Only a failing test waits this long."""


@dataclass
class Host:
    standin: StandIn
    database_url: str

    def launch(self, *, prelude=FIXED_CARDS, **settings):
        return self.standin.launch(prelude=prelude, DATABASE_URL=self.database_url, **settings)

    async def start(self, **settings):
        return await self.launch(**settings).ready()

    async def assert_audit_is_clean(self):
        audit = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "audit"),
            cwd=self.standin.directory,
            env={
                "PATH": os.environ["PATH"],
                "PYTHONPATH": str(ROOT),
                "DATABASE_URL": self.database_url,
            },
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        report, _ = await audit.communicate()
        assert audit.returncode == 0, report.decode()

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
