"""What players see of `holecard prune`."""

from unittest import mock

import pytest

from bot.cli import main
from bot.storage import ledger
from bot.storage.database import StorageError
from bot.storage.upkeep import pruning
from tests.support.simulated.past import DAY, LOSS, WIN, forget, play, said
from tests.support.simulated.server import simulated_server
from tests.support.storage import NOW, open_account, sql


@pytest.fixture
def prune(holecard, monkeypatch):
    async def run(server, url, *, days_later, older_than=30):
        await server.env.bot.services.coaching.grade_missed()
        now = server.env.backend.clock.now().timestamp() + days_later * DAY
        with monkeypatch.context() as patch:
            patch.setattr("bot.cli.prune.now", lambda: now)
            return await holecard("prune", f"--older-than={older_than}", DATABASE_URL=url)

    return run


async def test_old_play_is_pruned_and_says_so_while_a_round_goes_on(prune, database_url):
    async with simulated_server(database_url) as server:
        ann, bo = server.players(2)
        await play(server, bo, LOSS)
        await bo.slash("leave")
        await play(server, ann, WIN, WIN)
        await ann.slash("give", player=bo, amount="50")
        server.stack(WIN)
        await ann.slash("bet")

        async def figures():
            asked = ("stats", "balance", "leaderboard")
            return [await said(player, command) for player in (ann, bo) for command in asked] + [
                await said(ann, "leaderboard", period="week")
            ]

        assert "Rounds dropped: 0" in (await prune(server, database_url, days_later=29)).out
        assert "pruned" not in await said(ann, "history")
        before = await figures()
        assert "Rounds dropped: 2" in (await prune(server, database_url, days_later=31)).out
        assert await figures() == before

        assert "round 1: my host has pruned" in await said(ann, "verify", round=1)
        assert "round 1: my host has pruned" in await said(bo, "review")
        assert "Secret" in await said(ann, "verify", round=3)
        assert "No round 99 was played" in await said(ann, "verify", round=99)
        await ann.press("Stand")
        latest, carried = (await said(ann, "history")).splitlines()[1:3]
        assert "Round 4, $100 staked → $750" in latest
        assert "pruned, and carried forward → $650" in carried


async def test_a_prune_that_fails_midway_can_be_run_again(prune, sqlite_url, monkeypatch):
    async def fail(*_):
        raise StorageError("disk I/O error")

    async with simulated_server(sqlite_url) as server:
        await play(server, server.player("Ann"), WIN, WIN)
        with monkeypatch.context() as patch:
            patch.setattr(pruning, "_fold", fail)
            assert (await prune(server, sqlite_url, days_later=31)).status == 75
        assert (await prune(server, sqlite_url, days_later=31)).status == 0
        assert await sql(server.database, "SELECT house_cents FROM entries") == [(-70_000,)]


async def test_a_prune_visits_only_what_is_old(holecard, database, database_url, monkeypatch):
    async def pieces_taken(days_later):
        monkeypatch.setattr("bot.cli.prune.now", lambda: NOW + (30 + days_later) * DAY + 1)
        with mock.patch.object(pruning, "fold_entries", wraps=pruning.fold_entries) as fold:
            await holecard("prune", "--older-than=30", DATABASE_URL=database_url)
        return fold.call_count

    async def five_days(transaction):
        for day in sorted([*range(5)] * 4):
            await ledger.post(transaction, ledger.Entry(ann, ledger.Kind.GRANT, 1), NOW + day * DAY)

    monkeypatch.setattr(pruning, "ROWS_AT_A_TIME", 2)
    ann = await open_account(database)
    await database.write(five_days)
    assert [await pieces_taken(days) for days in (-1, 0, 0, 1)] == [0, 3, 0, 2]
    assert await sql(database, "SELECT COUNT(*), SUM(balance_cents) FROM entries") == [(13, 50_020)]


async def test_forgetting_still_finds_a_direct_message_channel(prune, sqlite_url):
    async with simulated_server(sqlite_url) as server:
        ann = server.player("Ann").in_private()
        await play(server, ann, WIN, WIN)
        await prune(server, sqlite_url, days_later=31)
        await forget(ann)
        for table in ("tables", "rounds"):
            assert str(ann.channel.id) not in repr(
                await sql(server.database, f"SELECT * FROM {table}")
            )


@pytest.mark.parametrize(
    "days", ["0", "-3", "1.5", "30d", "", "9" * 5000], ids=lambda days: days[:4]
)
def test_days_must_be_a_whole_number(days, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["prune", f"--older-than={days}"])
    assert "whole number of days" in capsys.readouterr().err
