"""Stacks: the chips that one player has in a duel, or in one stage of a tournament.

A stack is an account in the ledger, so the audit covers it. It has no row in `players` or
`stats`, which keeps it out of everything that lists money, and it uses its owner's name.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from bot.storage import accounts
from bot.storage.accounts import Role
from bot.storage.database import Transaction, placeholders

_WITH_CHIPS = "stacks JOIN accounts ON accounts.id = stacks.account_id"


class Ending(StrEnum):
    """How play with a stack came to an end."""

    FINISHED = "finished"
    """Every round was played, or the chips ran out."""
    TIME_UP = "time up"
    ABANDONED = "abandoned"
    """The remaining rounds will never be played, and nobody forfeits them."""


@dataclass(frozen=True, slots=True)
class Stack:
    table_id: int
    cents: int
    """Includes what is staked, or a hidden bet could be worked out from it."""
    rounds_played: int = 0
    ending: Ending | None = None
    last_entry_id: int = 0
    """Set when play ends. The stack with the lower id finished first."""


@dataclass(frozen=True, slots=True)
class Position:
    """How a stack stands while its stage is under way."""

    place: int | None
    """None until it has played a round."""
    entrants: int
    ends_at: int | None


@dataclass(frozen=True, slots=True)
class InPlay:
    account_id: int
    held_cents: int
    table_id: int
    is_private: int
    guild_id: int
    channel_id: int


async def new_account(transaction: Transaction, guild_id: int) -> int:
    return await accounts.add(transaction, guild_id, Role.CHIPS)


async def create(
    transaction: Transaction,
    account_id: int,
    owner_id: int,
    tournament_id: int | None,
    stage: str,
    table_id: int,
    duel_id: int | None = None,
) -> None:
    await transaction.run(
        "INSERT INTO stacks (account_id, owner_id, tournament_id, stage, table_id, duel_id)"
        " VALUES ($1, $2, $3, $4, $5, $6)",
        account_id,
        owner_id,
        tournament_id,
        stage,
        table_id,
        duel_id,
    )


async def of_tournament(
    transaction: Transaction, tournament_id: int, owner_id: int | None = None
) -> dict[tuple[int, str], Stack]:
    """All its stacks, or one owner's, by owner and stage."""
    condition = "tournament_id = $1 AND owner_id = COALESCE($2, owner_id)"
    return await _select(transaction, condition, tournament_id, owner_id)


async def of_duel(transaction: Transaction, duel_id: int) -> dict[int, Stack]:
    """By owner."""
    found = await _select(transaction, "duel_id = $1", duel_id)
    return {owner_id: stack for (owner_id, _), stack in found.items()}


async def _select(
    transaction: Transaction, condition: str, *values: int | None
) -> dict[tuple[int, str], Stack]:
    rows = await transaction.run(
        "SELECT owner_id, stage, table_id, balance_cents + held_cents, rounds_played, ending,"
        f" last_entry_id FROM {_WITH_CHIPS} WHERE {condition}",
        *values,
    )
    return {
        (owner, stage): Stack(table_id, cents, played, ending and Ending(ending), last_entry_id)
        for owner, stage, table_id, cents, played, ending, last_entry_id in rows
    }


async def add_round(transaction: Transaction, account_id: int) -> None:
    sql = "UPDATE stacks SET rounds_played = rounds_played + 1 WHERE account_id = $1"
    await transaction.run(sql, account_id)


async def end(
    transaction: Transaction, tournament_id: int | None, table_id: int, ending: Ending
) -> None:
    """End play with every stack at a table."""
    await transaction.run(
        "UPDATE stacks SET ending = $3, last_entry_id ="
        " (SELECT MAX(id) FROM entries WHERE entries.account_id = stacks.account_id)"
        " WHERE COALESCE(tournament_id, 0) = $1 AND table_id = $2",
        tournament_id or 0,
        table_id,
        ending.value,
    )


