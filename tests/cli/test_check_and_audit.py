import pytest

from bot.storage.upkeep import schema
from tests.support.storage import contents, open_account, sql, tamper

TOKEN = {"DISCORD_TOKEN": "not-a-token"}


async def test_check_passes_before_the_first_start_and_creates_nothing(holecard, tmp_path):
    status, out, _ = await holecard("check", **TOKEN)
    assert status == 0
    assert f"creates it at {tmp_path}/data/holecard.db" in out
    assert [line.split(":")[0] for line in out.splitlines()] == [
        "Settings",
        "Database",
        "Migrations",
        "Commands",
    ]
    assert list(tmp_path.iterdir()) == []


async def test_check_reports_all_bad_settings_together(holecard):
    status, _, err = await holecard("check", TURN_SECONDS="0", DATABASE_URL="mysql://x")
    assert status == 78
    assert all(name in err for name in ("DISCORD_TOKEN", "TURN_SECONDS", "DATABASE_URL"))


async def test_check_says_when_the_database_could_not_be_created(holecard, tmp_path):
    (tmp_path / "data").write_text("a file in the folder's place")
    status, _, err = await holecard("check", **TOKEN)
    assert status == 78
    assert "not a writable folder" in err


async def test_an_older_database_is_reported_but_not_migrated(
    holecard, database, database_url, monkeypatch
):
    monkeypatch.setattr(
        schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE more (n INTEGER);"]
    )
    checked = await holecard("check", DATABASE_URL=database_url, **TOKEN)
    assert checked.status == 0
    assert "next start: 1" in checked.out
    assert "start the bot" in (await holecard("audit", DATABASE_URL=database_url)).err
    assert await schema.read_version(database) == len(schema.MIGRATIONS) - 1


async def test_audit_exits_with_1_and_names_the_fault(holecard, database, database_url):
    await open_account(database)
    clean = await holecard("audit", DATABASE_URL=database_url)
    assert (clean.status, "clean" in clean.out) == (0, True)
    await sql(database, "UPDATE accounts SET balance_cents = 70000")
    status, out, _ = await holecard("audit", DATABASE_URL=database_url)
    assert status == 1
    assert "Account 1 has $700" in out


async def test_a_source_that_does_not_exist_is_refused_and_not_created(
    holecard, database_url, tmp_path
):
    for words in (["audit"], ["backup", "out.db"], ["copy", "sqlite:///out.db"]):
        status, _, err = await holecard(*words, DATABASE_URL=database_url)
        assert status == 78
        assert "no Holecard database" in err
    assert list(tmp_path.iterdir()) == []
    assert await contents(database_url) == {}


async def test_every_command_refuses_a_newer_database(holecard, database, database_url):
    await tamper(database_url, "INSERT INTO migrations VALUES (99)")
    for words in (["check"], ["audit"], ["backup", "out.db"], ["copy", "sqlite:///out.db"]):
        status, _, err = await holecard(*words, DATABASE_URL=database_url, **TOKEN)
        assert status == 78
        assert "upgrade Holecard" in err


@pytest.mark.parametrize("command", ["check", "audit"])
async def test_a_mistyped_postgres_name_is_reported_without_the_password(
    holecard, cluster, command
):
    url = f"postgresql://postgres:hunter2@127.0.0.1:{cluster.port}/mistyped"
    status, out, err = await holecard(command, DATABASE_URL=url, **TOKEN)
    assert status == 78
    assert '"mistyped" does not exist' in err
    assert "hunter2" not in out + err
