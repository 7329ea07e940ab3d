"""A forgotten player's name leaves SQLite's log, and no write waits for that."""

import asyncio
import sqlite3
from contextlib import aclosing, closing
from pathlib import Path

from bot.storage import accounts
from bot.storage.opening import open_database, sqlite_path
from tests.support.storage import open_account


async def test_a_backup_delays_the_scrub_and_nothing_else(sqlite_url, monkeypatch):
    # Waiting for the backup even once would outlast the timeout below.
    monkeypatch.setattr("bot.storage.drivers.sqlite_connection.BUSY_SECONDS", 40)
    monkeypatch.setattr("bot.storage.drivers.sqlite._USUAL_WAIT", "PRAGMA busy_timeout=40000")
    monkeypatch.setattr("bot.storage.drivers.sqlite.SCRUB_RETRY_SECONDS", 0.01)
    path = sqlite_path(sqlite_url)
    log = Path(f"{path}-wal")
    async with aclosing(await open_database(sqlite_url)) as database, asyncio.timeout(30):
        leaving = [await open_account(database, user_id) for user_id in range(1, 6)]
        with closing(sqlite3.connect(path)) as backup:
            backup.executescript("BEGIN; SELECT COUNT(*) FROM players")
            for account_id in leaving:
                await database.write(lambda tx, one=account_id: accounts.close(tx, one))
                await database.scrub()
            await open_account(database, 6)
            assert b"Player 1" in log.read_bytes()  # noqa: ASYNC240
        while log.stat().st_size:  # noqa: ASYNC110, ASYNC240
            await asyncio.sleep(0.01)
        assert b"Player 1" not in path.read_bytes()
