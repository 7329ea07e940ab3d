"""A server's season: the points from all its tournaments in one calendar month."""

from dataclasses import dataclass

from bot.services.caller import Caller
from bot.services.tournaments import standings
from bot.services.tournaments.view import LISTED
from bot.storage import seasons
from bot.storage.database import Transaction
from bot.storage.seasons import Score
from bot.storage.tournaments import Entrant, Tournament


@dataclass(frozen=True, slots=True)
class Season:
    ends_at: int
    scores: list[Score]
    """The best, and then the caller's if it is not among them."""
    last_winners: list[Score]


def points_from(tournament: Tournament) -> dict[int, int]:
    """By account: one for playing, and one for each who played and finished below."""
    played = [one for one in standings.overall(tournament) if _has_played(one.entrant)]
    return {
        one.entrant.account_id: 1 + sum(other.place > one.place for other in played)
        for one in played
    }


async def read(transaction: Transaction, caller: Caller, now: float) -> Season:
    month = seasons.month_of(now)
    return Season(
        seasons.ends_at(month),
        await seasons.top(transaction, caller.guild_id, month, LISTED, caller.user_id),
        await seasons.winners(transaction, caller.guild_id, month - 1),
    )


def _has_played(entrant: Entrant) -> bool:
    return any(stack and stack.rounds_played for stack in (entrant.heat, entrant.final))
