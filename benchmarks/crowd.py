"""A crowded server, written straight into the database.

Every player qualifies for every board, which is the hardest case for ranking. The totals are
spread by arithmetic rather than played for, so these books would not pass an audit.
"""

import time

import asyncpg

from bot.storage import weeks
from bot.storage.drivers.postgres import PostgresDatabase

GUILD_ID = 1 << 22
FIRST_USER_ID = 10**18
REGULAR = 1
"""The account that played a tenth of all rounds. It is also last on every board."""
RECORD_BYTES = 600

_NUMBERS = (
    "WITH RECURSIVE numbers(n) AS"
    " (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < {})"
)


def user_id(account_id):
    return FIRST_USER_ID + account_id


async def fill(database, players, rounds):
    each_player, each_round = _NUMBERS.format(players), _NUMBERS.format(2 * rounds)
    luck = f"(CASE WHEN n = {REGULAR} THEN 0 ELSE 1 + n * 7919 % 1000 END)"
    # Two entries a round: the stake (odd n), then the settlement.
    round_id, settled = "((n + 1) / 2)", "(1 - n % 2)"
    anyone = f"1 + ({round_id} - {round_id} / 10) * 7919 % {players}"
    player = f"CASE WHEN {round_id} % 10 = 0 THEN {REGULAR} ELSE {anyone} END"
    returned = f"({settled} * ({round_id} % 3) * 10000)"
    this_week = weeks.week_of(time.time())
    week_columns = ", ".join((*weeks.columns_of(this_week), *weeks.columns_of(this_week - 1)))
    statements = [
        f"INSERT INTO servers (guild_id) VALUES ({GUILD_ID})",
        f"{each_player} INSERT INTO accounts (id, guild_id, balance_cents)"
        f" SELECT n, {GUILD_ID}, {luck} * 1000 FROM numbers",
        f"{each_player} INSERT INTO players"
        f" SELECT n, {FIRST_USER_ID} + n, {GUILD_ID}, 'Player ' || n FROM numbers",
        f"{each_player} INSERT INTO stats (account_id, guild_id, hands, wins, losses, net_cents,"
        " decisions, best_decisions, mistakes_microbets, skill_week, week_decisions,"
        " week_mistakes_microbets, puzzle_week, week_puzzles, week_right_answers,"
        f" {week_columns})"
        f" SELECT n, {GUILD_ID}, 2000, {luck}, 2000 - {luck}, ({luck} - 500) * 1000,"
        f" 3000, 2500, (1001 - {luck}) * 90000, {this_week}, 300, (1001 - {luck}) * 9000,"
        f" {this_week}, 7, ({luck} + 29) / 30,"
        f" {this_week}, ({luck} - 500) * 100, {this_week - 1}, {luck} * 100 FROM numbers",
        f"{_NUMBERS.format(rounds)} INSERT INTO rounds (id, guild_id, channel_id, record, accounts)"
        f" SELECT n, {GUILD_ID}, n % 50, '{'x' * RECORD_BYTES}', '[]' FROM numbers",
        f"{each_round} INSERT INTO entries SELECT n, {player},"
        " CASE WHEN n % 2 = 1 THEN 'stake' ELSE 'settlement' END,"
        f" {returned} - n % 2 * 10000, 10000 - {settled} * 20000, {settled} * 10000 - {returned},"
        f" 50000 + n * 7919 % 97 * 1000, {round_id}, NULL, 1700000000 + n FROM numbers",
    ]
    async with database.hold(write=True) as transaction:
        for statement in statements:
            await transaction.run(statement)
        for table in ("accounts", "rounds", "entries"):
            await transaction.resume_numbering(table)
    await database.scrub()


async def settle_down(database, url):
    """Do now what PostgreSQL's autovacuum would have done while a real server grew."""
    if isinstance(database, PostgresDatabase):
        connection = await asyncpg.connect(url)
        await connection.execute("VACUUM ANALYZE")
        await connection.close()
