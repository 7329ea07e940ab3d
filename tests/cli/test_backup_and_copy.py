import asyncio
import stat
import time
from contextlib import aclosing

import pytest

from bot.app import Holecard
from bot.settings import Settings
from bot.storage.opening import open_database, open_existing
from bot.storage.upkeep import backups, copying
from tests.support.simulated.past import WIN, play
from tests.support.simulated.server import simulated_server
from tests.support.storage import contents, give, open_account, sql, tamper
from tests.support.stored import rows_of


async def test_play_goes_on_in_a_copy(holecard, database_url, target_url, monkeypatch):
    monkeypatch.setattr(copying, "ROWS_AT_A_TIME", 2)
    async with simulated_server(database_url) as server:
        ann = server.player("Zoë 🂡")
        await play(server, ann, WIN)
        server.stack("10 10 6 8 4")
        await ann.slash("bet")
        under_way = server.screen().round_id

        status, out, _ = await holecard("copy", target_url, DATABASE_URL=database_url)
        assert status == 0
        assert "entries: 4 of 4" in out
        assert "staked: $100" in out
        assert await rows_of(target_url) == await rows_of(database_url)

        async with aclosing(await open_database(target_url)) as copy:
            moved = Holecard(Settings(shard_count=1), copy, shuffler=server.stacker.shuffler)
            await server.env.restart_bot(moved)
            await ann.press("Hit")
            await ann.press("Stand")
            assert await server.balance(ann) == 700
            await ann.slash("leave")
            newcomer = server.player("Bo")
            await play(server, newcomer, WIN, WIN)
            assert server.screen().round_id == under_way + 2
            assert await server.balance(newcomer) == 700
            await server.restart()
    assert (await holecard("audit", DATABASE_URL=target_url)).status == 0


async def test_copy_refuses_a_target_that_has_data(holecard, database, database_url, target_url):
    await open_account(database)
    await (await open_database(target_url)).aclose()  # A first start is not data.
    assert (await holecard("copy", target_url, DATABASE_URL=database_url)).status == 0
    before = await contents(target_url)
    status, _, err = await holecard("copy", target_url, DATABASE_URL=database_url)
    assert status == 78
    assert "already has data" in err
    assert await contents(target_url) == before


async def test_copy_leaves_another_programs_empty_tables_alone(holecard, sqlite_url, postgres_url):
    await (await open_database(sqlite_url)).aclose()
    await tamper(postgres_url, "CREATE TABLE accounts (email TEXT)")
    status, _, err = await holecard("copy", postgres_url, DATABASE_URL=sqlite_url)
    assert (status, "another program" in err) == (78, True)
    assert await contents(postgres_url) == {"accounts": []}


async def test_copy_refuses_its_own_source_and_a_bare_path(holecard, database, database_url):
    for target, why in [(database_url, "being copied"), ("copy.db", "sqlite:///")]:
        status, _, err = await holecard("copy", target, DATABASE_URL=database_url)
        assert status == 78
        assert why in err


async def test_an_interrupted_copy_can_be_run_again(holecard, sqlite_url, target_url, monkeypatch):
    def interrupt(table, *_):
        if table == "entries":
            raise ZeroDivisionError

    async with aclosing(await open_database(sqlite_url)) as source:
        await open_account(source)
    with monkeypatch.context() as patch:
        patch.setattr("bot.cli.copy._show_progress", interrupt)
        with pytest.raises(ZeroDivisionError):
            await holecard("copy", target_url, DATABASE_URL=sqlite_url)
    assert (await holecard("copy", target_url, DATABASE_URL=sqlite_url)).status == 0
    assert await rows_of(target_url) == await rows_of(sqlite_url)


async def test_a_backup_taken_during_play_balances(holecard, database, database_url, monkeypatch):
    ann, bo = await open_account(database, 1), await open_account(database, 2)
    loop = asyncio.get_running_loop()

    def write_between_tables(*_):
        asyncio.run_coroutine_threadsafe(give(database, ann, bo, 1), loop).result(timeout=5)

    monkeypatch.setattr("bot.cli.copy._show_progress", write_between_tables)
    assert (await holecard("backup", "night.db", DATABASE_URL=database_url)).status == 0
    assert len((await rows_of("sqlite:///night.db"))["entries"]) == 2
    assert len((await rows_of(database_url))["entries"]) > 2


async def test_a_backup_is_one_private_file_that_reading_does_not_add_to(
    holecard, database, database_url, tmp_path
):
    await open_account(database)
    folder = tmp_path / "my backups #1?"
    folder.mkdir()
    file = folder / "night.db"
    assert f"Saved {file}" in (await holecard("backup", str(file), DATABASE_URL=database_url)).out
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    async with aclosing(await open_existing(f"sqlite:///{file}")):
        assert list(folder.iterdir()) == [file]


async def test_a_backup_never_overwrites_and_needs_its_folder(holecard, sqlite_url, tmp_path):
    await (await open_database(sqlite_url)).aclose()
    (tmp_path / "old.db").write_text("precious")
    for file, why in [("old.db", "already exists"), ("nowhere/new.db", "No such file")]:
        status, _, err = await holecard("backup", file, DATABASE_URL=sqlite_url)
        assert status == 78
        assert why in err
    assert (tmp_path / "old.db").read_text() == "precious"


async def test_faulty_books_are_still_backed_up_but_the_exit_status_says_so(holecard, sqlite_url):
    async with aclosing(await open_database(sqlite_url)) as database:
        await open_account(database)
        await sql(database, "UPDATE accounts SET balance_cents = 1")
    assert (await holecard("backup", "night.db", DATABASE_URL=sqlite_url)).status == 1
    assert await rows_of("sqlite:///night.db") == await rows_of(sqlite_url)


async def test_the_database_remembers_its_last_backup(holecard, database, database_url):
    assert await database.read(backups.last_backup_at) is None
    began = int(time.time())
    await holecard("backup", "night.db", DATABASE_URL=database_url)
    assert began <= await database.read(backups.last_backup_at) <= time.time()
    assert not await database.read(backups.is_restored)
