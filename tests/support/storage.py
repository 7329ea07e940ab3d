"""Small databases, made through the storage layer."""

import json
import sqlite3
from contextlib import closing

import asyncpg

from bot.storage import accounts, ledger, servers
from bot.storage.ledger import Entry, Kind
from bot.storage.opening import sqlite_path
from bot.storage.tables import TableRow

GUILD = 7
NOW = 1_700_000_000


async def open_account(database, user_id=1, cents=50_000, guild_id=GUILD):
    async def work(transaction):
        await servers.ensure(transaction, guild_id)
        account_id = await accounts.create(transaction, guild_id, user_id, f"Player {user_id}")
        await ledger.post(transaction, Entry(account_id, Kind.OPENING, cents), NOW)
        return account_id

    return await database.write(work)


async def post(database, *entries):
    async def work(transaction):
        return [await ledger.post(transaction, entry, NOW) for entry in entries]

    return await database.write(work)


async def give(database, giver, receiver, cents):
    await post(
        database,
        Entry(giver, Kind.GIFT, -cents, other_account_id=receiver),
        Entry(receiver, Kind.GIFT, cents, other_account_id=giver),
    )


async def sql(database, statement, *values):
    return [tuple(row) for row in await database.write(lambda tx: tx.run(statement, *values))]


def table_row(version=1, bets=(), moves=()):
    """A table in channel 5, where each (account, cents) has a seat, numbered from 1."""
    seats = [
        {"account": account_id, "number": number, "bet_cents": cents}
        for number, (account_id, cents) in enumerate(bets, start=1)
    ]
    state = json.dumps({"seats": seats, "moves": list(moves)})
    return TableRow(5, GUILD, version, version, 1, 1, None, state)


async def tamper(url, script):
    """Run SQL as another program would."""
    if path := sqlite_path(url):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
        return
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(script)
    finally:
        await connection.close()


async def contents(url):
    """The bytes of SQLite's files, or each of PostgreSQL's tables with its rows."""
    if path := sqlite_path(url):
        return {file.name: file.read_bytes() for file in path.parent.glob(f"{path.name}*")}
    connection = await asyncpg.connect(url)
    try:
        names = await connection.fetch(
            "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        )
        return {name: await connection.fetch(f"SELECT * FROM {name}") for (name,) in names}
    finally:
        await connection.close()
