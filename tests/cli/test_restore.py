import re
import shlex
from contextlib import aclosing

import pytest

from bot.storage.opening import open_database, sqlite_path
from tests.support import ROOT
from tests.support.storage import contents, open_account, tamper
from tests.support.stored import VERSION_1, is_marked, rows_of


@pytest.fixture
async def backup(holecard, tmp_path):
    """monday.db, which has one account."""
    url = f"sqlite:///{tmp_path}/source.db"
    async with aclosing(await open_database(url)) as database:
        await open_account(database)
    await holecard("backup", "monday.db", DATABASE_URL=url)
    return tmp_path / "monday.db"


async def test_restoring_works_as_the_guide_says(holecard, tmp_path):
    guide = (ROOT / "docs" / "backups.md").read_text(encoding="utf-8")
    back_up, restore = re.findall(r"^ *holecard (\w+ monday.db)$", guide, re.MULTILINE)
    live_url = "sqlite:///data/holecard.db"
    async with aclosing(await open_database(live_url)) as database:
        await open_account(database, 1)
        await holecard(*shlex.split(back_up))
        saved, saved_bytes = await rows_of(live_url), (tmp_path / "monday.db").read_bytes()
        await open_account(database, 2)
    replaced = await rows_of(live_url)

    assert (await holecard(*shlex.split(restore))).status == 0
    assert await rows_of(live_url) == saved
    assert await is_marked(live_url)
    assert (tmp_path / "monday.db").read_bytes() == saved_bytes
    async with aclosing(await open_database(live_url)) as database:
        assert await open_account(database, 3) == 2

    (old,) = (tmp_path / "data").glob("holecard.before-restore-*.db")
    assert (await holecard("restore", str(old))).status == 0
    assert await rows_of(live_url) == replaced


async def test_a_version_1_backup_is_restored_and_marked(holecard, database_url, tmp_path):
    (tmp_path / "old.db").write_bytes(VERSION_1.read_bytes())
    status, out, _ = await holecard("restore", "old.db", DATABASE_URL=database_url)
    assert (status, "The audit is clean" in out) == (0, True)
    assert await is_marked(database_url)
    assert (tmp_path / "old.db").read_bytes() == VERSION_1.read_bytes()


async def test_a_copy_keeps_the_mark_but_sets_none(holecard, backup, database_url):
    await holecard("copy", database_url, DATABASE_URL=f"sqlite:///{backup}")
    assert await is_marked(database_url)
    await holecard("copy", "sqlite:///moved.db", DATABASE_URL="sqlite:///source.db")
    assert not await is_marked("sqlite:///moved.db")


async def test_in_place_marks_a_database_but_creates_none(holecard, database_url):
    assert (await holecard("restore", "--in-place", DATABASE_URL=database_url)).status == 78
    assert await contents(database_url) == {}
    await (await open_database(database_url)).aclose()
    assert (await holecard("restore", "--in-place", DATABASE_URL=database_url)).status == 0
    assert await is_marked(database_url)


async def test_a_database_in_use_is_not_replaced(holecard, backup, database, database_url):
    await open_account(database, 7)
    before = await rows_of(database_url)
    status, _, err = await holecard("restore", backup.name, DATABASE_URL=database_url)
    assert status == 78
    assert ("stop the bot" if sqlite_path(database_url) else "already has data") in err
    assert await rows_of(database_url) == before


async def test_a_damaged_database_is_replaced_and_kept(holecard, backup, sqlite_url, tmp_path):
    sqlite_path(sqlite_url).write_bytes(b"rubble" * 1000)
    assert (await holecard("restore", backup.name, DATABASE_URL=sqlite_url)).status == 0
    assert await rows_of(sqlite_url) == await rows_of(f"sqlite:///{backup}")
    assert [one.read_bytes() for one in tmp_path.glob("*before-restore*")] == [b"rubble" * 1000]


async def test_what_cannot_be_restored_changes_nothing(holecard, backup, sqlite_url, tmp_path):
    await (await open_database(sqlite_url)).aclose()
    (tmp_path / "cut.db").write_bytes(backup.read_bytes()[:9000])
    await tamper(f"sqlite:///{backup}", "INSERT INTO migrations VALUES (99)")
    before = await contents(sqlite_url)
    for file, why in {
        "nothing.db": "no Holecard backup",
        "cut.db": "choose another backup",
        "monday.db": "newer Holecard",
        "holecard.db": "--in-place",
        ".": "cannot be opened",
    }.items():
        status, _, err = await holecard("restore", file, DATABASE_URL=sqlite_url)
        assert (status, why in err) == (78, True), err
    assert await contents(sqlite_url) == before


async def test_another_programs_file_is_not_replaced(holecard, backup, sqlite_url):
    await tamper(sqlite_url, "CREATE TABLE recipes (name TEXT)")
    before = await contents(sqlite_url)
    assert (
        "another program" in (await holecard("restore", "monday.db", DATABASE_URL=sqlite_url)).err
    )
    assert await contents(sqlite_url) == before
