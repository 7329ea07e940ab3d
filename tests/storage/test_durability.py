"""A write that is reported as done has reached the disk, unless it asked not to wait for that."""

import asyncio
from contextlib import aclosing

import pytest

from bot.storage.database import StorageError
from bot.storage.ledger import Entry, Kind
from bot.storage.opening import open_database, sqlite_path
from tests.support.storage import open_account, post, sql

SQLITE_FULL_SYNC = 2


@pytest.fixture
def is_synced(database, database_url):
    """Make a write, and say whether its commit waited for the disk."""
    question, yes = "SHOW synchronous_commit", "on"
    if sqlite_path(database_url):
        question, yes = "PRAGMA synchronous", SQLITE_FULL_SYNC

    async def write(**options):
        ((answer,),) = await database.write(lambda tx: tx.run(question), **options)
        return answer == yes

    return write


async def test_only_the_write_that_asks_goes_unsynced(is_synced):
    assert await is_synced()
    assert not await is_synced(durable=False)
    assert await is_synced()


async def test_a_write_is_synced_though_it_arrives_among_others_that_need_not_be(is_synced):
    _, synced, _ = await asyncio.gather(
        is_synced(durable=False), is_synced(), is_synced(durable=False)
    )
    assert synced


async def test_no_write_is_reported_done_when_sqlite_undoes_its_whole_commit(sqlite_url):
    async with aclosing(await open_database(sqlite_url)) as database:
        ann = await open_account(database, cents=0)
        outcomes = await asyncio.gather(
            post(database, Entry(ann, Kind.GRANT, 1)),
            # This ends the transaction, as a full disk does.
            sql(database, "UPDATE OR ROLLBACK accounts SET balance_cents = NULL"),
            post(database, Entry(ann, Kind.GRANT, 20)),
            return_exceptions=True,
        )
        assert list(map(type, outcomes)) == [StorageError] * 3
        assert await sql(database, "SELECT balance_cents FROM accounts") == [(0,)]
        assert await post(database, Entry(ann, Kind.GRANT, 300)) == [300]
