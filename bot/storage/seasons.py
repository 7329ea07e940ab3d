"""Each server's tournament points, for this calendar month and the last. Months are in UTC."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.storage import bans
from bot.storage.database import Transaction

_RANKED = (
    "SELECT RANK() OVER (ORDER BY points DESC) AS place, user_id, name, points, played,"
    " ROW_NUMBER() OVER (ORDER BY points DESC, account_id) AS line"
    " FROM season_points LEFT JOIN players USING (account_id)"
    f" WHERE season_points.guild_id = $1 AND month = $2 AND {bans.not_banned('account_id')}"
)


@dataclass(frozen=True, slots=True)
class Score:
    place: int
    user_id: int | None
    name: str | None
    """None, like the id, for a player who has been forgotten."""
    points: int
    played: int


def month_of(unix_seconds: float) -> int:
    day = datetime.fromtimestamp(unix_seconds, UTC)
    return day.year * 12 + day.month - 1


def ends_at(month: int) -> int:
    year, index = divmod(month + 1, 12)
    return int(datetime(year, index + 1, 1, tzinfo=UTC).timestamp())


async def add(
    transaction: Transaction, guild_id: int, month: int, points: Mapping[int, int]
) -> None:
    """Add one tournament's points, by account, and drop the months that are no longer shown."""
    rows = ", ".join(f"($1, $2, {one:d}, {points[one]:d}, 1)" for one in sorted(points))
    await transaction.run(
        f"INSERT INTO season_points VALUES {rows} ON CONFLICT (guild_id, month, account_id)"
        " DO UPDATE SET points = season_points.points + excluded.points,"
        " played = season_points.played + 1",
        guild_id,
        month,
    )
    sql = "DELETE FROM season_points WHERE guild_id = $1 AND month < $2"
    await transaction.run(sql, guild_id, month - 1)


async def top(
    transaction: Transaction, guild_id: int, month: int, count: int, user_id: int
) -> list[Score]:
    """The first `count`, and this player wherever they are."""
    rows = await transaction.run(
        f"SELECT place, user_id, name, points, played FROM ({_RANKED} AND user_id IS NOT NULL)"
        " AS ranked WHERE line <= $3 OR user_id = $4 ORDER BY line",
        guild_id,
        month,
        count,
        user_id,
    )
    return [Score(*row) for row in rows]


async def winners(transaction: Transaction, guild_id: int, month: int) -> list[Score]:
    """A winner who has been forgotten still counts: the runner-up does not move up."""
    rows = await transaction.run(
        f"SELECT place, user_id, name, points, played FROM ({_RANKED}) AS ranked"
        " WHERE place = 1 ORDER BY line",
        guild_id,
        month,
    )
    return [Score(*row) for row in rows]


async def clear(transaction: Transaction, guild_id: int, month: int, user_id: int | None) -> None:
    """One player's points in this month, or everyone's."""
    await transaction.run(
        "DELETE FROM season_points WHERE guild_id = $1 AND month = $2 AND account_id IN (SELECT"
        " account_id FROM players WHERE guild_id = $1 AND user_id = COALESCE($3, user_id))",
        guild_id,
        month,
        user_id,
    )
