"""Each player's answers to each day's puzzle."""

from dataclasses import dataclass

from blackjack import Move
from bot.storage.database import Transaction


@dataclass(frozen=True, slots=True)
class Attempt:
    day: int
    moves: tuple[Move, ...] = ()
    last_press_id: int = 0


async def begin(transaction: Transaction, user_id: int, day: int) -> None:
    sql = "INSERT INTO puzzles (user_id, day) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await transaction.run(sql, user_id, day)


async def lock(transaction: Transaction, user_id: int, day: int) -> Attempt | None:
    sql = "SELECT moves, last_press_id FROM puzzles WHERE user_id = $1 AND day = $2 FOR UPDATE"
    rows = await transaction.run(sql, user_id, day)
    return Attempt(day, tuple(map(Move, rows[0][0].split())), rows[0][1]) if rows else None


async def write(transaction: Transaction, user_id: int, attempt: Attempt) -> None:
    await transaction.run(
        "UPDATE puzzles SET moves = $3, last_press_id = $4 WHERE user_id = $1 AND day = $2",
        user_id,
        attempt.day,
        " ".join(attempt.moves),
        attempt.last_press_id,
    )


async def answers_by_day(transaction: Transaction, user_id: int) -> dict[int, int]:
    """How many questions the player answered, on each day that they began."""
    rows = await transaction.run("SELECT day, moves FROM puzzles WHERE user_id = $1", user_id)
    return {day: len(moves.split()) for day, moves in rows}


async def erase(transaction: Transaction, user_id: int) -> None:
    await transaction.run("DELETE FROM puzzles WHERE user_id = $1", user_id)
