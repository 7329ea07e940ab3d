"""`holecard check` fails for whatever would stop a start, with the start's own words."""

import os
import socket
import sqlite3
from contextlib import aclosing
from urllib.parse import quote

import pytest

from bot.hosting.monitoring import serve_monitoring
from bot.storage.database import StorageError, UnusableDatabase
from bot.storage.opening import open_database, open_writable
from bot.storage.upkeep import schema
from tests.support import postgres
from tests.support.storage import open_account, tamper

TOKEN = {"DISCORD_TOKEN": "not-a-token"}


@pytest.fixture
async def guarded_url(postgres_url):
    """As a user with every right to the database, and so none to its schema."""
    await tamper(
        postgres_url,
        f"DO $$ BEGIN CREATE USER guarded PASSWORD '{postgres.PASSWORD}';"
        " EXCEPTION WHEN duplicate_object THEN NULL; END $$;"
        f" GRANT ALL ON DATABASE {postgres_url.rpartition('/')[2]} TO guarded;"
        " REVOKE CREATE ON SCHEMA public FROM PUBLIC",
    )
    return postgres_url.replace("postgres@", f"guarded:{quote(postgres.PASSWORD, safe='')}@")


async def follow_the_advice(holecard, url, owners_url):
    """Run what each refusal names until the bot can write. Returns how each statement began."""
    advice = []
    while (checked := await holecard("check", DATABASE_URL=url, **TOKEN)).status:
        assert checked.status == 78
        assert len(advice) < 4
        with pytest.raises(UnusableDatabase) as start:
            await open_database(url)
        assert str(start.value) == checked.err.strip()
        advice.append(checked.err.partition("run: ")[2].strip())
        await tamper(owners_url, advice[-1])
    async with aclosing(await open_database(url)) as database:
        await open_account(database)
    return advice


async def test_a_user_who_may_not_create_tables(holecard, guarded_url, postgres_url):
    advice = await follow_the_advice(holecard, guarded_url, postgres_url)
    assert advice == ["GRANT CREATE ON SCHEMA public TO guarded;"]


async def test_a_schema_that_is_not_there(holecard, guarded_url, postgres_url):
    advice = await follow_the_advice(holecard, f"{guarded_url}?search_path=cards", postgres_url)
    assert advice == ["CREATE SCHEMA cards AUTHORIZATION guarded;"]


async def test_tables_that_another_user_made(holecard, guarded_url, postgres_url):
    await (await open_database(postgres_url)).aclose()
    advice = await follow_the_advice(holecard, guarded_url, postgres_url)
    assert advice == ["GRANT ALL ON ALL TABLES IN SCHEMA public TO guarded;"]


async def test_another_users_tables_that_need_migrating(holecard, guarded_url, postgres_url):
    async with aclosing(await open_writable(postgres_url)) as old, old.hold(write=True) as held:
        await schema.migrate(held, up_to=1)
    advice = await follow_the_advice(holecard, guarded_url, postgres_url)
    assert [" ".join(one.split()[:2]) for one in advice] == [
        "GRANT ALL",
        "ALTER TABLE",
        "GRANT CREATE",
    ]


async def test_a_server_that_takes_no_writes_is_worth_trying_again(holecard, postgres_url):
    url = f"{postgres_url}?options=-cdefault_transaction_read_only=on"
    status, _, err = await holecard("check", DATABASE_URL=url, **TOKEN)
    assert (status, "read only" in err) == (75, True)
    with pytest.raises(StorageError, match="read only"):
        await open_database(url)


async def test_a_start_gives_up_on_postgresql_once_its_tries_run_out(holecard, monkeypatch):
    monkeypatch.setattr("bot.storage.opening.RETRY_SECONDS", (0, 0))
    monkeypatch.setattr("bot.cli.run.exit_on_signal", lambda: None)
    monkeypatch.setattr("bot.cli.run.start_logging", lambda _: None)
    url = f"postgresql://ann@127.0.0.1:{postgres.free_port()}/db"
    status, _, err = await holecard("run", DATABASE_URL=url, **TOKEN)
    assert (status, "cannot be reached" in err) == (75, True)


async def test_a_file_that_may_not_be_written(holecard, sqlite_url, monkeypatch):
    await (await open_database(sqlite_url)).aclose()
    monkeypatch.setattr(os, "access", lambda path, _: not str(path).endswith(".db"))  # Root may.
    status, _, err = await holecard("check", DATABASE_URL=sqlite_url, **TOKEN)
    assert (status, "not writable" in err) == (78, True)


@pytest.mark.parametrize("words", ["check", "prune --older-than=1", "restore night.db"])
async def test_a_database_on_a_read_only_mount(holecard, sqlite_url, monkeypatch, words):
    await (await open_database(sqlite_url)).aclose()
    await holecard("backup", "night.db", DATABASE_URL=sqlite_url)
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
    status, _, err = await holecard(*words.split(), DATABASE_URL=sqlite_url, **TOKEN)
    assert (status, "holecard.db is read-only" in err) == (78, True)


async def test_an_old_sqlite_stops_only_those_who_use_it(
    holecard, sqlite_url, postgres_url, monkeypatch
):
    await (await open_database(sqlite_url)).aclose()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    for command in ("check", "audit"):
        status, _, err = await holecard(command, DATABASE_URL=sqlite_url, **TOKEN)
        assert status == 78
        assert "needs 3.37" in err
        assert "upgrade the system" in err
    assert (await holecard("check", DATABASE_URL=postgres_url, **TOKEN)).status == 0


async def test_a_python_without_certificates(holecard):
    status, _, err = await holecard("check", SSL_CERT_FILE="none", SSL_CERT_DIR="none", **TOKEN)
    assert (status, "Install Certificates.command" in err) == (78, True)


async def test_a_metrics_port_that_is_taken_unless_by_the_running_bot(holecard):
    port = postgres.free_port()
    async with serve_monitoring("127.0.0.1", port, None):
        assert (await holecard("check", METRICS_PORT=str(port), **TOKEN)).status == 0
    with socket.create_server(("127.0.0.1", port)):
        status, _, err = await holecard("check", METRICS_PORT=str(port), **TOKEN)
    assert (status, "METRICS_PORT" in err) == (78, True)


async def test_warnings_are_shown_and_do_not_fail_it(holecard):
    url = "sqlite:////holecard-test-never-created.db"
    status, _, err = await holecard("check", RENDER="true", DATABASE_URL=url, **TOKEN)
    assert "Warning: Every bankroll will be lost" in err
    assert status == (0 if os.access("/", os.W_OK) else 78)


async def test_copy_warns_of_its_targets_options(holecard, sqlite_url, postgres_url):
    await (await open_database(sqlite_url)).aclose()
    target = f"{postgres_url}?channel_binding=require"
    status, _, err = await holecard("copy", target, DATABASE_URL=sqlite_url)
    assert (status, "channel_binding" in err) == (0, True)
