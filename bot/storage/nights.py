"""What is left to do around a tournament: whom to mention, and which role to pass on.

A mention is taken from here before it is sent, so that no restart or second process repeats it.
"""

from dataclasses import dataclass

from bot.storage.database import Transaction
from bot.storage.schedules import Schedule


@dataclass(frozen=True, slots=True)
class Night:
    """A scheduled tournament, with its schedule's roles as they were when its sign-up opened."""

    organiser_user_id: int | None
    """None if they have been forgotten."""
    parent_channel_id: int | None
    ping_role_id: int | None
    """None once it has been mentioned."""
    champion_role_id: int | None


async def create(
    transaction: Transaction, tournament_id: int, schedule: Schedule, starts_by: int
) -> None:
    choices = schedule.choices
    await transaction.run(
        "INSERT INTO nights VALUES ($1, $2, $3, $4, $5)",
        tournament_id,
        schedule.organiser_id,
        choices.parent_channel_id,
        choices.ping_role_id,
        choices.champion_role_id,
    )
    sql = "UPDATE tournaments SET starts_by = $2 WHERE id = $1"
    await transaction.run(sql, tournament_id, starts_by)


async def find(transaction: Transaction, tournament_id: int) -> Night | None:
    rows = await transaction.run(
        "SELECT user_id, parent_channel_id, ping_role_id, champion_role_id"
        " FROM nights LEFT JOIN players ON account_id = organiser_id WHERE tournament_id = $1",
        tournament_id,
    )
    return Night(*rows[0]) if rows else None


async def needing_attention(transaction: Transaction, over_by: int) -> list[tuple[int, int]]:
    """The id and guild of each whose message shows a result, or a sign-up yet to be announced.

    One that was over by this time is included even if its result could not be shown.
    """
    rows = await transaction.run(
        "SELECT id, guild_id FROM nights JOIN tournaments ON id = tournament_id"
        " WHERE (stage = 'over' AND (card_stage = stage OR stage_began_at <= $1))"
        " OR (stage = 'sign-up' AND card_stage = stage AND ping_role_id IS NOT NULL)",
        over_by,
    )
    return [(tournament_id, guild_id) for tournament_id, guild_id in rows]


async def take_ping(transaction: Transaction, tournament_id: int) -> bool:
    sql = (
        "UPDATE nights SET ping_role_id = NULL"
        " WHERE tournament_id = $1 AND ping_role_id IS NOT NULL RETURNING 1"
    )
    return bool(await transaction.run(sql, tournament_id))


async def close(transaction: Transaction, tournament_id: int) -> bool:
    """Whether it was this transaction that closed it."""
    sql = "DELETE FROM nights WHERE tournament_id = $1 RETURNING 1"
    return bool(await transaction.run(sql, tournament_id))


async def take_unmentioned(transaction: Transaction, tournament_id: int, most: int) -> list[int]:
    """The user ids of the next entrants to mention. The tournament must be locked."""
    rows = await transaction.run(
        "SELECT id, user_id FROM entrants JOIN players USING (account_id)"
        " WHERE tournament_id = $1 AND mentioned = 0 ORDER BY id LIMIT $2",
        tournament_id,
        most,
    )
    if rows:
        sql = "UPDATE entrants SET mentioned = 1 WHERE tournament_id = $1 AND id <= $2"
        await transaction.run(sql, tournament_id, rows[-1][0])
    return [user_id for _, user_id in rows]
