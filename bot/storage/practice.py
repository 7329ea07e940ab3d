"""Each player's practice, and the cells missed elsewhere that it has yet to take up."""

import json
from typing import Any

from blackjack.coach import Cell
from bot.storage.database import Transaction


async def read(transaction: Transaction, user_id: int) -> dict[str, Any]:
    rows = await transaction.run("SELECT state FROM practice WHERE user_id = $1", user_id)
    return dict(json.loads(rows[0][0])) if rows else {}


async def lock(transaction: Transaction, user_id: int) -> dict[str, Any]:
    ((state,),) = await transaction.run(
        "INSERT INTO practice VALUES ($1, '{}')"
        " ON CONFLICT (user_id) DO UPDATE SET user_id = practice.user_id RETURNING state",
        user_id,
    )
    return dict(json.loads(state))


async def write(transaction: Transaction, user_id: int, state: dict[str, Any]) -> None:
    text = json.dumps(state, separators=(",", ":"), ensure_ascii=False)
    await transaction.run("UPDATE practice SET state = $2 WHERE user_id = $1", user_id, text)


async def note_table_mistake(transaction: Transaction, account_id: int, cell: Cell) -> int | None:
    """Returns whose it is. The lock stops a player who is being forgotten being stored again."""
    sql = "SELECT user_id FROM players WHERE account_id = $1 FOR UPDATE"
    rows = await transaction.run(sql, account_id)
    if not rows:
        return None
    await note_missed_cell(transaction, rows[0][0], cell)
    return int(rows[0][0])


async def note_missed_cell(transaction: Transaction, user_id: int, cell: Cell) -> None:
    sql = "INSERT INTO table_mistakes VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await transaction.run(sql, user_id, cell.key)


async def table_mistakes(transaction: Transaction, user_id: int) -> list[Cell]:
    rows = await transaction.run("SELECT cell FROM table_mistakes WHERE user_id = $1", user_id)
    return [Cell.from_key(key) for (key,) in rows]


async def take_table_mistakes(transaction: Transaction, user_id: int) -> list[Cell]:
    sql = "DELETE FROM table_mistakes WHERE user_id = $1 RETURNING cell"
    return [Cell.from_key(key) for (key,) in await transaction.run(sql, user_id)]


async def erase(transaction: Transaction, user_id: int) -> None:
    for table in ("practice", "table_mistakes", "mistakes"):
        await transaction.run(f"DELETE FROM {table} WHERE user_id = $1", user_id)
