"""The real engine, played by the coach, to measure what the coach calculates."""

from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from blackjack import CASINO, Deck, Game, Phase
from blackjack.coach import advise
from blackjack.coach.advice import on_position
from blackjack.coach.position import Position

PLAIN = CASINO.changed({"surrender": False})
CHANGES = {
    "double_on=9-11": {"double_on": "9-11"},
    "double_on=10-11": {"double_on": "10-11"},
    "resplit_aces=yes": {"resplit_aces": True},
    "peek=no": {"peek": False},
}
STANDARD_ERRORS = 3


class Estimate(NamedTuple):
    """A house edge in percentage points, give or take `STANDARD_ERRORS`."""

    edge: float
    error: float

    @classmethod
    def of(cls, losses):
        return cls(100 * fmean(losses), 100 * STANDARD_ERRORS * stdev(losses) / sqrt(len(losses)))

    @classmethod
    def of_change(cls, losses, plain_losses):
        """On the same shuffles most rounds end alike, so this error is far the smaller."""
        return cls.of([one - plain for one, plain in zip(losses, plain_losses, strict=True)])

    def covers(self, edge):
        return abs(edge - self.edge) <= self.error


def losses(rules, rounds, seed=1):
    """What a lone player loses in each round, in bets. A seed gives any rules the same shuffles."""
    dice, bet = Random(seed), rules.min_bet_cents
    best_move = cache(lambda position: on_position(position).best)  # The coach's own is too small.
    lost = []
    for _ in range(rounds):
        game = Game(rules, Deck(rules.decks, dice.randbytes(32)), {1: bet})
        while (view := game.view()).phase is not Phase.SETTLED:
            [seat] = view.seats
            if view.phase is Phase.INSURANCE:
                game.play(1, advise(view, 1).best)
            else:
                game.play(1, best_move(Position.at_table(view, seat, seat.active_hand.cards)))
        lost.append(-view.seats[0].net_cents / bet)
    return lost
