from functools import partial

import pytest

from bot.services.bank.audit import Audit, audit
from bot.storage import rounds, servers, tables
from bot.storage.ledger import Entry, Kind
from bot.storage.opening import sqlite_path
from tests.support.storage import GUILD, give, open_account, post, sql, table_row, tamper

ENTRY = "INSERT INTO entries VALUES (99, 2, '{}', {}, 0, {}, 0, 1, 1, 0)"


@pytest.fixture
async def books(database):
    """Account 1 has doubled a $10 bet. Account 2 has played round 1, and been given $1."""
    ann, bo = await open_account(database, 1), await open_account(database, 2)
    await give(database, ann, bo, 100)
    await database.write(lambda tx: rounds.number_next(tx, GUILD, 5))
    await post(
        database,
        Entry(bo, Kind.STAKE, -500, 500, round_id=1),
        Entry(bo, Kind.SETTLEMENT, 0, -500, round_id=1),
        Entry(ann, Kind.STAKE, -2000, 2000),
    )
    row = table_row(bets=[(ann, 1000)], moves=[{"seat": 1, "move": "double"}])
    await database.write(partial(tables.create, row=row))
    return database


async def test_sound_books_are_clean(books):
    assert await audit(books) == Audit(accounts=2, entries=7, staked_cents=2000, faults=[])


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        ("UPDATE accounts SET balance_cents = 1 WHERE id = 2", "Account 2 has $0.01"),
        ("DELETE FROM entries WHERE kind = 'settlement'", "add up to $496 and $5 held"),
        ("DELETE FROM entries WHERE account_id = 2", "add up to $0"),
        ("DELETE FROM tables", "Account 1 has $20 held, but $0 on the tables"),
        ("UPDATE tables SET state = REPLACE(state, 'double', 'hit')", "$20 held, but $10"),
        ("UPDATE tables SET state = '{'", "channel 5 cannot be read"),
        (ENTRY.format("settlement", 0, 0), "Round 1 was settled twice for account 2"),
        (ENTRY.format("gift", 300, -300), "Gifts sent and received differ by $3"),
    ],
)
async def test_the_audit_finds_a_planted_fault(books, fault, finding):
    await sql(books, fault)
    assert finding in "\n".join((await audit(books)).faults)


async def test_the_audit_finds_an_entry_that_got_past_the_constraint(books, database_url):
    unguard = (
        "PRAGMA ignore_check_constraints = ON"
        if sqlite_path(database_url)
        else "ALTER TABLE entries DROP CONSTRAINT entries_check"
    )
    await tamper(database_url, f"{unguard}; {ENTRY.format('grant', 0, 1)}")
    assert (await audit(books)).faults == ["Entry 99 does not balance."]


async def test_the_books_balance_after_every_piece_of_a_purge(books, monkeypatch):
    monkeypatch.setattr(servers, "ACCOUNTS_AT_A_TIME", 1)
    await give(books, 2, await open_account(books, 3), 50)
    await open_account(books, 1, guild_id=GUILD + 1)
    await books.write(lambda tx: servers.set_removed(tx, GUILD, 0))
    accounts_left = []
    while await books.write(lambda tx: servers.purge_some(tx, GUILD)):
        found = await audit(books)
        assert found.faults == []
        accounts_left.append(found.accounts)
    assert accounts_left == [3, 3, 2, 1]
    assert await books.read(servers.removal_times) == {GUILD + 1: None}


async def test_a_purge_spares_a_server_that_has_the_bot_back(books):
    before = await audit(books)
    assert not await books.write(lambda tx: servers.purge_some(tx, GUILD))
    assert await audit(books) == before
