"""The value of splitting a pair, with every split that may follow.

All that one split hand tells about another is whether its second card paired it. A card that is
unknown changes no value, so "some other card has gone" is worth "any card has gone" less "a pair
card has gone". That leaves only shoes with a few pair cards out to be solved.
"""

from typing import NamedTuple

import numpy as np

from blackjack.coach import shoe
from blackjack.coach.draws import Floats
from blackjack.coach.plays import Plays, room_in
from blackjack.coach.position import Position
from blackjack.rules import Rules

_ONE_CARD = 10  # The most points that a split ace draws.


class _SplitHand(NamedTuple):
    """Weighted values of one hand that is not split again."""

    whole: float
    unpaired: float
    """The part of it in which the second card is no pair card."""


def room_after_split(kind: int, rules: Rules) -> int:
    return _ONE_CARD if kind == shoe.ACE else room_in((kind,), rules)


def splits_left(position: Position) -> int:
    """How often the seat may still split, counting this time."""
    if position.hand[0] == shoe.ACE:
        return 1
    return position.rules.split_hands - position.hands_held


def most_pair_cards_out(position: Position) -> int:
    """How many more pair cards the shoes that `Split` solves can lack."""
    return 2 * (splits_left(position) - 1) + position.hands_waiting


class Split:
    def __init__(self, position: Position, unseen: Floats, plays: Plays) -> None:
        """`plays` is for the `unseen` cards."""
        self._position = position
        self._kind = position.hand[0]
        self._unseen = unseen
        self._plays = plays
        self._solved: dict[int, _SplitHand] = {}

    def value(self) -> float:
        """In initial bets. A split made now is one that the hands still waiting cannot have."""
        waiting, splits = self._position.hands_waiting, splits_left(self._position)
        weighted = self._best(waiting + 2, splits - 1) - self._best(waiting, splits)
        return weighted / self._plays.chance_of_play

    def _best(self, hands: int, splits: int) -> float:
        """One-card hands that either split whenever they can, or never."""
        return max(self._splitting(hands, splits, 0), self._splitting(hands, 0, 0))

    def _splitting(self, hands: int, splits: int, out: int) -> float:
        """One-card hands that split whenever they can, once `out` more pair cards have come."""
        if not hands or out > self._unseen[self._kind]:
            return 0
        first = self._hand(out)
        if not splits:
            return hands * first.whole
        paired = self._splitting(hands + 1, splits - 1, out + 1)
        rest = self._splitting(hands - 1, splits, out) - self._splitting(hands - 1, splits, out + 1)
        return paired + first.unpaired + rest

    def _hand(self, out: int) -> _SplitHand:
        """Weighted also by the chance that `out` cards in a row are pair cards."""
        if out not in self._solved:
            kind, unseen, gone = self._kind, self._unseen, np.arange(out)
            chance = np.prod((unseen[kind] - gone) / (unseen.sum() - gone))
            by_second_card = chance * self._plays_without(out).split_hand(kind)
            whole = float(by_second_card.sum())
            self._solved[out] = _SplitHand(whole, whole - float(by_second_card[kind]))
        return self._solved[out]

    def _plays_without(self, out: int) -> Plays:
        if not out:
            return self._plays
        rules, kind = self._position.rules, self._kind
        unseen = self._unseen - out * np.equal(shoe.KINDS, kind)
        return Plays(rules, self._position.upcard, unseen, room_after_split(kind, rules))
