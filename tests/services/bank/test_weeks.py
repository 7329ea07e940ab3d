"""/leaderboard period:week, and its champions."""

import asyncio
from contextlib import aclosing
from datetime import UTC, datetime
from functools import partial

import pytest

from bot.storage import weeks
from bot.storage.opening import open_writable
from bot.storage.upkeep import pruning
from bot.storage.upkeep.copying import copy_database
from tests.support.simulated.past import (
    DAY,
    LOSS,
    WIN,
    confirm,
    forget,
    open_accounts,
    play,
    ranked,
    said,
    skip,
    to_monday,
)
from tests.support.simulated.server import text_of
from tests.support.storage import GUILD, open_account, sql


async def visit(server, player, *rounds):
    await play(server, player, *rounds)
    await player.slash("leave")


async def board(player):
    return await player.slash("leaderboard", period="week")


def test_a_week_begins_on_monday_at_midnight_utc():
    monday = datetime(2026, 1, 5, tzinfo=UTC).timestamp()
    week = weeks.week_of(monday)
    assert [weeks.week_of(monday + late) - week for late in (-0.1, 7 * DAY - 1, 7 * DAY)] == [
        -1,
        0,
        1,
    ]
    assert weeks.ends_at(week - 1) == monday


async def test_each_week_starts_level_and_names_the_last_ones_champion(either):
    ann, bo = either.players(2)
    await visit(either, ann, WIN, WIN)
    await visit(either, bo, LOSS)
    await bo.slash("daily")
    first = await board(bo)
    assert ranked(first) == [("Ann", "+$200"), ("Bo", "−$100")]
    assert "#2" in text_of(first)
    assert "champion" not in text_of(first)

    posted = len(either.channel.history())
    await to_monday(either)
    assert len(either.channel.history()) == posted
    await visit(either, ann, LOSS)
    await visit(either, bo, WIN)
    second = await board(bo)
    assert ranked(second) == [("Bo", "+$100"), ("Ann", "−$100")]
    assert "champion: **Ann**, with +$200" in text_of(second)
    assert ranked(await bo.slash("leaderboard")) == [("Ann", "+$100"), ("Bo", "$0")]


async def test_weeks_are_won_once_each_even_if_nobody_looks(either):
    ann, bo = either.players(2)
    for winner, loser in [(ann, bo), (bo, ann), (ann, bo), (ann, bo)]:
        await visit(either, winner, WIN)
        await visit(either, loser, LOSS)
        await to_monday(either)
    await either.restart()
    assert ranked(await board(ann)) == []
    assert "3 weeks won" in await said(ann, "stats")
    assert "1 week won" in await said(bo, "stats")
    await to_monday(either)
    assert "champion" not in text_of(await board(ann))


async def test_the_champion_is_named_before_housekeeping_comes_round(server):
    ann = server.player("Ann")
    await visit(server, ann, WIN)
    await to_monday(server, -60)
    assert "week won" not in await said(ann, "stats")
    await skip(server, 61)
    assert "champion: **Ann**" in text_of(await board(ann))


@pytest.mark.both_databases
async def test_a_tie_goes_to_the_older_account_and_a_week_of_losses_to_nobody(server):
    ann, bo = server.players(2)
    await ann.slash("daily")
    await visit(server, bo, WIN)
    await visit(server, ann, WIN)
    await to_monday(server)
    assert "champion: **Ann**" in text_of(await board(bo))
    await visit(server, bo, LOSS)
    await to_monday(server)
    assert "champion" not in text_of(await board(bo))


@pytest.mark.parametrize("erased_by", ["forgetme", "bank reset"])
async def test_erasing_a_champion_takes_their_weeks_and_promotes_nobody(server, erased_by):
    ann, bo = server.players(2)
    await visit(server, ann, WIN, WIN)
    await visit(server, bo, WIN)
    await to_monday(server)
    await visit(server, ann, WIN)
    assert "champion: **Ann**" in text_of(await board(bo))
    if erased_by == "forgetme":
        await forget(ann)
    else:
        await confirm(server.admin(), "bank reset", "Yes, reset", player=ann)
    text = text_of(await board(bo))
    assert "Ann" not in text
    assert "champion" not in text
    await visit(server, ann, LOSS)
    assert ranked(await board(bo)) == [("Ann", "−$100")]
    assert "👑" not in await said(ann, "stats") + await said(bo, "stats")


async def test_weeks_outlast_pruning_and_are_in_a_copy(server, tmp_path):
    ann = server.player("Ann")
    await visit(server, ann, WIN, WIN)
    await to_monday(server)
    await visit(server, ann, LOSS)
    before = text_of(await board(ann))
    await server.database.write(partial(pruning.fold_entries, before=2**40, after_id=0))
    assert await sql(server.database, "SELECT kind FROM entries") == [("carried",)]
    assert text_of(await board(ann)) == before
    async with aclosing(await open_writable(f"sqlite:///{tmp_path}/copy.db")) as copy:
        await copy_database(server.database, copy, lambda *_: None)
        query = "SELECT weeks_won, even_net_cents + odd_net_cents FROM stats"
        assert await sql(copy, query) == [(1, 100_00)]


async def test_the_week_turns_its_own_pages(server):
    await open_accounts(server, 11)
    week = weeks.week_of(server.env.now().timestamp())
    column, net = weeks.columns_of(week)
    await sql(server.database, f"UPDATE stats SET {column} = {week}, {net} = account_id * 100")
    ann = server.player("Ann")
    assert ranked(await ann.press("Next", (await board(ann)).response)) == [("Guest 1", "+$1")]


@pytest.mark.parametrize("by", ["bankroll", "win_rate"])
async def test_some_boards_have_no_week(server, by):
    told = await server.player("Ann").slash("leaderboard", by=by, period="week")
    assert told.ephemeral
    assert "Only net winnings, skill and puzzles" in text_of(told)


async def test_two_processes_deciding_a_week_credit_it_once(database):
    await open_account(database)
    await sql(database, "UPDATE stats SET even_week = 2, even_net_cents = 1")
    decide = partial(weeks.decide, guild_id=GUILD, week=2)
    await asyncio.gather(database.write(decide), database.write(decide))
    assert await sql(database, "SELECT weeks_won FROM stats") == [(1,)]
