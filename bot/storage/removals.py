"""Who has been removed from a tournament during its sign-up, and so may not enter it again."""

from bot.storage import fingerprints
from bot.storage.database import Transaction


async def add(transaction: Transaction, tournament_id: int, guild_id: int, user_id: int) -> None:
    fingerprint = await fingerprints.make(transaction, guild_id, user_id)
    sql = "INSERT INTO removals VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await transaction.run(sql, tournament_id, fingerprint)


async def includes(
    transaction: Transaction, tournament_id: int, guild_id: int, user_id: int
) -> bool:
    sql = "SELECT fingerprint FROM removals WHERE tournament_id = $1"
    removed = {fingerprint for (fingerprint,) in await transaction.run(sql, tournament_id)}
    if not removed:
        return False
    return not removed.isdisjoint(await fingerprints.to_look_up(transaction, guild_id, [user_id]))


async def clear(transaction: Transaction, tournament_id: int) -> None:
    await transaction.run("DELETE FROM removals WHERE tournament_id = $1", tournament_id)
