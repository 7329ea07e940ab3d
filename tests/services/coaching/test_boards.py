"""The skill boards, and the week's puzzles."""

from contextlib import aclosing
from functools import partial

import pytest

from bot.storage import leaderboards, servers, stats, weeks
from bot.storage.leaderboards import Board
from bot.storage.opening import open_database, open_writable
from bot.storage.upkeep import pruning, schema
from bot.storage.upkeep.copying import copy_database
from tests.support.simulated.drills import solve
from tests.support.simulated.past import (
    DAY,
    confirm,
    everything_stored,
    forget,
    open_accounts,
    ranked,
    said,
    skip,
    to_monday,
)
from tests.support.storage import GUILD, open_account, sql

WEEK = 3_000


async def grade(database, account_id, decisions, lost_bets=0, week=WEEK):
    losses = [(lost_bets, 0), *[(0, 0)] * (decisions - 1)]
    await database.write(lambda tx: stats.add_grades(tx, account_id, losses, week))


async def rows_of(database, board, week=None, guild_id=GUILD):
    rank = partial(leaderboards.rank_week, week=week) if week else leaderboards.rank
    ranking = await database.read(partial(rank, board=board, guild_id=guild_id, user_id=1, page=1))
    assert ranking.own in [*ranking.standings, None]
    return [(one.user_id, one.score, one.out_of) for one in ranking.standings]


async def puzzle_board(player):
    return ranked(await player.slash("leaderboard", by="puzzle"))


async def test_a_long_good_record_beats_a_short_perfect_one_but_a_long_bad_one_does_not(database):
    for user_id, record in enumerate([(20, 0), (2_000, 4), (2_000, 120), (19, 0), (500, 0)], 1):
        await grade(database, await open_account(database, user_id), *record)
    expected = [(5, -2_000, 500), (2, -2_500, 2_000), (1, -50_000, 20), (3, -60_500, 2_000)]
    assert await rows_of(database, Board.SKILL) == expected
    assert await rows_of(database, Board.SKILL, WEEK) == expected


async def test_a_weeks_skill_starts_afresh_and_a_late_grade_stays_out_of_the_next(database):
    account_id = await open_account(database)
    await grade(database, account_id, 30, 5)
    assert await rows_of(database, Board.SKILL, WEEK + 1) == []
    await grade(database, account_id, 15, 0.5, WEEK + 1)
    await grade(database, account_id, 45, 2.5)
    assert await rows_of(database, Board.SKILL, WEEK + 1) == []
    await grade(database, account_id, 10, 1, WEEK + 1)
    assert await rows_of(database, Board.SKILL, WEEK + 1) == [(1, -100_000, 25)]
    assert await rows_of(database, Board.SKILL) == [(1, -100_000, 100)]


async def test_version_2s_decisions_are_ranked_cautiously(database_url):
    async with aclosing(await open_writable(database_url)) as database:
        async with database.hold(write=True) as transaction:
            await schema.migrate(transaction, up_to=6)
        await sql(database, f"INSERT INTO servers (guild_id) VALUES ({GUILD})")
        for one, record in (1, "20, 0"), (2, "2000, 4000000"):
            await sql(database, f"INSERT INTO accounts (guild_id) VALUES ({GUILD})")
            await sql(database, f"INSERT INTO players VALUES ({one}, {one}, {GUILD}, 'P{one}')")
            columns = "account_id, guild_id, decisions, mistakes_microbets"
            await sql(database, f"INSERT INTO stats ({columns}) VALUES ({one}, {GUILD}, {record})")
    async with aclosing(await open_database(database_url)) as database:
        assert await rows_of(database, Board.SKILL) == [(2, -2_500, 2_000), (1, -50_000, 20)]
        assert await rows_of(database, Board.SKILL, WEEK) == []
        assert await rows_of(database, Board.PUZZLE) == []


async def test_a_puzzle_updates_only_the_servers_that_list_the_player_that_week(database):
    guilds = GUILD, GUILD + 1, GUILD + 2
    for guild_id in guilds:
        await open_account(database, guild_id=guild_id)
    for guild_id, week, scores in zip(guilds, (1, 2, 2), ([5], [4], [4, 3]), strict=True):
        note = partial(stats.set_puzzles, user_id=1, guild_id=guild_id, week=week, scores=scores)
        await database.write(note)
    boards = [await rows_of(database, Board.PUZZLE, 2, guild_id) for guild_id in guilds]
    assert boards == [[], [(1, 7, 2)], [(1, 7, 2)]]
    assert await rows_of(database, Board.PUZZLE) == [(1, 5, 1)]


