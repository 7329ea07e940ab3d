"""What a duel's message shows, and the way to Discord for it."""

from dataclasses import dataclass
from typing import Protocol

from blackjack.shuffle import commitment, earlier_secret
from bot.services.caller import Caller
from bot.services.duels.result import Result
from bot.services.servers.settings import ServerSettings
from bot.services.sessions.publishing import Unshown
from bot.storage.duels import CalledOff, Duel
from bot.storage.tournaments import Plan


@dataclass(frozen=True, slots=True)
class DuelView:
    """Until it has a result, it holds nothing of a player's rounds but their number."""

    duel_id: int
    channel_id: int
    settings: ServerSettings
    plan: Plan
    stake_cents: int
    commitment: str
    """Of the first round's secret, which fixes all the others."""
    names: tuple[str | None, ...]
    """The challenger's, and then the opponent's if there is one yet."""
    rounds_played: tuple[int, ...]
    accepted: bool
    ends_at: int | None
    called_off: CalledOff | None
    result: Result | None
    mention: tuple[int, ...] = ()


class DuelPublisher(Protocol):
    """bot/ui/duel/publisher.py provides it."""

    async def show(
        self, view: DuelView, message_id: int, caller: Caller | None, *, anew: bool
    ) -> int | Unshown:
        """Edit the message, or post it `anew`, and return its id."""

    async def delete(self, channel_id: int, message_id: int) -> None: ...


def view_of(duel: Duel, settings: ServerSettings, result: Result | None) -> DuelView:
    return DuelView(
        duel.id,
        duel.channel_id,
        settings,
        duel.plan,
        duel.stake_cents,
        commitment(earlier_secret(duel.last_secret, duel.plan.rounds - 1)),
        tuple(one.name for one in duel.players),
        tuple(one.rounds_played for one in duel.players),
        accepted=duel.accepted_at is not None,
        ends_at=duel.due_at,
        called_off=duel.called_off,
        result=result,
    )
