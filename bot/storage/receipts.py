"""Receipts make each interaction apply at most once, however often it is delivered."""

from bot.storage.database import Transaction

# An id's high bits are Discord's clock in milliseconds. Nothing is delivered a day late.
_ONE_DAY_OF_IDS = 86_400_000 << 22
_PRUNED_AT_A_TIME = 5_000


class AlreadyApplied(Exception):
    """This interaction was handled before, here or by another process."""


async def issue(transaction: Transaction, interaction_id: int) -> None:
    sql = "INSERT INTO receipts VALUES ($1) ON CONFLICT DO NOTHING RETURNING 1"
    if not await transaction.run(sql, interaction_id):
        raise AlreadyApplied


async def add(transaction: Transaction, interaction_id: int) -> None:
    """For an interaction that this transaction has just found to have none."""
    await transaction.run("INSERT INTO receipts VALUES ($1)", interaction_id)


async def withdraw(transaction: Transaction, interaction_id: int) -> None:
    await transaction.run("DELETE FROM receipts WHERE interaction_id = $1", interaction_id)


async def exists(transaction: Transaction, interaction_id: int) -> bool:
    sql = "SELECT 1 FROM receipts WHERE interaction_id = $1"
    return bool(await transaction.run(sql, interaction_id))


async def prune(transaction: Transaction) -> bool:
    """Delete some old receipts, and say whether there may be more."""
    deleted = await transaction.run(
        "DELETE FROM receipts WHERE interaction_id IN (SELECT interaction_id FROM receipts"
        " WHERE interaction_id < (SELECT MAX(interaction_id) FROM receipts) - $1 LIMIT $2)"
        " RETURNING 1",
        _ONE_DAY_OF_IDS,
        _PRUNED_AT_A_TIME,
    )
    return len(deleted) == _PRUNED_AT_A_TIME