@pytest.mark.slow
@pytest.mark.both_databases
async def test_one_puzzle_here_lists_a_player_with_all_of_the_weeks(server):
    ann, bo, cy = server.players(3)
    await to_monday(server)
    assert "/leaderboard" in await said(bo, "puzzle")
    assert "/leaderboard" not in await said(ann.in_private(), "puzzle")
    await solve(ann.in_private(), "+++--")
    await solve(bo, "++++-")
    await solve(cy, "++++")
    await ann.slash("puzzle")
    assert await puzzle_board(ann) == [("Bo", "4 right in 1 puzzle")]
    assert "Finish a /puzzle in this server" in await said(ann, "leaderboard", by="puzzle")
    await skip(server, DAY)
    await solve(ann, "++---")
    assert await puzzle_board(bo) == [
        ("Ann", "5 right in 2 puzzles"),
        ("Bo", "4 right in 1 puzzle"),
    ]
    await solve(bo.in_private(), "++---")
    assert (await puzzle_board(bo))[0] == ("Bo", "6 right in 2 puzzles")
    assert ranked(await bo.slash("leaderboard", by="bankroll")) == []


@pytest.mark.slow
async def test_last_weeks_puzzles_do_not_count_even_if_finished_on_monday(server):
    ann, bo = server.players(2)
    await to_monday(server, -120)
    await solve(bo)
    sundays = await solve(ann, "++++")
    await skip(server, 121)
    await sundays.answer("+")
    assert "5 of 5" in sundays.text
    assert await puzzle_board(ann) == []
    await solve(ann, "+----")
    assert await puzzle_board(ann) == [("Ann", "1 right in 1 puzzle")]


@pytest.mark.slow
@pytest.mark.parametrize("erased_by", ["forgetme", "reset of one", "reset of all", "purge"])
async def test_both_boards_are_erased_with_a_player(server, erased_by):
    ann, bo = server.players(2)
    await bo.slash("daily")
    await grade(server.database, 1, 20, week=weeks.week_of(server.env.now().timestamp()))
    for player in ann, bo:
        await solve(player)
    assert len(await puzzle_board(ann)) == 2
    assert ranked(await ann.slash("leaderboard", by="skill", period="week"))
    if erased_by == "purge":
        await server.database.write(lambda tx: servers.set_removed(tx, server.guild.id, 0))
        while await server.database.write(lambda tx: servers.purge_some(tx, server.guild.id)):
            pass
        assert "Ann" not in str(await everything_stored(server))
    elif erased_by == "reset of all":
        await confirm(server.admin(), "bank reset", "Yes, reset everyone")
    for player in ann, bo:
        if erased_by == "forgetme":
            await forget(player)
        elif erased_by == "reset of one":
            await confirm(server.admin(), "bank reset", "Yes, reset", player=player)
    assert await puzzle_board(ann) == []
    assert ranked(await ann.slash("leaderboard", by="skill", period="week")) == []


async def test_both_boards_outlast_pruning_and_are_in_a_copy(database, tmp_path):
    await grade(database, await open_account(database), 20)
    await database.write(lambda tx: stats.set_puzzles(tx, 1, GUILD, WEEK, [4]))
    await database.write(partial(pruning.fold_entries, before=2**40, after_id=0))
    async with aclosing(await open_writable(f"sqlite:///{tmp_path}/copy.db")) as copy:
        await copy_database(database, copy, lambda *_: None)
        assert await rows_of(copy, Board.SKILL, WEEK) == [(1, -50_000, 20)]
        assert await rows_of(copy, Board.PUZZLE, WEEK) == [(1, 4, 1)]


async def test_each_board_turns_its_own_pages(server):
    await open_accounts(server, 11)
    week = weeks.week_of(server.env.now().timestamp())
    await sql(
        server.database,
        f"UPDATE stats SET skill_week = {week}, week_decisions = account_id * 100,"
        f" puzzle_week = {week}, week_puzzles = 3, week_right_answers = account_id",
    )
    ann = server.player("Ann")
    for by, last in ("skill", "1.00% in 100 decisions"), ("puzzle", "1 right in 3 puzzles"):
        first = await ann.slash("leaderboard", by=by, period="week")
        assert ranked(await ann.press("Next", first.response)) == [("Guest 1", last)]
