"""Accounts, and the Discord users they belong to."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from bot.storage import bans
from bot.storage.database import Row, Transaction, placeholders

_COLUMNS = (
    "id, accounts.guild_id, user_id, name, balance_cents, held_cents,"
    " last_bet_cents, daily_day, daily_streak, rebuy_at, role, banned"
)


class Role(StrEnum):
    """Why someone has an account. Only a player is on the leaderboards."""

    PLAYER = "player"
    RECIPIENT = "recipient"
    """Others have changed their bankroll, but they have not used the bot."""
    NAME_ONLY = "name only"
    """They have no bankroll, but have acted as an admin, played for chips or done a puzzle."""
    CHIPS = "chips"
    """It is not their bankroll, but a stack of their chips."""


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    guild_id: int
    user_id: int
    name: str
    """Empty if their bankroll was imported, and the bot has yet to see them."""
    balance_cents: int
    held_cents: int = 0
    last_bet_cents: int = 0
    daily_day: int = 0
    """The UTC day of the last /daily, counted from 1970."""
    daily_streak: int = 0
    rebuy_at: int = 0
    role: Role = Role.PLAYER
    banned: bool = False


def _account(row: Row) -> Account:
    *values, role, banned = row
    return Account(*values, Role(role), bool(banned))  # type: ignore[call-arg]


async def find(transaction: Transaction, guild_id: int, user_id: int) -> Account | None:
    rows = await transaction.run(
        f"SELECT {_COLUMNS} FROM accounts JOIN players ON account_id = id"
        " WHERE user_id = $1 AND players.guild_id = $2",
        user_id,
        guild_id,
    )
    return _account(rows[0]) if rows else None


async def by_id(transaction: Transaction, ids: Collection[int]) -> dict[int, Account]:
    """The accounts with these ids, less any whose player has been forgotten."""
    if not ids:
        return {}
    rows = await transaction.run(
        f"SELECT {_COLUMNS} FROM accounts LEFT JOIN stacks ON stacks.account_id = id"
        " JOIN players ON players.account_id = COALESCE(owner_id, id)"
        f" WHERE id IN ({placeholders(len(ids))})",
        *ids,
    )
    return {row[0]: _account(row) for row in rows}


async def of_users(
    transaction: Transaction, guild_id: int, user_ids: Collection[int]
) -> dict[int, Account]:
    """By user id."""
    if not user_ids:
        return {}
    rows = await transaction.run(
        f"SELECT {_COLUMNS} FROM players JOIN accounts ON account_id = id WHERE user_id IN"
        f" ({placeholders(len(user_ids))}) AND players.guild_id = ${len(user_ids) + 1}",
        *user_ids,
        guild_id,
    )
    return {account.user_id: account for account in map(_account, rows)}


async def ids_of_user(transaction: Transaction, user_id: int) -> list[int]:
    rows = await transaction.run("SELECT account_id FROM players WHERE user_id = $1", user_id)
    return [account_id for (account_id,) in rows]


async def ids_in_guild(transaction: Transaction, guild_id: int) -> list[int]:
    """Those that have a bankroll."""
    sql = (
        "SELECT id FROM accounts WHERE guild_id = $1 AND closed = 0"
        " AND role IN ('player', 'recipient') ORDER BY id"
    )
    return [account_id for (account_id,) in await transaction.run(sql, guild_id)]


async def lock(transaction: Transaction, ids: Collection[int]) -> dict[int, Account]:
    """Read accounts that nobody else can then change until this transaction ends.

    Every transaction takes its accounts in id order, so that no two can deadlock.
    """
    if ids:
        these = placeholders(len(ids))
        await transaction.run(
            f"SELECT 1 FROM accounts WHERE id IN ({these}) ORDER BY id FOR UPDATE", *ids
        )
    return await by_id(transaction, ids)


async def add(transaction: Transaction, guild_id: int, role: Role) -> int:
    """An empty account that belongs to nobody yet."""
    sql = "INSERT INTO accounts (guild_id, role) VALUES ($1, $2) RETURNING id"
    ((account_id,),) = await transaction.run(sql, guild_id, role.value)
    return int(account_id)


async def create(
    transaction: Transaction, guild_id: int, user_id: int, name: str, role: Role = Role.PLAYER
) -> int | None:
    """Open an empty account and return its id, unless another transaction just opened one."""
    account_id = await add(transaction, guild_id, role)
    sql = "INSERT INTO players VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING 1"
    if not await transaction.run(sql, account_id, user_id, guild_id, name):
        await transaction.run("DELETE FROM accounts WHERE id = $1", account_id)
        return None
    sql = "INSERT INTO stats (account_id, guild_id) VALUES ($1, $2)"
    await transaction.run(sql, account_id, guild_id)
    if await bans.among(transaction, guild_id, [user_id]):
        await bans.mark(transaction, account_id, banned=True)
    return account_id


async def create_unnamed(
    transaction: Transaction, guild_id: int, user_ids: Collection[int]
) -> None:
    """`create` for many users who are not banned, with no bankroll, in four statements."""
    if not user_ids:
        return
    empty = ", ".join(["($1, 'name only')"] * len(user_ids))
    sql = f"INSERT INTO accounts (guild_id, role) VALUES {empty} RETURNING id"
    ids = sorted(account_id for (account_id,) in await transaction.run(sql, guild_id))
    pairs = zip(ids, sorted(user_ids), strict=True)  # In order, so that no two can deadlock.
    players = ", ".join(f"({account_id:d}, {user_id:d}, $1, '')" for account_id, user_id in pairs)
    await transaction.run(f"INSERT INTO players VALUES {players} ON CONFLICT DO NOTHING", guild_id)
    these = placeholders(len(ids))
    await transaction.run(
        f"DELETE FROM accounts WHERE id IN ({these})"
        " AND NOT EXISTS (SELECT 1 FROM players WHERE account_id = id)",
        *ids,
    )
    await transaction.run(
        "INSERT INTO stats (account_id, guild_id)"
        f" SELECT id, guild_id FROM accounts WHERE id IN ({these})",
        *ids,
    )


async def rename(transaction: Transaction, account_id: int, name: str) -> None:
    await transaction.run("UPDATE players SET name = $2 WHERE account_id = $1", account_id, name)


async def set_role(transaction: Transaction, account_id: int, role: Role) -> None:
    await transaction.run("UPDATE accounts SET role = $2 WHERE id = $1", account_id, role.value)


async def set_roles(transaction: Transaction, ids: Collection[int], role: Role) -> None:
    if ids:
        sql = f"UPDATE accounts SET role = ${len(ids) + 1} WHERE id IN ({placeholders(len(ids))})"
        await transaction.run(sql, *ids, role.value)


async def note_bet(transaction: Transaction, account_id: int, cents: int) -> None:
    sql = "UPDATE accounts SET last_bet_cents = $2 WHERE id = $1"
    await transaction.run(sql, account_id, cents)


async def note_daily(transaction: Transaction, account_id: int, day: int, streak: int) -> None:
    sql = "UPDATE accounts SET daily_day = $2, daily_streak = $3 WHERE id = $1"
    await transaction.run(sql, account_id, day, streak)


async def note_rebuy(transaction: Transaction, account_id: int, at: int) -> None:
    await transaction.run("UPDATE accounts SET rebuy_at = $2 WHERE id = $1", account_id, at)


async def close(transaction: Transaction, account_id: int) -> None:
    """Remove the account's player. Its entries stay, so the books still balance."""
    await transaction.run(
        "UPDATE accounts SET closed = 1, daily_day = 0, daily_streak = 0, rebuy_at = 0,"
        " banned = 0, ban_reason = '' WHERE id = $1",
        account_id,
    )
    await transaction.run("DELETE FROM players WHERE account_id = $1", account_id)
    await transaction.run("DELETE FROM stats WHERE account_id = $1", account_id)
