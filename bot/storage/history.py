"""Reading the ledger back: one player's movements, and a whole server's balances."""

from dataclasses import dataclass

from bot.storage.database import Transaction, placeholders
from bot.storage.ledger import Kind


@dataclass(frozen=True, slots=True)
class Movement:
    """Money won, lost, given or granted. Staking is none of those."""

    kind: Kind
    cents: int
    staked_cents: int
    worth_after_cents: int
    round_id: int | None
    other_name: str | None
    made_at: int


async def movements(
    transaction: Transaction, account_id: int, *, limit: int, skip: int = 0
) -> list[Movement]:
    """The account's movements, newest first."""
    rows = await transaction.run(
        "SELECT kind, -house_cents, -held_cents, worth_after_cents, round_id, name, made_at"
        " FROM entries LEFT JOIN players ON players.account_id = other_account_id"
        " WHERE entries.account_id = $1 AND kind <> 'stake' ORDER BY id DESC LIMIT $2 OFFSET $3",
        account_id,
        limit,
        skip,
    )
    return [Movement(Kind(row[0]), *row[1:]) for row in rows]


async def count_movements(transaction: Transaction, account_id: int) -> int:
    sql = "SELECT COUNT(*) FROM entries WHERE account_id = $1 AND kind <> 'stake'"
    ((count,),) = await transaction.run(sql, account_id)
    return int(count)


@dataclass(frozen=True, slots=True)
class Dealings:
    """All that one player has given to another and received from them, duels' stakes included."""

    user_id: int | None
    name: str | None
    """None, like the id, if the other has been forgotten."""
    given_cents: int
    received_cents: int


async def dealings(transaction: Transaction, account_id: int) -> list[Dealings]:
    """With each other player, largest first."""
    rows = await transaction.run(
        "SELECT user_id, name, given, received FROM (SELECT other_account_id,"
        " SUM(GREATEST(house_cents, 0)) AS given, SUM(GREATEST(-house_cents, 0)) AS received"
        " FROM entries WHERE account_id = $1 AND kind = 'gift' GROUP BY other_account_id) AS totals"
        " LEFT JOIN players ON account_id = other_account_id"
        " ORDER BY given + received DESC, other_account_id",
        account_id,
    )
    return [Dealings(user_id, name, int(given), int(got)) for user_id, name, given, got in rows]


async def last_round_id(transaction: Transaction, account_id: int) -> int | None:
    rows = await transaction.run(
        "SELECT round_id FROM entries WHERE account_id = $1 AND kind IN ('settlement', 'carried')"
        " AND round_id IS NOT NULL ORDER BY id DESC LIMIT 1",
        account_id,
    )
    return int(rows[0][0]) if rows else None


@dataclass(frozen=True, slots=True)
class Holding:
    user_id: int
    name: str
    balance_cents: int
    held_cents: int
    net_cents: int
    hands: int


async def holdings(transaction: Transaction, account_ids: list[int]) -> list[Holding]:
    rows = await transaction.run(
        "SELECT user_id, name, balance_cents, held_cents, net_cents, hands FROM accounts"
        " JOIN players ON players.account_id = id JOIN stats ON stats.account_id = id"
        f" WHERE id IN ({placeholders(len(account_ids))}) ORDER BY id",
        *account_ids,
    )
    return [Holding(*row) for row in rows]
