"""The state machine: what a tournament does next. It knows neither Discord nor the database.

    sign-up ─▶ heat ─▶ final ─▶ over

The heat or the final may be skipped, and any stage may be called off.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from blackjack import MAX_SEATS
from bot.services import refusals
from bot.services.clock import DAY_SECONDS
from bot.services.tournaments import standings
from bot.services.tournaments.plan import MAX_ENTRANTS, MIN_ENTRANTS
from bot.services.tournaments.standings import Standing
from bot.storage.stacks import Ending
from bot.storage.tournaments import CalledOff, Entrant, Stage, Tournament

UNSTARTED_DAYS = 14


@dataclass(frozen=True, slots=True)
class BeginHeat: ...


@dataclass(frozen=True, slots=True)
class BeginFinal:
    finalists: Sequence[Entrant]
    """In seat order."""


@dataclass(frozen=True, slots=True)
class Finish:
    winners: Sequence[Standing]
    """Those who get a title or a prize."""


@dataclass(frozen=True, slots=True)
class CallOff:
    why: CalledOff


@dataclass(frozen=True, slots=True)
class StopTables:
    table_ids: Sequence[int]
    ending: Ending


Transition = BeginHeat | BeginFinal | Finish | CallOff


def next_step(tournament: Tournament, now: float) -> Transition | StopTables | None:
    """What is due without anybody asking. Nothing is decided while a table is still in play."""
    in_play = tables_in_play(tournament)
    time_is_up = tournament.ms_left == 0
    match tournament.stage:
        case Stage.SIGN_UP if tournament.starts_by and now > tournament.starts_by:
            return CallOff(CalledOff.MISSED)
        case Stage.SIGN_UP if time_is_up:
            enough = len(tournament.entrants) >= MIN_ENTRANTS
            return start(tournament) if enough else CallOff(CalledOff.TOO_FEW)
        case Stage.SIGN_UP if tournament.ms_left is None:
            waited_days = (now - tournament.stage_began_at) / DAY_SECONDS
            return CallOff(CalledOff.NEVER_STARTED) if waited_days >= UNSTARTED_DAYS else None
        case Stage.HEAT if time_is_up and in_play:
            return StopTables(in_play, Ending.TIME_UP)
        case Stage.HEAT if time_is_up or finished_heat(tournament) == len(tournament.entrants):
            finalists = standings.qualifiers(tournament) if tournament.plan.final else []
            return BeginFinal(finalists) if len(finalists) >= MIN_ENTRANTS else _finish(tournament)
        case Stage.FINAL if not in_play:
            unseen = any(
                one.final.ending is Ending.ABANDONED for one in tournament.entrants if one.final
            )
            return CallOff(CalledOff.NO_CHANNEL) if unseen else _finish(tournament)
        case Stage.OVER if in_play:
            return StopTables(in_play, Ending.ABANDONED)
    return None


def start(tournament: Tournament) -> Transition:
    check_signing_up(tournament)
    if len(tournament.entrants) < MIN_ENTRANTS:
        raise refusals.TooFewEntrants(len(tournament.entrants), MIN_ENTRANTS)
    if tournament.plan.final and len(tournament.entrants) <= MAX_SEATS:
        return BeginFinal(tournament.entrants)
    return BeginHeat()


def call_off(tournament: Tournament, why: CalledOff) -> Transition:
    if tournament.stage is Stage.OVER:
        raise refusals.TournamentOver
    return CallOff(why)


def cancel_sign_up(tournament: Tournament) -> Transition:
    """Once play has begun, cancelling must be confirmed."""
    if tournament.stage in (Stage.HEAT, Stage.FINAL):
        raise refusals.CancellingPlay(tournament.id)
    return call_off(tournament, CalledOff.CANCELLED)


def check_signing_up(tournament: Tournament) -> None:
    if tournament.stage is Stage.OVER:
        raise refusals.TournamentOver
    if tournament.stage is not Stage.SIGN_UP:
        raise refusals.TournamentStarted


def check_room(entrants: int) -> None:
    if entrants >= MAX_ENTRANTS:
        raise refusals.TournamentFull(MAX_ENTRANTS)


def check_heat_is_on(tournament: Tournament) -> None:
    if tournament.stage is Stage.OVER:
        raise refusals.TournamentOver
    if tournament.stage is not Stage.HEAT or tournament.ms_left == 0:
        raise refusals.HeatOver


def finished_heat(tournament: Tournament) -> int:
    return sum(bool(one.heat and one.heat.ending) for one in tournament.entrants)


def tables_in_play(tournament: Tournament) -> list[int]:
    stacks = (stack for one in tournament.entrants for stack in (one.heat, one.final))
    return sorted({stack.table_id for stack in stacks if stack and not stack.ending})


def _finish(tournament: Tournament) -> Transition:
    contenders = standings.contenders(standings.result(tournament))
    if not contenders:
        return CallOff(CalledOff.NOBODY_PLAYED)
    return Finish([one for one in contenders if one.place == 1 or one.prize_cents])
