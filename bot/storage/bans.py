"""Who is banned in a server: a row that outlives `/forgetme`, and a mark on their account."""

from collections.abc import Iterable

from bot.storage import fingerprints
from bot.storage.database import Transaction, placeholders


def not_banned(account_id: str) -> str:
    """A board's condition on this column, in a statement whose `$1` is the server's id."""
    return f"{account_id} NOT IN (SELECT id FROM accounts WHERE guild_id = $1 AND banned = 1)"


async def add(transaction: Transaction, guild_id: int, user_id: int) -> None:
    """Any account that they have must be marked too. One opened later is marked by itself."""
    fingerprint = await fingerprints.make(transaction, guild_id, user_id)
    sql = "INSERT INTO bans VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await transaction.run(sql, fingerprint, guild_id)


async def remove(transaction: Transaction, guild_id: int, user_id: int) -> bool:
    """Whether there was a ban. Any account of theirs is still marked."""
    fingerprint = await fingerprints.make(transaction, guild_id, user_id)
    sql = "DELETE FROM bans WHERE fingerprint = $1 RETURNING 1"
    return bool(await transaction.run(sql, fingerprint))


async def mark(
    transaction: Transaction, account_id: int, *, banned: bool, reason: str = ""
) -> None:
    """The account, and the stacks of chips that it is playing with."""
    sql = "UPDATE accounts SET banned = $2, ban_reason = $3 WHERE id = $1"
    await transaction.run(sql, account_id, int(banned), reason)
    await transaction.run(
        "UPDATE accounts SET banned = $2"
        " WHERE id IN (SELECT account_id FROM stacks WHERE owner_id = $1 AND ending IS NULL)",
        account_id,
        int(banned),
    )


async def among(transaction: Transaction, guild_id: int, user_ids: Iterable[int]) -> set[int]:
    """Those of these users who are banned, with an account or without."""
    users = await fingerprints.to_look_up(transaction, guild_id, user_ids)
    if not users:
        return set()
    sql = f"SELECT fingerprint FROM bans WHERE fingerprint IN ({placeholders(len(users))})"
    return {users[fingerprint] for (fingerprint,) in await transaction.run(sql, *users)}


async def any_in(transaction: Transaction, guild_id: int) -> bool:
    return bool(await transaction.run("SELECT 1 FROM bans WHERE guild_id = $1 LIMIT 1", guild_id))


async def reason_for(transaction: Transaction, account_id: int) -> str:
    rows = await transaction.run("SELECT ban_reason FROM accounts WHERE id = $1", account_id)
    return str(rows[0][0]) if rows else ""
