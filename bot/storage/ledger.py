"""The ledger: the only code that changes a balance."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.storage.database import Transaction

_COLUMNS = (
    "account_id, kind, balance_cents, held_cents, house_cents, worth_after_cents,"
    " round_id, other_account_id, made_at"
)


class Kind(StrEnum):
    OPENING = "opening"
    STAKE = "stake"
    """Money put on a table or a duel, or taken back."""
    SETTLEMENT = "settlement"
    REBUY = "rebuy"
    DAILY = "daily"
    GIFT = "gift"
    """One that also frees held money is a duel's stake, won or lost."""
    GRANT = "grant"
    TAKE = "take"
    SET = "set"
    RESET = "reset"
    IMPORT = "import"
    CLOSING = "closing"
    PRIZE = "prize"
    FORFEIT = "forfeit"
    """Tournament chips, for rounds not played."""
    CARRIED = "carried"
    """The sum of the entries that have been pruned. Its round is the last of theirs."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A change to an account's spendable and held money. The house takes the other side."""

    account_id: int
    kind: Kind
    balance_cents: int
    held_cents: int = 0
    round_id: int | None = None
    other_account_id: int | None = None
    """The other party to a gift, or the admin who made the change."""


class InsufficientFunds(Exception):
    """A debit would overdraw its account, the account is closed, or a banned one would stake."""


async def post(transaction: Transaction, entry: Entry, now: float) -> int:
    """Append an entry, and return the account's new spendable balance."""
    rows = await transaction.run(
        "UPDATE accounts SET balance_cents = balance_cents + $2, held_cents = held_cents + $3"
        " WHERE id = $1 AND closed = 0 AND balance_cents + $2 >= 0 AND (banned = 0 OR $3 <= 0)"
        " RETURNING balance_cents, held_cents",
        entry.account_id,
        entry.balance_cents,
        entry.held_cents,
    )
    if not rows:
        raise InsufficientFunds
    balance_cents, held_cents = rows[0]
    await transaction.run(
        f"INSERT INTO entries ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        entry.account_id,
        entry.kind.value,
        entry.balance_cents,
        entry.held_cents,
        -entry.balance_cents - entry.held_cents,
        balance_cents + held_cents,
        entry.round_id,
        entry.other_account_id,
        int(now),
    )
    return int(balance_cents)


async def reset(
    transaction: Transaction,
    account_ids: Collection[int],
    target_cents: int,
    admin_account_id: int,
    now: float,
) -> None:
    """Set the spendable balances of some locked accounts to a target."""
    targets = dict.fromkeys(account_ids, target_cents)
    await set_balances(transaction, targets, Kind.RESET, admin_account_id, now)


async def set_balances(
    transaction: Transaction,
    targets_cents: Mapping[int, int],
    kind: Kind,
    admin_account_id: int,
    now: float,
) -> None:
    """Set the spendable balance of each of some locked accounts, by id, in two statements."""
    if not targets_cents:
        return
    pairs = ", ".join(
        f"({one:d}, CAST({cents:d} AS BIGINT))" for one, cents in targets_cents.items()
    )
    targets = f"WITH targets (account_id, cents) AS (VALUES {pairs})"
    # Naming the ids again keeps PostgreSQL from reading every account for the join.
    these = f"id = account_id AND id IN ({', '.join(map(str, targets_cents))})"
    await transaction.run(
        f"{targets} INSERT INTO entries ({_COLUMNS}) SELECT id, CAST($1 AS TEXT),"
        " cents - balance_cents, 0, balance_cents - cents, held_cents + cents, NULL,"
        f" CAST($2 AS BIGINT), CAST($3 AS BIGINT) FROM targets JOIN accounts ON {these}",
        kind.value,
        admin_account_id,
        int(now),
    )
    await transaction.run(
        f"{targets} UPDATE accounts SET balance_cents = cents FROM targets WHERE {these}"
    )
