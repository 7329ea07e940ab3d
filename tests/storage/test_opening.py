"""Creating, migrating and refusing databases."""

import asyncio
import os
import shutil
import stat
import threading
from contextlib import aclosing
from pathlib import PureWindowsPath
from unittest import mock

import pytest

from bot.storage import opening
from bot.storage.database import StorageError, UnusableDatabase
from bot.storage.drivers.sqlite_connection import connect, fetch
from bot.storage.opening import open_database, open_existing, sqlite_path
from bot.storage.upkeep import schema
from tests.support.storage import contents, open_account, sql, tamper

NEXT_MIGRATION = "ALTER TABLE accounts ADD COLUMN luck INTEGER NOT NULL DEFAULT 7;"


async def create(url):
    async with aclosing(await open_database(url)) as database:
        await open_account(database)


async def assert_refused_untouched(url, why):
    before = await contents(url)
    for open_it in (open_database, open_existing):
        with pytest.raises(UnusableDatabase, match=why):
            await (await open_it(url)).aclose()
    assert await contents(url) == before


async def test_sqlite_is_durable_strict_and_private(sqlite_url):
    async with aclosing(await open_database(sqlite_url)) as database:
        full = 2
        wanted = {"journal_mode": "wal", "synchronous": full, "foreign_keys": 1, "secure_delete": 1}
        for pragma, value in wanted.items():
            assert await sql(database, f"PRAGMA {pragma}") == [(value,)]
        loose = "SELECT name FROM pragma_table_list WHERE NOT strict AND name NOT LIKE 'sqlite%'"
        assert await sql(database, loose) == []
    assert stat.S_IMODE(sqlite_path(sqlite_url).stat().st_mode) == 0o600


async def test_a_new_migration_is_applied_once_and_keeps_the_data(database_url, monkeypatch):
    await create(database_url)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, NEXT_MIGRATION])
    for _ in range(2):
        async with aclosing(await open_database(database_url)) as database:
            assert await schema.read_version(database) == len(schema.MIGRATIONS)
            assert await sql(database, "SELECT balance_cents, luck FROM accounts") == [(50_000, 7)]


async def test_a_migration_that_fails_leaves_the_old_schema(database_url, monkeypatch):
    await create(database_url)
    before = await contents(database_url)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, f"{NEXT_MIGRATION} OOPS;"])
    with pytest.raises(StorageError):
        await open_database(database_url)
    assert await contents(database_url) == before


async def test_two_processes_can_make_the_first_start_together(database_url):
    for database in await asyncio.gather(open_database(database_url), open_database(database_url)):
        async with aclosing(database):
            assert await schema.read_version(database) == len(schema.MIGRATIONS)


@pytest.mark.parametrize(
    ("change", "why"),
    [("INSERT INTO migrations VALUES (99)", "newer Holecard"), ("DROP TABLE waits", "damaged")],
)
async def test_a_newer_or_incomplete_database_is_refused_untouched(database_url, change, why):
    await create(database_url)
    await tamper(database_url, change)
    await assert_refused_untouched(database_url, why)


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE accounts (email TEXT)",
        "CREATE TABLE migrations (id INTEGER, name TEXT)",
        "CREATE TABLE migrations (version INTEGER)",
        "CREATE TABLE migrations (version INTEGER); INSERT INTO migrations VALUES (1)",
        "CREATE TABLE migrations (version TEXT); INSERT INTO migrations VALUES ('v2')",
    ],
)
async def test_another_programs_database_is_refused_untouched(database_url, script):
    await tamper(database_url, script)
    await assert_refused_untouched(database_url, "another program")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"DISCORD_TOKEN=oops\n" * 50,
        lambda data: data[: len(data) // 2],
        lambda data: bytes(100) + data[100:],
        lambda data: data[:-8192] + b"\xff" * 8192,
    ],
    ids=["text", "cut short", "no header", "bad pages"],
)
async def test_a_damaged_file_is_refused_untouched(sqlite_url, damage):
    await create(sqlite_url)
    path = sqlite_path(sqlite_url)
    path.write_bytes(damage(path.read_bytes()))
    await assert_refused_untouched(sqlite_url, "damaged.*restore a backup")


