"""The records of rounds."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from bot.storage.database import Row, Transaction, placeholders

_SELECT = "SELECT id, guild_id, channel_id, record, accounts FROM rounds"


@dataclass(frozen=True, slots=True)
class StoredRound:
    id: int
    guild_id: int
    channel_id: int
    record: dict[str, Any]
    """Empty until the round is settled."""
    accounts: dict[int, int]
    """The account that played each seat."""
    balances_cents: dict[int, int]
    """What each seat could spend afterwards, as its showdown said."""


def _stored(row: Row) -> StoredRound:
    round_id, guild_id, channel_id, record, accounts = row
    seats = json.loads(accounts or "[]")
    return StoredRound(
        round_id,
        guild_id,
        channel_id,
        json.loads(record or "{}"),
        {seat: account_id for seat, account_id, _ in seats},
        {seat: balance_cents for seat, _, balance_cents in seats},
    )


async def number_next(transaction: Transaction, guild_id: int, channel_id: int) -> int:
    sql = "INSERT INTO rounds (guild_id, channel_id) VALUES ($1, $2) RETURNING id"
    ((round_id,),) = await transaction.run(sql, guild_id, channel_id)
    return int(round_id)


async def settle(transaction: Transaction, settled: StoredRound) -> None:
    seats = [(seat, one, settled.balances_cents[seat]) for seat, one in settled.accounts.items()]
    await transaction.run(
        "UPDATE rounds SET record = $2, accounts = $3, awaits_grading = 1 WHERE id = $1",
        settled.id,
        json.dumps(settled.record, separators=(",", ":"), ensure_ascii=False),
        json.dumps(seats),
    )


async def find(transaction: Transaction, round_id: int) -> StoredRound | None:
    rows = await transaction.run(f"{_SELECT} WHERE id = $1", round_id)
    return _stored(rows[0]) if rows else None


async def by_id(transaction: Transaction, ids: Collection[int]) -> list[StoredRound]:
    if not ids:
        return []
    rows = await transaction.run(f"{_SELECT} WHERE id IN ({placeholders(len(ids))})", *ids)
    return [_stored(row) for row in rows]


async def ungraded(transaction: Transaction) -> list[tuple[int, int]]:
    """The id and guild of every settled round whose decisions have not been graded."""
    rows = await transaction.run("SELECT id, guild_id FROM rounds WHERE awaits_grading = 1")
    return [(round_id, guild_id) for round_id, guild_id in rows]


async def claim_grading(transaction: Transaction, ids: Collection[int]) -> set[int]:
    """Mark rounds as graded, and return those that were not already."""
    rows = await transaction.run(
        "UPDATE rounds SET awaits_grading = 0"
        f" WHERE id IN ({placeholders(len(ids))}) AND awaits_grading = 1 RETURNING id",
        *ids,
    )
    return {round_id for (round_id,) in rows}
