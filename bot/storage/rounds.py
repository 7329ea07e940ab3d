"""The records of rounds."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from blackjack.record import RECORD_VERSION, is_newer
from bot.storage.database import NewerFormat, Row, Transaction, placeholders

_SELECT = (
    "SELECT id, guild_id, channel_id, record, accounts, settled_at, commitment_unseen FROM rounds"
)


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
    settled_at: int | None = None
    commitment_unseen: bool = False
    """It took its first bet before its commitment had been shown."""


def _stored(row: Row) -> StoredRound:
    round_id, guild_id, channel_id, record, accounts, settled_at, commitment_unseen = row
    seats = json.loads(accounts or "[]")
    return StoredRound(
        round_id,
        guild_id,
        channel_id,
        json.loads(record or "{}"),
        {seat: account_id for seat, account_id, _ in seats},
        {seat: balance_cents for seat, _, balance_cents in seats},
        settled_at,
        bool(commitment_unseen),
    )


async def number_next(transaction: Transaction, guild_id: int, channel_id: int) -> int:
    sql = "INSERT INTO rounds (guild_id, channel_id) VALUES ($1, $2) RETURNING id"
    ((round_id,),) = await transaction.run(sql, guild_id, channel_id)
    return int(round_id)


async def settle(transaction: Transaction, settled: StoredRound, *, graded: bool = True) -> None:
    seats = [(seat, one, settled.balances_cents[seat]) for seat, one in settled.accounts.items()]
    await transaction.run(
        "UPDATE rounds SET record = $2, accounts = $3, settled_at = $4, awaits_grading = $6,"
        " commitment_unseen = $5 WHERE id = $1",
        settled.id,
        json.dumps(settled.record, separators=(",", ":"), ensure_ascii=False),
        json.dumps(seats),
        settled.settled_at,
        int(settled.commitment_unseen),
        int(graded),
    )


async def discard(transaction: Transaction, round_id: int) -> None:
    """Give up a number whose round will never be dealt."""
    await transaction.run("DELETE FROM rounds WHERE id = $1 AND record IS NULL", round_id)


async def count_settled(transaction: Transaction, since: int) -> int:
    ((count,),) = await transaction.run("SELECT COUNT(*) FROM rounds WHERE settled_at >= $1", since)
    return int(count)


async def find(transaction: Transaction, round_id: int) -> StoredRound | None:
    rows = await transaction.run(f"{_SELECT} WHERE id = $1", round_id)
    stored = _stored(rows[0]) if rows else None
    if stored and is_newer(stored.record):
        raise NewerFormat(f"Round {round_id}", stored.record["version"], RECORD_VERSION)
    return stored


async def by_id(transaction: Transaction, ids: Collection[int]) -> list[StoredRound]:
    """Those that this release can read. The others are left for the one that wrote them."""
    if not ids:
        return []
    rows = await transaction.run(f"{_SELECT} WHERE id IN ({placeholders(len(ids))})", *ids)
    return [stored for stored in map(_stored, rows) if not is_newer(stored.record)]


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
