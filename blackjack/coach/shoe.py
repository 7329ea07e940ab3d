"""Cards as the coach counts them: ten kinds, since suits and pictures make no difference."""

from collections.abc import Iterable

from blackjack.cards import Card, Rank
from blackjack.hand import TWENTY_ONE
from blackjack.rules import Rules

KINDS = range(10)
ACE, TEN = 0, 9
NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
SOFT_BONUS = 10

Counts = tuple[int, ...]
"""How many cards there are of each kind, from aces to tens."""

_ONE_DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
_KIND_OF_RANK = {rank: min(place, TEN) for place, rank in enumerate(Rank)}


def kinds_of(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(_KIND_OF_RANK[card.rank] for card in cards)


def pack_without(kinds: Iterable[int], decks: int) -> Counts:
    """What is left of a full pack. A count is negative if more were taken than it holds."""
    counts = [count * decks for count in _ONE_DECK]
    for kind in kinds:
        counts[kind] -= 1
    return tuple(counts)


def points(soft_aces: bool) -> tuple[int, ...]:
    """The least that each kind counts for."""
    return (1 if soft_aces else 11, 2, 3, 4, 5, 6, 7, 8, 9, 10)


def hard_total(hand: Iterable[int], soft_aces: bool) -> int:
    worth = points(soft_aces)
    return sum(worth[kind] for kind in hand)


def best_total(hand: tuple[int, ...], soft_aces: bool) -> tuple[int, bool]:
    """The total, and whether it is soft."""
    hard = hard_total(hand, soft_aces)
    soft = soft_aces and ACE in hand and hard + SOFT_BONUS <= TWENTY_ONE
    return hard + SOFT_BONUS * soft, soft


def is_natural(hand: tuple[int, ...], rules: Rules) -> bool:
    return rules.naturals and hand in ((ACE, TEN), (TEN, ACE))


def peeked_kind(upcard: int | None, rules: Rules) -> int | None:
    """The hole card that would give the house a natural, if there is one."""
    if upcard is None or not rules.naturals:
        return None
    return {ACE: TEN, TEN: ACE}.get(upcard)
