"""Weekly winnings, and each week's champion.

A player's stats hold two weeks, an even and an odd one. A new week overwrites the one before last,
so last week stays whole, and settling a round needs no statement of its own for it.
"""

from dataclasses import dataclass

from bot.storage import bans
from bot.storage.database import Transaction

WEEK_SECONDS = 7 * 24 * 3600
_FIRST_MONDAY = -3 * 24 * 3600  # 1 January 1970 was a Thursday.
_COLUMNS = (("even_week", "even_net_cents"), ("odd_week", "odd_net_cents"))
COLUMNS = (*_COLUMNS[0], *_COLUMNS[1], "last_week_won")


@dataclass(frozen=True, slots=True)
class Champion:
    name: str
    net_cents: int


def week_of(unix_seconds: float) -> int:
    """Weeks begin on Monday at 00:00 UTC."""
    return (int(unix_seconds) - _FIRST_MONDAY) // WEEK_SECONDS


def ends_at(week: int) -> int:
    return _FIRST_MONDAY + (week + 1) * WEEK_SECONDS


def columns_of(week: int) -> tuple[str, str]:
    """The columns of `stats` that hold this week's number and its winnings."""
    return _COLUMNS[week % 2]


async def undecided(
    transaction: Transaction, this_week: int, guild_id: int | None = None
) -> list[tuple[int, int]]:
    """A server and a week, for finished weeks that await a champion, oldest first."""
    here = "" if guild_id is None else f"AND guild_id = {guild_id:d}"
    found = []
    for column, _ in _COLUMNS:
        rows = await transaction.run(
            f"SELECT guild_id, (SELECT MIN({column}) FROM stats"
            f" WHERE stats.guild_id = servers.guild_id AND {column} > decided_week)"
            f" FROM servers WHERE guild_id <> 0 AND decided_week < $1 {here}",  # 0 has no board.
            this_week - 1,
        )
        found += [(guild, week) for guild, week in rows if week and week < this_week]
    return sorted(found)


async def decide(transaction: Transaction, guild_id: int, week: int) -> None:
    """Credit the week to whoever won most in it, once. If nobody won anything, nobody gets it."""
    sql = (
        "UPDATE servers SET decided_week = $2 WHERE guild_id = $1 AND decided_week < $2 RETURNING 1"
    )
    if await transaction.run(sql, guild_id, week):
        await transaction.run(
            "UPDATE stats SET weeks_won = weeks_won + 1, last_week_won = $2"
            f" WHERE account_id = ({_leader(week)})",
            guild_id,
            week,
        )


async def champion(transaction: Transaction, guild_id: int, week: int) -> Champion | None:
    """None too if they are now forgotten, banned or reset: the runner-up does not move up."""
    rows = await transaction.run(
        f"SELECT name, {columns_of(week)[1]} FROM stats JOIN players USING (account_id)"
        f" WHERE account_id = ({_leader(week, 'AND last_week_won = $2')})",
        guild_id,
        week,
    )
    return Champion(*rows[0]) if rows else None


def _leader(week: int, also: str = "") -> str:
    column, net = columns_of(week)
    return (
        f"SELECT account_id FROM stats WHERE guild_id = $1 AND {column} = $2"
        f" AND {net} > 0 AND {bans.not_banned('account_id')} {also}"
        f" ORDER BY {net} DESC, account_id LIMIT 1"
    )
