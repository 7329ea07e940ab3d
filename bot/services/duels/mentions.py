"""Whom a duel may mention: someone who needs to know, and would not see it otherwise."""

from bot.services.clock import DAY_SECONDS
from bot.storage import duels
from bot.storage.database import Transaction
from bot.storage.duels import Duel
from bot.storage.stacks import Ending

MOST_UNANSWERED = 3
AWAY_SECONDS = 5 * 60
"""After this long, a player is taken to have stopped watching the channel."""


async def may_call(
    transaction: Transaction, challenger_id: int, opponent_id: int, now: float
) -> bool:
    """Until a player has a duel, each challenger can mention them once a day, and only so many."""
    earlier = await duels.unanswered_challengers(transaction, opponent_id, now - DAY_SECONDS)
    return challenger_id not in earlier and len(set(earlier)) < MOST_UNANSWERED


def on_acceptance(duel: Duel, waited_seconds: float) -> tuple[int, ...]:
    """A challenger who never heard would lose without playing."""
    challenger_id = duel.players[0].user_id
    return (challenger_id,) if challenger_id and waited_seconds >= AWAY_SECONDS else ()


def on_result(duel: Duel, now: float) -> tuple[int, ...]:
    """Those who played and then had to wait."""
    if now - (duel.accepted_at or now) < AWAY_SECONDS:
        return ()
    played = [(one.stack, one.user_id) for one in duel.players if one.stack and one.rounds_played]
    played.sort(key=lambda pair: pair[0].last_entry_id)
    if [stack.ending for stack, _ in played] == [Ending.FINISHED] * 2:
        played.pop()  # The last to finish has just done so.
    return tuple(user_id for _, user_id in played if user_id)
