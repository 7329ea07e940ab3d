"""Checking the books against themselves and against the tables and duels."""

from dataclasses import dataclass

from bot.storage import duels, table_state, tables
from bot.storage.database import Database
from bot.storage.table_state import stakes_cents
from bot.storage.upkeep import audit as checks


@dataclass(frozen=True, slots=True)
class Audit:
    accounts: int
    entries: int
    staked_cents: int
    """Money only, though chips are checked too."""
    faults: list[str]


async def audit(database: Database) -> Audit:
    """One snapshot is examined, so this is safe while the bot runs."""
    async with database.hold(write=False) as transaction:
        stakes = await duels.stakes_cents(transaction)
        chips_cents, faults = 0, []
        for row in await tables.open_tables(transaction):
            try:
                stakes.update(on_table := stakes_cents(row))
                chips_cents += on_table.total() if table_state.read(row).get("chips") else 0
            except (ValueError, LookupError, TypeError):
                faults.append(f"The table in channel {row.channel_id} cannot be read.")
        faults += [
            *await checks.unbalanced_entries(transaction),
            *await checks.wrong_balances(transaction),
            *await checks.repeated_settlements(transaction),
            *await checks.wrong_holds(transaction, stakes),
        ]
        return Audit(*await checks.size(transaction), stakes.total() - chips_cents, faults)
