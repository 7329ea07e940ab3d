"""The books balance after every piece of a prune."""

import asyncio
import random
from contextlib import aclosing
from functools import partial

from bot.services.bank.audit import audit
from bot.storage import history, ledger
from bot.storage.drivers.sqlite import SqliteDatabase
from bot.storage.drivers.sqlite_connection import connect
from bot.storage.ledger import Entry, Kind
from bot.storage.opening import open_database
from bot.storage.upkeep import pruning
from tests.support.storage import NOW, give, open_account, sql


async def movements(database, account_id):
    found = await database.read(lambda tx: history.movements(tx, account_id, limit=99))
    return [(one.kind, one.cents, one.worth_after_cents, one.made_at) for one in found]


async def post_at(database, now, *entry, **details):
    await database.write(lambda tx: ledger.post(tx, Entry(*entry, **details), now))


async def fold(database, before):
    after_id = 0
    while piece := await database.write(
        partial(pruning.fold_entries, before=before, after_id=after_id)
    ):
        assert (await audit(database)).faults == []
        after_id = piece.last_id


async def test_no_piece_parts_the_halves_of_a_gift(database, monkeypatch):
    monkeypatch.setattr(pruning, "ROWS_AT_A_TIME", 3)
    chance = random.Random(5)
    accounts = [await open_account(database, user_id) for user_id in range(1, 7)]
    for _ in range(15):
        await give(database, *chance.sample(accounts, 2), chance.randint(1, 99))
    before = await sql(database, "SELECT id, balance_cents FROM accounts ORDER BY id")
    await fold(database, NOW + 1)
    carried = "SELECT account_id, worth_after_cents FROM entries ORDER BY account_id"
    assert await sql(database, carried) == before


async def test_each_prune_adds_to_one_carried_entry_and_leaves_the_rest(database):
    ann = await open_account(database)
    for day in (1, 2, 3):
        await post_at(database, NOW + day, ann, Kind.STAKE, -100, 100, day)
        await post_at(database, NOW + day, ann, Kind.SETTLEMENT, 200, -100, day)
    newest = ("settlement", 100, 50_300, NOW + 3)

    await fold(database, NOW + 2)
    assert await movements(database, ann) == [
        newest,
        ("settlement", 100, 50_200, NOW + 2),
        ("carried", 50_100, 50_100, NOW + 1),
    ]
    await fold(database, NOW + 3)
    assert await movements(database, ann) == [newest, ("carried", 50_200, 50_200, NOW + 2)]


async def test_pruning_does_not_hide_a_fault(database):
    await open_account(database)
    await sql(database, "UPDATE accounts SET balance_cents = 1")
    faults = (await audit(database)).faults
    await database.write(partial(pruning.fold_entries, before=NOW + 1, after_id=0))
    assert (await audit(database)).faults == faults != []


async def add_entries(database, account_id, count, made_at):
    await sql(
        database,
        f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT {count})"
        " INSERT INTO entries (account_id, kind, balance_cents, held_cents, house_cents,"
        f" worth_after_cents, made_at) SELECT {account_id}, 'stake', 0, 0, 0, 0, {made_at}"
        " FROM numbers",
    )


async def test_a_piece_takes_no_more_steps_for_a_player_with_a_long_history(tmp_path):
    async def steps_to_fold_gifts(later_entries):
        path = tmp_path / f"{later_entries}.db"
        async with aclosing(await open_database(f"sqlite:///{path}")) as database:
            ann, bo = await open_account(database, 1), await open_account(database, 2)
            await asyncio.gather(*(give(database, ann, bo, 1) for _ in range(100)))
            await add_entries(database, ann, later_entries, NOW + 9)
        reader, writer = await connect(path, "rw", []), await connect(path, "rw", [])
        steps = []
        await writer.set_progress_handler(lambda: steps.append(1), 100)
        async with aclosing(SqliteDatabase(path, reader, writer)) as database:
            piece = await database.write(partial(pruning.fold_entries, before=NOW + 1, after_id=0))
        assert piece.removed == 202
        return len(steps)

    assert await steps_to_fold_gifts(40_000) < 1.1 * await steps_to_fold_gifts(400)
