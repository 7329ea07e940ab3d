"""Duels won, lost and tied: each player's totals, and each pair's record."""

from collections.abc import Sequence

from bot.storage.database import Transaction

_PLAYERS = "SELECT account_id FROM players WHERE guild_id = $1 AND user_id = COALESCE($2, user_id)"


async def add(transaction: Transaction, account_ids: Sequence[int], winner_id: int | None) -> None:
    for account_id in sorted(account_ids):
        outcome = "tied" if winner_id is None else "won" if account_id == winner_id else "lost"
        sql = f"UPDATE stats SET duels_{outcome} = duels_{outcome} + 1 WHERE account_id = $1"
        await transaction.run(sql, account_id)
        if outcome == "lost":
            await transaction.run(
                "INSERT INTO duel_wins VALUES ($1, $2, 1)"
                " ON CONFLICT (winner_id, loser_id) DO UPDATE SET wins = duel_wins.wins + 1",
                winner_id,
                account_id,
            )


async def wins(transaction: Transaction, winner_id: int, loser_id: int) -> int:
    sql = "SELECT wins FROM duel_wins WHERE winner_id = $1 AND loser_id = $2"
    rows = await transaction.run(sql, winner_id, loser_id)
    return int(rows[0][0]) if rows else 0


async def erase_records(transaction: Transaction, guild_id: int, user_id: int | None) -> None:
    """One player's against everybody in a server, or everyone's."""
    for side in ("winner_id", "loser_id"):
        sql = f"DELETE FROM duel_wins WHERE {side} IN ({_PLAYERS})"
        await transaction.run(sql, guild_id, user_id)
