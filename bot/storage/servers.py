"""Servers: their settings, and the removal of their data."""

import json
from typing import Any

from bot.storage.database import Transaction

_ACCOUNTS = "SELECT id FROM accounts WHERE guild_id = $1"
# One server's rows, with each table before those it refers to.
_OWNED_ROWS = (
    ("tables", "guild_id = $1"),
    ("rounds", "guild_id = $1"),
    ("entries", f"account_id IN ({_ACCOUNTS})"),
    ("stats", f"account_id IN ({_ACCOUNTS})"),
    ("players", f"account_id IN ({_ACCOUNTS})"),
    ("accounts", "guild_id = $1"),
    ("servers", "guild_id = $1"),
)


async def ensure(transaction: Transaction, guild_id: int) -> None:
    sql = "INSERT INTO servers (guild_id) VALUES ($1) ON CONFLICT DO NOTHING"
    await transaction.run(sql, guild_id)


async def read_settings(transaction: Transaction, guild_id: int) -> dict[str, Any]:
    rows = await transaction.run("SELECT settings FROM servers WHERE guild_id = $1", guild_id)
    return dict(json.loads(rows[0][0])) if rows else {}


async def lock_settings(transaction: Transaction, guild_id: int) -> dict[str, Any]:
    ((settings,),) = await transaction.run(
        "INSERT INTO servers (guild_id) VALUES ($1)"
        " ON CONFLICT (guild_id) DO UPDATE SET settings = servers.settings RETURNING settings",
        guild_id,
    )
    return dict(json.loads(settings))


async def write_settings(transaction: Transaction, guild_id: int, settings: dict[str, Any]) -> None:
    sql = "UPDATE servers SET settings = $2 WHERE guild_id = $1"
    await transaction.run(sql, guild_id, json.dumps(settings))


async def removal_times(transaction: Transaction) -> dict[int, int | None]:
    """When the bot was removed from each known server; None where it is still a member."""
    rows = await transaction.run("SELECT guild_id, removed_at FROM servers")
    return {row[0]: row[1] for row in rows}


async def set_removed(transaction: Transaction, guild_id: int, at: int | None) -> None:
    await transaction.run("UPDATE servers SET removed_at = $2 WHERE guild_id = $1", guild_id, at)


async def purge(transaction: Transaction, guild_id: int) -> None:
    """Delete everything of a server's at once, so that the books balance before and after."""
    for table, owned in _OWNED_ROWS:
        await transaction.run(f"DELETE FROM {table} WHERE {owned}", guild_id)
