"""Each player's answers to each day's puzzle."""

from dataclasses import dataclass

from blackjack import Move
from bot.storage.database import Row, Transaction

_SELECT = "SELECT day, moves, last_press_id, edition, shared_in FROM puzzles"


@dataclass(frozen=True, slots=True)
class Attempt:
    day: int
    moves: tuple[Move, ...] = ()
    last_press_id: int = 0
    edition: int = 1
    shared_in: tuple[int, ...] = ()
    """The channels that have been shown its result."""


async def begin(transaction: Transaction, user_id: int, day: int, edition: int = 1) -> None:
    sql = "INSERT INTO puzzles (user_id, day, edition) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    await transaction.run(sql, user_id, day, edition)


async def lock(transaction: Transaction, user_id: int, day: int) -> Attempt | None:
    sql = f"{_SELECT} WHERE user_id = $1 AND day = $2 FOR UPDATE"
    rows = await transaction.run(sql, user_id, day)
    return _attempt(rows[0]) if rows else None


def _attempt(row: Row) -> Attempt:
    day, moves, last_press_id, edition, shared_in = row
    channels = tuple(map(int, shared_in.split()))
    return Attempt(day, tuple(map(Move, moves.split())), last_press_id, edition, channels)


async def write(transaction: Transaction, user_id: int, attempt: Attempt) -> None:
    await transaction.run(
        "UPDATE puzzles SET moves = $3, last_press_id = $4, shared_in = $5"
        " WHERE user_id = $1 AND day = $2",
        user_id,
        attempt.day,
        " ".join(attempt.moves),
        attempt.last_press_id,
        " ".join(map(str, attempt.shared_in)),
    )


async def answers_by_day(transaction: Transaction, user_id: int) -> dict[int, int]:
    """How many questions the player answered, on each day that they began."""
    rows = await transaction.run("SELECT day, moves FROM puzzles WHERE user_id = $1", user_id)
    return {day: len(moves.split()) for day, moves in rows}


async def since(transaction: Transaction, user_id: int, first_day: int) -> list[Attempt]:
    sql = f"{_SELECT} WHERE user_id = $1 AND day >= $2"
    return [_attempt(row) for row in await transaction.run(sql, user_id, first_day)]


async def erase(transaction: Transaction, user_id: int) -> None:
    await transaction.run("DELETE FROM puzzles WHERE user_id = $1", user_id)
