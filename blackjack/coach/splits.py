"""The value of splitting a pair, with every split that may follow.

All that one split hand tells about another is whether its second card paired it. A card that is
unknown changes no value, so "some other card has gone" is worth "any card has gone" less "a pair
card has gone". That leaves only shoes with a few pair cards out to be solved.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from blackjack.coach import shoe
from blackjack.coach.chances import chances_with_more
from blackjack.coach.draws import draws_within
from blackjack.coach.house import standing_hands
from blackjack.coach.plays import Plays, enough_cards, room_in
from blackjack.coach.position import Position

_ONE_CARD = 10  # The most points that a split ace draws.


class _SplitHand(NamedTuple):
    """One hand that is not split again, weighted also by the chance of the pair cards out."""

    whole: float
    unpaired: float
    """The part of its value in which the second card is no pair card."""


def split_value(position: Position) -> float:
    """In initial bets. A split made now is one that the hands still waiting cannot have."""
    rules, kind, waiting = position.rules, position.hand[0], position.hands_waiting
    just_once = kind == shoe.ACE and not rules.resplit_aces
    splits = 1 if just_once else rules.split_hands - position.hands_held
    by_cards_out, chance_of_play = _solve(position, most_out=2 * (splits - 1) + waiting)
    weighted = _best(by_cards_out, waiting + 2, splits - 1) - _best(by_cards_out, waiting, splits)
    return weighted / chance_of_play


def _solve(position: Position, most_out: int) -> tuple[list[_SplitHand], float]:
    """A hand for each number of pair cards out that the shoe can supply, and `chance_of_play`."""
    rules, kind, upcard = position.rules, position.hand[0], position.upcard
    room = _ONE_CARD if kind == shoe.ACE else room_in((kind,), rules)
    pair_cards = (kind,) * min(most_out, position.unseen[kind])
    unseen = enough_cards(position, room + shoe.hard_total(pair_cards, rules.soft_aces))
    draws, house = draws_within(room, rules.soft_aces), standing_hands(upcard, rules)
    alone, together = chances_with_more(
        unseen, draws, house, kind, min(most_out, int(unseen[kind]))
    )
    pair_card = np.equal(shoe.KINDS, kind)
    plays = [
        Plays(rules, upcard, unseen - out * pair_card, draws, alone[out], together[out])
        for out in range(len(alone))
    ]
    by_second_card = (one.split_hand(kind) for one in plays)
    hands = [_SplitHand(float(one.sum()), float(one[~pair_card].sum())) for one in by_second_card]
    return hands, plays[0].chance_of_play


def _best(by_cards_out: Sequence[_SplitHand], hands: int, splits: int) -> float:
    """One-card hands that either split whenever they can, or never."""
    return max(_splitting(by_cards_out, hands, splits), _splitting(by_cards_out, hands, 0))


def _splitting(by_cards_out: Sequence[_SplitHand], hands: int, splits: int) -> float:
    """One-card hands that split whenever they can."""
    if not hands or not by_cards_out:
        return 0
    first, *one_more_out = by_cards_out
    if not splits:
        return hands * first.whole
    paired = _splitting(one_more_out, hands + 1, splits - 1)
    rest = _splitting(by_cards_out, hands - 1, splits) - _splitting(one_more_out, hands - 1, splits)
    return paired + first.unpaired + rest
