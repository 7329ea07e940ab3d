"""Who has been given each champion's role. Without a privileged intent, Discord will not say."""

from bot.storage.database import Transaction


async def holders(transaction: Transaction, role_id: int) -> dict[int, int]:
    """Their user ids, by account."""
    sql = "SELECT account_id, user_id FROM champions JOIN players USING (account_id)"
    return {row[0]: row[1] for row in await transaction.run(f"{sql} WHERE role_id = $1", role_id)}


async def add(transaction: Transaction, guild_id: int, role_id: int, account_id: int) -> None:
    sql = "INSERT INTO champions VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    await transaction.run(sql, role_id, account_id, guild_id)


async def remove(transaction: Transaction, role_id: int, account_id: int) -> None:
    sql = "DELETE FROM champions WHERE role_id = $1 AND account_id = $2"
    await transaction.run(sql, role_id, account_id)


async def erase(transaction: Transaction, user_id: int) -> list[tuple[int, int]]:
    """Returns the guild and id of each role that this player held."""
    rows = await transaction.run(
        "DELETE FROM champions WHERE account_id IN"
        " (SELECT account_id FROM players WHERE user_id = $1) RETURNING guild_id, role_id",
        user_id,
    )
    return [(guild_id, role_id) for guild_id, role_id in rows]
