"""An admin who imports one file after another, and sends a file again if it was cut short."""

import asyncio
from contextlib import aclosing, suppress

from bot.storage.opening import open_existing

ROWS = 2_000
FIRST_ID = 10**17
GIVE_UP_SECONDS = 20
_DONE = ("Bankrolls imported", "nothing to import")


class Importer:
    def __init__(self, standin):
        self.admin = standin.guild().channel().player("Admin")
        self.admin.user.permissions.manage_guild = True
        self.finished = 0
        """How many files the admin has been told are in."""
        self.cut_short = 0
        """How often a file was found to be partly in."""
        self._standin = standin

    async def try_once(self):
        """The nth file gives row r the bankroll n * ROWS + r, so every row changes each time."""
        first = (self.finished + 1) * ROWS
        lines = (f"'{FIRST_ID + row},{first + row}\n" for row in range(ROWS))
        file = self._standin.upload("bankrolls.csv", "".join(lines).encode())
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_UP_SECONDS):
                last = self.admin.slash("bank import", file=file)
                if (preview := await last.reply()) and preview.button("Yes, import"):
                    last = self.admin.press("Yes, import", preview)
                await self.admin.channel.wait_until(
                    lambda: last.message and any(words in last.message.text for words in _DONE)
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
