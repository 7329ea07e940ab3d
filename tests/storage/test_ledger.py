import asyncio

import pytest

from bot.services.bank.audit import audit
from bot.storage import accounts, ledger
from bot.storage.database import StorageError
from bot.storage.ledger import Entry, InsufficientFunds, Kind
from tests.support.storage import GUILD, NOW, open_account, post, sql

MONEY = "SELECT balance_cents, held_cents FROM accounts ORDER BY id"


async def test_a_stake_is_held_then_settled_against_the_house(database):
    ann = await open_account(database)
    balances = await post(
        database,
        Entry(ann, Kind.STAKE, -10_000, 10_000),
        Entry(ann, Kind.SETTLEMENT, 25_000, -10_000),
    )
    assert balances == [40_000, 65_000]
    legs = (
        "SELECT balance_cents, held_cents, house_cents, worth_after_cents FROM entries ORDER BY id"
    )
    assert await sql(database, legs) == [
        (50_000, 0, -50_000, 50_000),
        (-10_000, 10_000, 0, 50_000),
        (25_000, -10_000, -15_000, 65_000),
    ]


async def test_a_balance_can_reach_zero_but_not_pass_it(database):
    ann = await open_account(database)
    with pytest.raises(InsufficientFunds):
        await post(database, Entry(ann, Kind.TAKE, -50_001))
    assert await post(database, Entry(ann, Kind.TAKE, -50_000)) == [0]


async def test_a_stake_cannot_be_released_twice(database):
    ann = await open_account(database)
    release = Entry(ann, Kind.STAKE, 100, -100)
    await post(database, Entry(ann, Kind.STAKE, -100, 100), release)
    with pytest.raises(StorageError):
        await post(database, release)
    assert await sql(database, MONEY) == [(50_000, 0)]


async def test_a_closed_account_takes_no_money(database):
    ann = await open_account(database)
    await database.write(lambda tx: accounts.close(tx, ann))
    with pytest.raises(InsufficientFunds):
        await post(database, Entry(ann, Kind.GRANT, 1))


async def test_amounts_and_ids_keep_all_64_bits(database):
    await open_account(database, user_id=2**63 - 1, cents=2**62 + 1)
    found = await database.read(lambda tx: accounts.find(tx, GUILD, 2**63 - 1))
    assert (found.user_id, found.balance_cents) == (2**63 - 1, 2**62 + 1)


async def test_the_database_itself_refuses_impossible_rows(database):
    await open_account(database)
    for statement in (
        "UPDATE accounts SET balance_cents = -1",
        "UPDATE accounts SET balance_cents = 'plenty'",
        "UPDATE entries SET house_cents = 0",
        "UPDATE entries SET account_id = 99",
    ):
        with pytest.raises(StorageError):
            await sql(database, statement)


async def test_a_reset_leaves_stakes_and_other_accounts_alone(database):
    ann, bo = await open_account(database, 1), await open_account(database, 2, cents=7)
    await open_account(database, 1, guild_id=GUILD + 1)
    await post(database, Entry(ann, Kind.STAKE, -100, 100))
    await database.write(lambda tx: ledger.reset(tx, [ann, bo], 900, bo, NOW))
    assert await sql(database, MONEY) == [(900, 100), (900, 0), (50_000, 0)]
    await post(database, Entry(ann, Kind.STAKE, 100, -100))
    assert (await audit(database)).faults == []


async def test_a_write_that_fails_midway_keeps_nothing(database):
    ann, bo = await open_account(database, 1), await open_account(database, 2)
    with pytest.raises(InsufficientFunds):
        await post(database, Entry(bo, Kind.GIFT, 60_000), Entry(ann, Kind.GIFT, -60_000))
    assert await sql(database, MONEY) == [(50_000, 0), (50_000, 0)]
    assert await sql(database, "SELECT COUNT(*) FROM entries") == [(2,)]


async def test_a_failing_write_does_not_spoil_those_that_share_its_commit(database):
    ann = await open_account(database, cents=0)

    async def crash(transaction):
        await ledger.post(transaction, Entry(ann, Kind.GRANT, 1000), NOW)
        raise ZeroDivisionError

    outcomes = await asyncio.gather(
        post(database, Entry(ann, Kind.GRANT, 1)),
        database.write(crash),
        post(database, Entry(ann, Kind.GRANT, 20)),
        post(database, Entry(ann, Kind.GRANT, 4000), Entry(ann, Kind.STAKE, 1, -1)),
        post(database, Entry(ann, Kind.GRANT, 300)),
        return_exceptions=True,
    )
    assert list(map(type, outcomes)) == [list, ZeroDivisionError, list, StorageError, list]
    assert await sql(database, MONEY) == [(321, 0)]
    assert (await audit(database)).faults == []


async def test_a_long_read_sees_one_snapshot_and_does_not_stop_writes(database):
    ann = await open_account(database)
    async with database.hold(write=False) as reading:
        before = await reading.run(MONEY)
        await post(database, Entry(ann, Kind.GRANT, 1))
        assert await reading.run(MONEY) == before
    assert await sql(database, MONEY) == [(50_001, 0)]


async def test_a_read_cannot_write(database):
    await open_account(database)
    with pytest.raises(StorageError):
        await database.read(lambda tx: tx.run("UPDATE accounts SET balance_cents = 1"))
