"""An admin who imports one file after another, and sends a file again if it was cut short."""

import asyncio
from contextlib import aclosing, suppress

from bot.storage.opening import open_existing
from tests.support.processes.host import PATIENCE_SECONDS

ROWS = 2_000
FIRST_ID = 10**17
GIVE_UP_SECONDS = 10


class Importer:
    def __init__(self, standin):
        self.admin = standin.guild().channel().player("Admin")
        self.admin.user.permissions.manage_guild = True
        self.finished = 0
        """How many files the admin has been told are in."""
        self.cut_short = 0
        """How often a file was found to be partly in."""
        self._standin = standin
        self._preview = None

    async def upload(self):
        """The nth file gives row r the bankroll n * ROWS + r, so every row changes each time."""
        first = (self.finished + 1) * ROWS
        lines = (f"'{FIRST_ID + row},{first + row}\n" for row in range(ROWS))
        file = self._standin.upload("bankrolls.csv", "".join(lines).encode())
        self._preview = None
        with suppress(TimeoutError):  # Discord may be failing.
            async with asyncio.timeout(GIVE_UP_SECONDS):
                self._preview = await self.admin.slash("bank import", file=file).reply()

    async def confirm(self):
        if (preview := self._preview) is None:
            return
        if "nothing to import" not in preview.text:  # Or a kill hid only the last one's result.
            press = self.admin.press("Yes, import", preview)
            await self.admin.channel.wait_until(
                lambda: "Bankrolls imported" in press.message.text, within=2 * PATIENCE_SECONDS
            )
        self.finished += 1

    async def check(self, database_url):
        """Everyone has had each file once and in order, up to the last finished or the next."""
        async with aclosing(await open_existing(database_url, thorough=False)) as database:
            rows = await database.read(
                lambda tx: tx.run(
                    "SELECT user_id, accounts.balance_cents, COUNT(*) FROM accounts"
                    " JOIN players ON players.account_id = accounts.id"
                    " JOIN entries ON entries.account_id = accounts.id"
                    " WHERE accounts.guild_id = $1 GROUP BY user_id, accounts.balance_cents",
                    self.admin.channel.guild_id,
                )
            )
        files_had = [0] * ROWS
        for user_id, cents, entries in rows:
            assert cents == (entries * ROWS + user_id - FIRST_ID) * 100
            files_had[user_id - FIRST_ID] = entries
        assert set(files_had) <= {self.finished, self.finished + 1}
        self.cut_short += len(set(files_had)) == 2
