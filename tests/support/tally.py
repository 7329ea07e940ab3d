"""A tournament's result, worked out again from its rounds' records and the manual's rules alone."""

import json
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from blackjack.record import Replay
from blackjack.verify import verify


@dataclass
class Tally:
    entrants: list
    """Their names, in order of entry."""
    finalists: list
    places: dict
    cents: dict
    """In the last stage that each was in."""
    prizes: dict
    """Exact, so they may have parts of a cent."""
    chips_after: dict
    """What a round left each of its players with, by its number and their name, before forfeits."""


async def tally(transaction, tournament_id):
    run = transaction.run
    ((plan,),) = await run("SELECT plan FROM tournaments WHERE id = $1", tournament_id)
    plan = json.loads(plan)
    names = await run(
        "SELECT name FROM entrants JOIN players USING (account_id) WHERE tournament_id = $1"
        " ORDER BY id",
        tournament_id,
    )
    entrants = [name for (name,) in names]
    owners = {
        account_id: (stage, name)
        for account_id, stage, name in await run(
            "SELECT stacks.account_id, stage, name FROM stacks"
            " JOIN players ON players.account_id = owner_id WHERE tournament_id = $1",
            tournament_id,
        )
    }
    nets, settled_as, chips_after = defaultdict(list), {}, {}
    for round_id, record, seats, order in await run(
        "SELECT rounds.id, record, accounts, MAX(entries.id) FROM stacks"
        " JOIN entries USING (account_id) JOIN rounds ON rounds.id = round_id"
        " WHERE tournament_id = $1 AND kind = 'settlement'"
        " GROUP BY rounds.id, record, accounts ORDER BY rounds.id",
        tournament_id,
    ):
        record = json.loads(record)
        verify(record)
        showdown = Replay.of(record).showdown()
        for seat, account_id, _ in json.loads(seats):
            who = owners[account_id]
            nets[who].append(showdown.seat(seat).net_cents)
            settled_as[who] = order
            chips_after[round_id, who[1]] = plan["chips_cents"] + sum(nets[who])

    start, least_bet = plan["chips_cents"], plan["chips_cents"] // 100

    def chips(stage, name):
        """Less than nothing for someone who played no round."""
        played = nets[stage, name]
        assert len(played) <= plan["rounds"]
        forfeits = (plan["rounds"] - len(played)) * start // 10
        return max(start + sum(played) - forfeits, 0) if played else -1

    def finished_as(name):
        complete = len(nets["heat", name]) == plan["rounds"]
        return settled_as["heat", name] if complete else float("inf")

    finalists = entrants if plan["final"] else []
    if len(finalists) > 7:
        best = sorted(entrants, key=lambda name: (-chips("heat", name), finished_as(name)))
        finalists = [name for name in best if chips("heat", name) >= least_bet][:7]
    if len(finalists) < 2:
        finalists = []

    scores = {
        name: (name in finalists, chips("final" if name in finalists else "heat", name))
        for name in entrants
    }
    places = {name: 1 + sum(other > scores[name] for other in scores.values()) for name in entrants}
    eligible = [name for name in finalists or entrants if scores[name][1] >= 0]
    shares, prizes = [50, 30, 20][: len(eligible)], {}
    for name in eligible:
        level = [other for other in eligible if places[other] == places[name]]
        if share := sum(shares[places[name] - 1 : places[name] - 1 + len(level)]):
            prizes[name] = Fraction(plan["prize_cents"] * share, sum(shares) * len(level))
    cents = {name: max(score, 0) for name, (_, score) in scores.items()}
    return Tally(entrants, finalists, places, cents, prizes, chips_after)
