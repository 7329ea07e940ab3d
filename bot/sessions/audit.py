"""Checking the books against themselves and against the tables."""

from collections import Counter
from dataclasses import dataclass

from bot.sessions.table.store import stakes_cents
from bot.storage import books, tables
from bot.storage.database import Database


@dataclass(frozen=True, slots=True)
class Audit:
    accounts: int
    entries: int
    staked_cents: int
    faults: list[str]


async def audit(database: Database) -> Audit:
    """One snapshot is examined, so this is safe while the bot runs."""
    async with database.hold(write=False) as transaction:
        stakes: Counter[int] = Counter()
        faults = []
        for row in await tables.open_tables(transaction):
            try:
                stakes.update(stakes_cents(row))
            except (ValueError, LookupError, TypeError):
                faults.append(f"The table in channel {row.channel_id} cannot be read.")
        faults += [
            *await books.unbalanced_entries(transaction),
            *await books.wrong_balances(transaction),
            *await books.repeated_settlements(transaction),
            *await books.wrong_holds(transaction, stakes),
        ]
        return Audit(*await books.size(transaction), stakes.total(), faults)
