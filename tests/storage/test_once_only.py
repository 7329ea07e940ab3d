"""Receipts and conditional writes: what keeps anything from being applied twice."""

import asyncio
from functools import partial

import pytest

from bot.storage import receipts, tables
from bot.storage.receipts import AlreadyApplied
from bot.storage.tables import Shown, StaleTable
from tests.support.storage import open_account, sql, table_row

ONE_HOUR_OF_IDS = 3_600_000 << 22


async def test_a_receipt_is_issued_once(database):
    issue = partial(receipts.issue, interaction_id=1)
    await database.write(issue)
    with pytest.raises(AlreadyApplied):
        await database.write(issue)


async def test_a_failed_write_does_not_use_up_its_receipt(database):
    async def fail(transaction):
        await receipts.issue(transaction, 1)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await database.write(fail)
    assert not await database.read(lambda tx: receipts.exists(tx, 1))


async def test_pruning_goes_in_pieces_and_keeps_the_last_day(database):
    recent = [(2 * ONE_HOUR_OF_IDS,), (25 * ONE_HOUR_OF_IDS,)]
    async with database.hold(write=True) as transaction:
        old = [(number,) for number in range(6000)]
        await transaction.run_many("INSERT INTO receipts VALUES ($1)", old + recent)
    assert [await database.write(receipts.prune) for _ in range(2)] == [True, False]
    assert await sql(database, "SELECT * FROM receipts ORDER BY 1") == recent


async def test_a_table_takes_only_its_very_next_version(database):
    await open_account(database)
    await database.write(partial(tables.create, row=table_row(1)))
    await database.write(partial(tables.save, row=table_row(2)))
    for write, version in [
        (tables.create, 1),
        (tables.save, 1),
        (tables.save, 2),
        (tables.save, 4),
    ]:
        with pytest.raises(StaleTable):
            await database.write(partial(write, row=table_row(version, bets=[(1, 100)])))
    assert await database.read(lambda tx: tables.load(tx, 5)) == (table_row(2), Shown())


async def test_a_table_is_not_saved_for_an_interaction_that_a_rival_is_refusing(database):
    async def save(interaction_id):
        try:
            await database.write(partial(tables.save, row=row, interaction_id=interaction_id))
        except StaleTable:
            return False
        return True

    async def refuse(interaction_id):
        try:
            await database.write(partial(receipts.issue, interaction_id=interaction_id))
        except AlreadyApplied:
            return False
        return True

    await open_account(database)
    await database.write(partial(tables.create, row=table_row(1)))
    row = table_row(2)
    for interaction_id in range(1, 41):
        refused, saved = await asyncio.gather(refuse(interaction_id), save(interaction_id))
        assert refused != saved
        row = table_row(row.version + saved)


async def test_an_older_showing_does_not_replace_a_newer_one(database):
    await open_account(database)
    await database.write(partial(tables.create, row=table_row(3)))
    for shown in (Shown(3, 1, 300), Shown(2, 1, 200)):
        revision, _ = await database.write(partial(tables.note_shown, channel_id=5, shown=shown))
        assert revision == 3
    assert (await database.read(lambda tx: tables.load(tx, 5)))[1] == Shown(3, 1, 300)