async def test_a_folder_is_refused_with_no_thread_left_to_outlive_the_loop(sqlite_url):
    sqlite_path(sqlite_url).mkdir()
    before = set(threading.enumerate())
    for open_it in (open_database, open_existing) * 10:
        with pytest.raises(UnusableDatabase, match="it is a folder"):
            await open_it(sqlite_url)
        started = set(threading.enumerate()) - before
        assert [one.name for one in started if not one.name.startswith("asyncio")] == []


async def test_a_newer_database_keeps_the_log_that_a_crash_left(sqlite_url, tmp_path):
    async with aclosing(await open_database(sqlite_url)) as database:
        await sql(database, "INSERT INTO migrations VALUES (99)")
        live = await contents(sqlite_url)
    crashed = {tmp_path / f"crashed.db{end}": live[f"holecard.db{end}"] for end in ("", "-wal")}
    for file, data in crashed.items():
        file.write_bytes(data)
    with pytest.raises(UnusableDatabase, match="newer"):
        await open_database(f"sqlite:///{tmp_path}/crashed.db")
    assert {file: file.read_bytes() for file in crashed} == crashed


@pytest.mark.parametrize("damage", ["unsupported format", "bad schema"])
async def test_a_file_that_sqlite_cannot_make_sense_of_is_damaged(sqlite_url, damage):
    await create(sqlite_url)
    path = sqlite_path(sqlite_url)
    data = path.read_bytes()
    if damage == "bad schema":
        path.write_bytes(data.replace(b"CREATE TABLE meta", b"CREATE TUBLE meta"))
    else:
        path.write_bytes(data[:47] + b"\x09" + data[48:])
    await assert_refused_untouched(sqlite_url, "damaged")


async def test_a_sound_file_that_cannot_be_opened_is_not_called_damaged(sqlite_url):
    await create(sqlite_url)
    with pytest.raises(UnusableDatabase, match=r"cannot be opened \(no such access mode"):
        await connect(sqlite_path(sqlite_url), "odd", [])


@pytest.mark.skipif(os.name == "nt", reason="the share is imitated by a POSIX path")
async def test_a_file_on_a_windows_share_opens(sqlite_url):
    await create(sqlite_url)
    shared = PureWindowsPath(f"/{sqlite_path(sqlite_url)}")
    assert shared.drive.startswith("\\\\")
    connection = await connect(shared, "rw", [])
    assert await connection.call(fetch, "SELECT name FROM players") == [("Player 1",)]
    await connection.close()


async def test_a_log_left_by_a_crash_is_not_applied_to_a_backup(sqlite_url, tmp_path, holecard):
    async with aclosing(await open_database(sqlite_url)) as database:
        await open_account(database, 1)
        await holecard("backup", "night.db", DATABASE_URL=sqlite_url)
        await open_account(database, 2)
        live = await contents(sqlite_url)

    async def players_in(name):
        async with aclosing(await open_database(f"sqlite:///{tmp_path}/{name}")) as database:
            return len(await sql(database, "SELECT 1 FROM players"))

    for name in ("crashed.db", "replaced.db"):
        for end in ("", "-wal", "-shm"):
            (tmp_path / f"{name}{end}").write_bytes(live[f"holecard.db{end}"])
    shutil.copy(tmp_path / "night.db", tmp_path / "replaced.db")

    assert await players_in("crashed.db") == 2
    await assert_refused_untouched(f"sqlite:///{tmp_path}/replaced.db", "replaced.db-wal was left")
    (tmp_path / "replaced.db-wal").unlink()
    assert await players_in("replaced.db") == 1


async def test_a_start_waits_five_minutes_for_postgresql_and_says_so(monkeypatch, caplog):
    monkeypatch.setattr(asyncio, "sleep", sleep := mock.AsyncMock())
    monkeypatch.setattr(opening, "check_writable", check := mock.AsyncMock())
    check.side_effect = StorageError("cannot be reached")
    await opening.wait_for_database("postgresql://host/db")
    pauses = [call.args[0] for call in sleep.call_args_list]
    assert (pauses[0], sum(pauses), sorted(pauses)) == (1, 300, pauses)
    assert caplog.text.count("tried again in") == len(pauses)

    sleep.reset_mock()
    check.side_effect = [StorageError("cannot be reached"), UnusableDatabase("wrong password")]
    with pytest.raises(UnusableDatabase):
        await opening.wait_for_database("postgresql://host/db")
    assert sleep.call_count == 1
