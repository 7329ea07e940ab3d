"""Keyed hashes, under which a little is kept of a player without their id."""

import hmac
import secrets
from collections.abc import Iterable

from bot.storage import meta
from bot.storage.database import Transaction

_KEY = "fingerprint_key"


async def make(transaction: Transaction, guild_id: int, user_id: int) -> str:
    """One to store."""
    return _hashed(await meta.set_once(transaction, _KEY, secrets.token_hex(32)), guild_id, user_id)


async def to_look_up(
    transaction: Transaction, guild_id: int, user_ids: Iterable[int]
) -> dict[str, int]:
    """Each user's id by their fingerprint. It is empty if none has ever been stored."""
    key = await meta.get(transaction, _KEY)
    return {_hashed(key, guild_id, user_id): user_id for user_id in user_ids} if key else {}


def _hashed(key: str, guild_id: int, user_id: int) -> str:
    return hmac.digest(bytes.fromhex(key), f"{guild_id}:{user_id}".encode(), "sha256").hex()