async def position(transaction: Transaction, account_id: int) -> Position | None:
    rows = await transaction.run(
        "SELECT tournament_id, stacks.stage, rounds_played, balance_cents + held_cents,"
        " CASE WHEN tournaments.stage = stacks.stage THEN ends_at END"
        f" FROM {_WITH_CHIPS} JOIN tournaments ON tournaments.id = tournament_id"
        " WHERE account_id = $1",
        account_id,
    )
    if not rows:
        return None
    tournament_id, stage, played, cents, ends_at = rows[0]
    ((ahead, entrants),) = await transaction.run(
        f"SELECT (SELECT COUNT(*) FROM {_WITH_CHIPS} WHERE tournament_id = $1 AND stage = $2"
        " AND rounds_played > 0 AND balance_cents + held_cents > $3),"
        " (SELECT COUNT(*) FROM entrants WHERE tournament_id = $1)",
        tournament_id,
        stage,
        cents,
    )
    return Position(ahead + 1 if played else None, entrants, ends_at)


async def in_play(transaction: Transaction, user_id: int) -> list[InPlay]:
    """The stacks that this player can still play with, in any server."""
    rows = await transaction.run(
        "SELECT account_id, held_cents, table_id, is_private, tables.guild_id, in_channel_id"
        f" FROM {_WITH_CHIPS} JOIN tables ON tables.id = table_id WHERE ending IS NULL"
        " AND owner_id IN (SELECT account_id FROM players WHERE user_id = $1)",
        user_id,
    )
    return [InPlay(*row) for row in rows]


async def heat_and_final(
    transaction: Transaction, channel_id: int, user_id: int
) -> tuple[int | None, int | None]:
    """Of a channel's tournament: its id if the player has yet to open their heat, and its final."""
    its_stacks = "FROM stacks WHERE tournament_id = tournaments.id"
    rows = await transaction.run(
        "SELECT (SELECT tournament_id FROM entrants JOIN players USING (account_id)"
        " WHERE tournament_id = tournaments.id AND tournaments.stage = 'heat' AND user_id = $2"
        f" AND NOT EXISTS (SELECT 1 {its_stacks} AND stage = 'heat'"
        " AND owner_id = entrants.account_id)),"
        f" (SELECT MIN(table_id) {its_stacks} AND stage = 'final')"
        " FROM tournaments WHERE channel_id = $1 AND stage <> 'over'",
        channel_id,
        user_id,
    )
    return (rows[0][0], rows[0][1]) if rows else (None, None)


async def any_among(transaction: Transaction, account_ids: Collection[int]) -> bool:
    sql = f"SELECT 1 FROM stacks WHERE account_id IN ({placeholders(len(account_ids))})"
    return bool(await transaction.run(sql, *account_ids))


async def round_ids(transaction: Transaction, tournament_id: int, owner_id: int) -> list[int]:
    """The rounds that an entrant has played, in order."""
    rows = await transaction.run(
        "SELECT round_id FROM stacks JOIN entries USING (account_id)"
        " WHERE tournament_id = $1 AND owner_id = $2 AND kind = 'settlement' ORDER BY id",
        tournament_id,
        owner_id,
    )
    return [round_id for (round_id,) in rows]


async def erase(
    transaction: Transaction, *, tournament_id: int | None = None, duel_id: int | None = None
) -> None:
    """Delete a tournament's or a duel's stacks, with their tables and entries."""
    rows = await transaction.run(
        "DELETE FROM stacks WHERE tournament_id = $1 OR duel_id = $2"
        " RETURNING account_id, table_id",
        tournament_id,
        duel_id,
    )
    if rows:
        account_ids, table_ids = (", ".join(map(str, ids)) for ids in zip(*rows, strict=True))
        await transaction.run(f"DELETE FROM tables WHERE id IN ({table_ids})")
        await transaction.run(f"DELETE FROM entries WHERE account_id IN ({account_ids})")
        await transaction.run(f"DELETE FROM accounts WHERE id IN ({account_ids})")
