"""What is kept of a forgotten player for a day, so that forgetting earns no money."""

import hmac
import secrets
from dataclasses import dataclass

from bot.storage import meta
from bot.storage.accounts import Account
from bot.storage.database import Transaction

KEPT_SECONDS = 24 * 3600
_KEY = "fingerprint_key"


@dataclass(frozen=True, slots=True)
class Waits:
    daily_day: int
    rebuy_at: int
    balance_cents: int


def _fingerprint(key: str, guild_id: int, user_id: int) -> str:
    return hmac.digest(bytes.fromhex(key), f"{guild_id}:{user_id}".encode(), "sha256").hex()


async def keep(transaction: Transaction, account: Account, now: float) -> None:
    key = await meta.set_once(transaction, _KEY, secrets.token_hex(32))
    fingerprint = _fingerprint(key, account.guild_id, account.user_id)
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
    key = await meta.get(transaction, _KEY)
    if key is None:
        return None
    rows = await transaction.run(
        "SELECT daily_day, rebuy_at, balance_cents FROM waits"
        " WHERE fingerprint = $1 AND expires_at > $2",
        _fingerprint(key, guild_id, user_id),
        int(now),
    )
    return Waits(*rows[0]) if rows else None


async def prune(transaction: Transaction, now: float) -> None:
    """Also deletes any that were kept while the host's clock was far ahead."""
    sql = "DELETE FROM waits WHERE expires_at NOT BETWEEN $1 AND $2"
    await transaction.run(sql, int(now) + 1, int(now) + 2 * KEPT_SECONDS)
