"""What is kept of a forgotten player for a day, so that forgetting earns no money."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.storage import fingerprints
from bot.storage.accounts import Account
from bot.storage.database import Transaction, placeholders

KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Waits:
    daily_day: int
    rebuy_at: int
    balance_cents: int


async def keep(transaction: Transaction, account: Account, now: float) -> None:
    fingerprint = await fingerprints.make(transaction, account.guild_id, account.user_id)
    await transaction.run("DELETE FROM waits WHERE fingerprint = $1", fingerprint)
    await transaction.run(
        "INSERT INTO waits VALUES ($1, $2, $3, $4, $5)",
        fingerprint,
        account.daily_day,
        account.rebuy_at,
        account.balance_cents,
        int(now) + KEPT_SECONDS,
    )


async def find(transaction: Transaction, guild_id: int, user_id: int, now: float) -> Waits | None:
    return (await among(transaction, guild_id, [user_id], now)).get(user_id)


async def among(
    transaction: Transaction, guild_id: int, user_ids: Iterable[int], now: float
) -> dict[int, Waits]:
    """By user id, for those of these users who were forgotten in the last day."""
    users = await fingerprints.to_look_up(transaction, guild_id, user_ids)
    if not users:
        return {}
    rows = await transaction.run(
        "SELECT fingerprint, daily_day, rebuy_at, balance_cents FROM waits"
        f" WHERE fingerprint IN ({placeholders(len(users))}) AND expires_at > ${len(users) + 1}",
        *users,
        int(now),
    )
    return {users[fingerprint]: Waits(*waits) for fingerprint, *waits in rows}


async def prune(transaction: Transaction, now: float) -> None:
    """Also deletes any that were kept while the host's clock was far ahead."""
    sql = "DELETE FROM waits WHERE expires_at NOT BETWEEN $1 AND $2"
    await transaction.run(sql, int(now) + 1, int(now) + 2 * KEPT_SECONDS)
