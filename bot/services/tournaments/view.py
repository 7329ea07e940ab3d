"""What a tournament's message shows, and the way to Discord for it."""

import math
from dataclasses import dataclass
from typing import Protocol

from bot.services.caller import Caller
from bot.services.servers.settings import ServerSettings
from bot.services.sessions.publishing import Unshown
from bot.services.tournaments import stages, standings
from bot.services.tournaments.standings import Standing
from bot.storage.tournaments import CalledOff, Plan, Stage, Tournament

LISTED = 10
_DEFAULTS = ServerSettings()


@dataclass(frozen=True, slots=True)
class TournamentView:
    """Two are equal if they would look the same."""

    tournament_id: int
    channel_id: int
    plan: Plan
    stage: Stage
    entrants: int
    names: tuple[str | None, ...] = ()
    """The first entrants while signing up, and the finalists in the final."""
    top: tuple[Standing, ...] = ()
    finished: int = 0
    ends_at: int | None = None
    minutes_left: int = 0
    called_off: CalledOff | None = None
    pictures: bool = True
    settings: ServerSettings = _DEFAULTS
    """For its language and currency."""


@dataclass(frozen=True, slots=True)
class OwnPlace:
    stage: Stage
    standing: Standing
    entrants: int
    rounds: int
    round_ids: list[int]


class TournamentPublisher(Protocol):
    """bot/ui/tournament/publisher.py provides it."""

    async def show(
        self, card: TournamentView, message_id: int, caller: Caller | None, *, anew: bool
    ) -> int | Unshown:
        """Edit the message, or post it `anew`, and return its id. `card` is the released name."""

    async def delete(self, channel_id: int, message_id: int) -> None: ...


def view_of(
    tournament: Tournament, *, pictures: bool, settings: ServerSettings = _DEFAULTS
) -> TournamentView:
    names: list[str | None] = []
    top: list[Standing] = []
    match tournament.stage:
        case Stage.SIGN_UP:
            names = [one.name for one in tournament.entrants]
        case Stage.HEAT:
            top = [one for one in standings.of_heat(tournament) if one.rounds_played]
        case Stage.FINAL:
            names = [one.entrant.name for one in standings.of_heat(tournament) if one.entrant.final]
        case Stage.OVER if not tournament.called_off:
            top = standings.result(tournament)
    in_heat = tournament.stage is Stage.HEAT
    return TournamentView(
        tournament.id,
        tournament.channel_id,
        tournament.plan,
        tournament.stage,
        len(tournament.entrants),
        tuple(names[:LISTED]),
        tuple(top[:LISTED]),
        stages.finished_heat(tournament) if in_heat else 0,
        tournament.ends_at,
        math.ceil((tournament.ms_left or 0) / 60_000) if in_heat else 0,
        tournament.called_off,
        pictures,
        settings,
    )
