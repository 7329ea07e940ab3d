"""From version 1 to today's schema, and the copy that is the way back."""

import asyncio
import json
import os
import sqlite3
import stat
from contextlib import aclosing, closing

import pytest

from bot.storage import rounds
from bot.storage.database import NewerFormat, StorageError
from bot.storage.opening import open_database, sqlite_path
from bot.storage.upkeep import saved_copies, schema
from tests.support.simulated.past import DAY, skip
from tests.support.simulated.server import simulated_server
from tests.support.storage import contents, sql, tamper
from tests.support.stored import put_version_1, rows_of, version_of

SECRET = "ab" * 32
RESTING_TABLE = f"""
INSERT INTO rounds (id, guild_id, channel_id) VALUES (6, 100, 201);
INSERT INTO tables
VALUES (201, 100, 1, 1, 0, 6, NULL, '{{"secret":"{SECRET}","seats":[]}}', 1, 6, 9)
"""


@pytest.fixture
async def old_file(sqlite_url, tmp_path):
    """Round 5 is dealt, and round 6 is not."""
    await put_version_1(sqlite_url, tmp_path)
    await tamper(sqlite_url, RESTING_TABLE)
    return sqlite_path(sqlite_url)


async def assert_is_a_way_back(copy, before):
    url = f"sqlite:///{copy}"
    saved = await rows_of(url)
    assert await version_of(url) == 1
    assert {name for name in before if saved[name] != before[name]} == {"tables", "rounds"}
    dealt, undealt = saved["tables"]
    assert dealt == before["tables"][0]
    assert len(json.loads(undealt[7])["secret"]) == 64
    assert SECRET.encode() not in copy.read_bytes()
    with closing(sqlite3.connect(copy)) as connection:
        new_round = "INSERT INTO rounds (guild_id, channel_id) VALUES (100, 1) RETURNING id"
        assert connection.execute(new_round).fetchone()[0] > undealt[5] > 1_000_000
    assert undealt[5] in [row[0] for row in saved["rounds"]]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600


async def test_two_processes_upgrade_a_file_and_leave_one_copy(old_file, sqlite_url):
    before = await rows_of(sqlite_url)
    for database in await asyncio.gather(open_database(sqlite_url), open_database(sqlite_url)):
        await database.aclose()
    (copy,) = old_file.parent.glob("*before-upgrade*")
    await assert_is_a_way_back(copy, before)
    assert SECRET in repr((await rows_of(sqlite_url))["tables"])


async def test_a_backup_before_upgrading_is_a_way_back(holecard, old_file, sqlite_url, tmp_path):
    await holecard("backup", "night.db", DATABASE_URL=sqlite_url)
    await assert_is_a_way_back(tmp_path / "night.db", await rows_of(sqlite_url))


async def test_a_new_database_needs_no_copy(sqlite_url, tmp_path):
    for _ in range(2):
        await (await open_database(sqlite_url)).aclose()
    assert [file.name for file in tmp_path.iterdir()] == ["holecard.db"]


async def test_nothing_is_upgraded_if_the_copy_cannot_be_saved(old_file, sqlite_url):
    old_file.with_name("holecard.before-upgrade.db").mkdir()
    with pytest.raises(StorageError, match="nothing was upgraded"):
        await open_database(sqlite_url)
    assert await version_of(sqlite_url) == 1
    assert not list(old_file.parent.glob("*unfinished*"))


def test_only_our_own_copies_are_deleted_and_only_after_14_days(tmp_path):
    ours = ["a[1].before-upgrade.db", "a[1].before-restore-20270101-120000.db-wal"]
    others = ["a[1].db", "a[1].before-upgrade.keep.db", "b.before-upgrade.db"]
    for name in ours + others:
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    for age, left in [(14 * 86_400 - 1, ours + others), (14 * 86_400, others)]:
        saved_copies.delete_old(str(tmp_path / "a[1].db"), age)
        assert {file.name for file in tmp_path.iterdir()} == set(left)


async def test_version_1_is_read_without_being_changed(holecard, database_url, tmp_path):
    await put_version_1(database_url, tmp_path)
    before = await contents(database_url)
    for command in (["audit"], ["backup", "night.db"], ["copy", "sqlite:///moved.db"]):
        status, out, _ = await holecard(*command, DATABASE_URL=database_url)
        assert (status, "The audit is clean. Accounts: 3" in out) == (0, True)
    assert (await holecard("prune", "--older-than=1", DATABASE_URL=database_url)).status == 78
    assert await contents(database_url) == before
    assert await version_of("sqlite:///moved.db") == len(schema.MIGRATIONS)


async def test_old_rounds_get_their_times_from_the_ledger(database_url, tmp_path):
    await put_version_1(database_url, tmp_path)
    await tamper(database_url, "UPDATE entries SET made_at = round_id WHERE kind = 'settlement'")
    async with aclosing(await open_database(database_url)) as database:
        times = await sql(database, "SELECT settled_at FROM rounds ORDER BY id")
    assert times == [(1,), (2,), (3,), (4,), (None,)]


async def test_a_newer_record_is_refused_and_left_out_of_grading(sqlite_url, tmp_path):
    await put_version_1(sqlite_url, tmp_path)
    async with aclosing(await open_database(sqlite_url)) as database:
        await sql(database, "UPDATE rounds SET record = $1 WHERE id = 2", '{"version": 2}')
        with pytest.raises(NewerFormat, match="Round 2 was written by a newer Holecard"):
            await database.read(lambda tx: rounds.find(tx, 2))
        readable = await database.read(lambda tx: rounds.by_id(tx, [1, 2]))
    assert [one.id for one in readable] == [1]


async def test_the_bot_deletes_the_copy_after_14_days(old_file, sqlite_url):
    async with simulated_server(sqlite_url) as server:
        copy = old_file.with_name("holecard.before-upgrade.db")
        os.utime(copy, (server.env.backend.clock.now().timestamp(),) * 2)
        await skip(server, 13 * DAY)
        assert copy.exists()
        await skip(server, DAY + 1)
        assert not copy.exists()
