"""The audit's checks on the ledger. Each returns a sentence for every fault it finds."""

from collections.abc import Mapping

from blackjack.money import dollars
from bot.storage.database import Transaction


async def unbalanced_entries(transaction: Transaction) -> list[str]:
    entries = await transaction.run(
        "SELECT id FROM entries WHERE balance_cents + held_cents + house_cents <> 0"
    )
    # While a server's data is being deleted, a gift may outlast its other party.
    ((gifts,),) = await transaction.run(
        "SELECT COALESCE(SUM(house_cents), 0) FROM entries"
        " WHERE kind = 'gift' AND other_account_id IN (SELECT id FROM accounts)"
    )
    faults = [f"Entry {entry_id} does not balance." for (entry_id,) in entries]
    if gifts:
        faults.append(f"Gifts sent and received differ by {dollars(abs(int(gifts)))}.")
    return faults


async def wrong_balances(transaction: Transaction) -> list[str]:
    rows = await transaction.run(
        "SELECT id, balance_cents, held_cents, COALESCE(balance, 0), COALESCE(held, 0)"
        " FROM accounts LEFT JOIN (SELECT account_id, SUM(balance_cents) AS balance,"
        " SUM(held_cents) AS held FROM entries GROUP BY account_id) AS sums ON account_id = id"
        " WHERE balance_cents <> COALESCE(balance, 0) OR held_cents <> COALESCE(held, 0)"
    )
    return [
        f"Account {account_id} has {dollars(balance)} and {dollars(held)} held, but its entries"
        f" add up to {dollars(int(entered))} and {dollars(int(entered_held))} held."
        for account_id, balance, held, entered, entered_held in rows
    ]


async def repeated_settlements(transaction: Transaction) -> list[str]:
    rows = await transaction.run(
        "SELECT round_id, account_id FROM entries WHERE kind = 'settlement'"
        " GROUP BY round_id, account_id HAVING COUNT(*) > 1"
    )
    return [f"Round {round_id} was settled twice for account {who}." for round_id, who in rows]


async def wrong_holds(transaction: Transaction, stakes_cents: Mapping[int, int]) -> list[str]:
    """Compare what each account has held with what it has on the tables."""
    rows = await transaction.run("SELECT id, held_cents FROM accounts WHERE held_cents <> 0")
    held = {row[0]: row[1] for row in rows}
    return [
        f"Account {account_id} has {dollars(held.get(account_id, 0))} held, but"
        f" {dollars(stakes_cents.get(account_id, 0))} on the tables."
        for account_id in sorted({*held, *stakes_cents})
        if held.get(account_id, 0) != stakes_cents.get(account_id, 0)
    ]


async def size(transaction: Transaction) -> tuple[int, int]:
    """How many accounts and entries there are."""
    ((accounts, entries),) = await transaction.run(
        "SELECT (SELECT COUNT(*) FROM accounts), (SELECT COUNT(*) FROM entries)"
    )
    return accounts, entries
