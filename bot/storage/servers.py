"""Servers: their settings, and the removal of their data."""

import json
from typing import Any

from bot.storage import duels, tournaments
from bot.storage.database import Transaction, placeholders

ROUNDS_AT_A_TIME = 1_000
ACCOUNTS_AT_A_TIME = 50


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
    """Since when each known server has neither had nor used the bot; None while it is a member."""
    rows = await transaction.run("SELECT guild_id, removed_at FROM servers")
    return {row[0]: row[1] for row in rows}


async def set_removed(transaction: Transaction, guild_id: int, at: int | None) -> None:
    await transaction.run("UPDATE servers SET removed_at = $2 WHERE guild_id = $1", guild_id, at)


async def postpone_removal(transaction: Transaction, guild_id: int, until: int) -> None:
    """Changes nothing where the bot is a member."""
    sql = "UPDATE servers SET removed_at = $2 WHERE guild_id = $1 AND removed_at < $2"
    await transaction.run(sql, guild_id, until)


async def purge_some(
    transaction: Transaction, guild_id: int, removed_by: int | None = None
) -> bool:
    """Delete a piece of a removed server's data, and say whether to go on.

    A large server would hold up every other write if it went at once. An account goes together
    with its entries, and a table with its stakes, so the books balance after every piece.
    It stops if the bot has been invited back, or used after `removed_by`.
    """
    still_removed = await transaction.run(
        "SELECT 1 FROM servers WHERE guild_id = $1 AND removed_at <= COALESCE($2, removed_at)"
        " FOR UPDATE",
        guild_id,
        removed_by,
    )
    if not still_removed:
        return False
    if await tournaments.erase_one_of(transaction, guild_id):
        return True
    if await duels.erase_one_of(transaction, guild_id):
        return True
    if await transaction.run("DELETE FROM tables WHERE guild_id = $1 RETURNING 1", guild_id):
        await _delete_accounts(transaction, guild_id, "AND held_cents > 0")
        return True
    if await transaction.run(
        "DELETE FROM rounds WHERE id IN (SELECT id FROM rounds WHERE guild_id = $1 LIMIT $2)"
        " RETURNING 1",
        guild_id,
        ROUNDS_AT_A_TIME,
    ):
        return True
    if await _delete_accounts(transaction, guild_id, f"LIMIT {ACCOUNTS_AT_A_TIME}"):
        return True
    for table in ("bans", "schedules", "champions", "season_points", "servers"):
        await transaction.run(f"DELETE FROM {table} WHERE guild_id = $1", guild_id)
    return False


async def _delete_accounts(transaction: Transaction, guild_id: int, which: str) -> bool:
    rows = await transaction.run(f"SELECT id FROM accounts WHERE guild_id = $1 {which}", guild_id)
    if not rows:
        return False
    ids, these = [row[0] for row in rows], placeholders(len(rows))
    await transaction.run(
        f"DELETE FROM duel_wins WHERE winner_id IN ({these}) OR loser_id IN ({these})", *ids
    )
    for table in ("entries", "stats", "players"):
        await transaction.run(f"DELETE FROM {table} WHERE account_id IN ({these})", *ids)
    await transaction.run(f"DELETE FROM accounts WHERE id IN ({these})", *ids)
    return True
