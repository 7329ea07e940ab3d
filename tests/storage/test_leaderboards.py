"""Ranking, against a plain sort, and the first week's figures."""

import random
import sqlite3
from contextlib import aclosing, closing
from functools import partial

from bot.services.bank.archive import Archive
from bot.services.caller import Caller, Person
from bot.services.clock import LoopClock
from bot.storage import leaderboards, weeks
from bot.storage.leaderboards import PAGE_SIZE, WEEKLY_BOARDS, Board
from bot.storage.opening import open_database, open_writable
from bot.storage.upkeep import schema
from tests.support.storage import GUILD, NOW, open_account, sql


async def test_every_page_is_right_for_every_asker(database):
    chance = random.Random(1)
    cents = {user_id: chance.randrange(12) for user_id in range(1, 48)}
    for user_id in cents:
        await open_account(database, user_id, cents[user_id])
    await open_account(database, 1, 5, guild_id=GUILD + 1)
    in_order = sorted(cents, key=lambda user_id: -cents[user_id])
    expected = [(place, one, cents[one]) for place, one in enumerate(in_order, 1)]

    for place, asker, _ in [*expected, (None, 99, 0)]:
        for page in range(1, 8):
            rank = partial(leaderboards.rank, board=Board.BANKROLL, guild_id=GUILD)
            ranking = await database.read(partial(rank, user_id=asker, page=page))
            shown = min(page, 5)
            found = [(one.rank, one.user_id, one.score) for one in ranking.standings]
            assert found == expected[(shown - 1) * PAGE_SIZE : shown * PAGE_SIZE]
            assert (ranking.page, ranking.has_more) == (shown, shown < 5)
            assert (ranking.own and ranking.own.rank) == place


def test_every_board_is_read_in_order_from_an_index_on_its_score():
    all_time = [leaderboards._QUERIES[board] for board in Board]
    weekly = [leaderboards._of_week(board, week) for board in WEEKLY_BOARDS for week in (2, 3)]
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(";".join(schema.MIGRATIONS))
        for query in (*all_time, *weekly):
            page = f"SELECT {query.key} {query.rows} ORDER BY {query.score} DESC, {query.key}"
            steps = [row[-1] for row in connection.execute(f"EXPLAIN QUERY PLAN {page}", {"1": 7})]
            assert steps[0].startswith("SEARCH"), page
            assert "TEMP B-TREE" not in str(steps), page


async def test_the_first_weeks_come_from_a_version_1_ledger(database_url):
    monday = weeks.ends_at(weeks.week_of(NOW) - 1)
    past = [
        (3, "settlement", 900, monday - 2 * weeks.WEEK_SECONDS),
        (1, "settlement", 700, monday - 2 * weeks.WEEK_SECONDS),
        (2, "settlement", 300, monday - weeks.WEEK_SECONDS),
        (1, "settlement", 200, monday - 1),
        (1, "settlement", 50, monday),
        (1, "daily", 500, monday),
        (1, "settlement", -20, NOW),
        (4, "settlement", 999, monday),
        (4, "reset", -999, NOW),
        (4, "settlement", -5, NOW),
    ]
    async with aclosing(await open_writable(database_url)) as database:
        async with database.hold(write=True) as transaction:
            await schema.migrate(transaction, up_to=1)
        await sql(database, f"INSERT INTO servers (guild_id) VALUES ({GUILD})")
        for one in (1, 2, 3, 4):
            await sql(database, f"INSERT INTO accounts (guild_id) VALUES ({GUILD})")
            await sql(database, f"INSERT INTO players VALUES ({one}, {one}, {GUILD}, 'P{one}')")
            await sql(database, f"INSERT INTO stats (account_id, guild_id) VALUES ({one}, {GUILD})")
        for number, (one, kind, cents, at) in enumerate(past):
            values = f"{number}, {one}, '{kind}', {cents}, 0, {-cents}, 0, NULL, NULL, {at}"
            await sql(database, f"INSERT INTO entries VALUES ({values})")

    async with aclosing(await open_database(database_url)) as database:
        archive = Archive(database, LoopClock(lambda: NOW))
        caller = Caller(interaction_id=1, person=Person(1, "P1"), guild_id=GUILD, channel_id=1)
        ranking = await archive.week_ranking(caller, 1)
        assert [(one.name, one.score) for one in ranking.standings] == [("P1", 30), ("P4", -5)]
        assert ranking.last_champion == weeks.Champion("P2", 300)
        won = [(await archive.career(GUILD, one)).stats.weeks_won for one in (1, 2, 3, 4)]
        assert won == [0, 1, 0, 0]
