"""Who ranks where, who reaches the final, and who wins what."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import inf

from blackjack import MAX_SEATS
from bot.storage.stacks import Ending, Stack
from bot.storage.tournaments import Entrant, Stage, Tournament

PRIZE_SHARES = (5, 3, 2)


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: Entrant
    stage: Stage
    """The last that they were in."""
    place: int
    """Shared by all who are level."""
    cents: int
    rounds_played: int
    prize_cents: int = 0


def of_heat(tournament: Tournament) -> list[Standing]:
    """Of two who are level, whoever finished first comes first."""
    by_finish = sorted(tournament.entrants, key=lambda one: _finished_at(one.heat))
    return _ranked([(one, one.heat) for one in by_finish], Stage.HEAT)


def overall(tournament: Tournament) -> list[Standing]:
    """The finalists, and below them the rest as the heat left them."""
    finalists = [(one, one.final) for one in tournament.entrants if one.final]
    others = replace(
        tournament, entrants=tuple(one for one in tournament.entrants if not one.final)
    )
    rest = [replace(one, place=one.place + len(finalists)) for one in of_heat(others)]
    return _ranked(finalists, Stage.FINAL) + rest


def qualifiers(tournament: Tournament) -> list[Entrant]:
    least_bet = tournament.plan.rules.min_bet_cents
    still_in = [one for one in of_heat(tournament) if one.rounds_played and one.cents >= least_bet]
    return [one.entrant for one in still_in[:MAX_SEATS]]


def contenders(standings: Sequence[Standing]) -> list[Standing]:
    """Those who can win something: they played in the stage that decided the tournament."""
    return [one for one in standings if one.rounds_played and one.stage is standings[0].stage]


def result(tournament: Tournament) -> list[Standing]:
    """The overall standings, with the prize shared out."""
    standings = overall(tournament)
    entry_order = {one.account_id: index for index, one in enumerate(tournament.entrants)}
    in_order = sorted(contenders(standings), key=lambda one: entry_order[one.entrant.account_id])
    prizes = split_prize(tournament.plan.prize_cents, [one.place for one in in_order])
    won = {one.entrant.account_id: cents for one, cents in zip(in_order, prizes, strict=True)}
    return [replace(one, prize_cents=won.get(one.entrant.account_id, 0)) for one in standings]


def split_prize(cents: int, places: Sequence[int]) -> list[int]:
    """What each player wins, given their places in order of entry. All of it is paid."""
    shares = PRIZE_SHARES[: len(places)]
    prizes = [0] * len(places)
    paid = [index for index, place in enumerate(places) if place <= len(shares)]
    for place in {places[index] for index in paid}:
        tied = [index for index in paid if places[index] == place]
        pot = cents * sum(shares[place - 1 :][: len(tied)]) // sum(shares)
        for index in tied:
            prizes[index] = pot // len(tied)
        prizes[tied[0]] += pot % len(tied)
    if paid:
        prizes[paid[0]] += cents - sum(prizes)
    return prizes


def _finished_at(stack: Stack | None) -> float:
    return stack.last_entry_id if stack and stack.ending is Ending.FINISHED else inf


def _ranked(stacks: Sequence[tuple[Entrant, Stack | None]], stage: Stage) -> list[Standing]:
    """Most chips first, and those who played no round last. Equals keep their order."""
    unplaced = [
        Standing(entrant, stage, 0, stack.cents, stack.rounds_played)
        if stack and stack.rounds_played
        else Standing(entrant, stage, 0, 0, 0)
        for entrant, stack in stacks
    ]

    def score(standing: Standing) -> tuple[bool, int]:
        return not standing.rounds_played, -standing.cents

    ranked: list[Standing] = []
    for _, level in groupby(sorted(unplaced, key=score), score):
        place = len(ranked) + 1
        ranked += [replace(one, place=place) for one in level]
    return ranked
