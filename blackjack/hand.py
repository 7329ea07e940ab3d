"""Hands and their totals."""

from collections.abc import Iterable

from blackjack.cards import Card

TWENTY_ONE = 21


class Hand:
    """Cards held together. Aces count 1 or 11, whichever is best, unless `soft_aces` is off."""

    def __init__(self, cards: Iterable[Card] = (), *, soft_aces: bool = True) -> None:
        self.cards = list(cards)
        self.soft_aces = soft_aces

    def add(self, card: Card) -> None:
        self.cards.append(card)

    @property
    def total(self) -> int:
        return self.count()[0]

    @property
    def is_soft(self) -> bool:
        return self.count()[1]

    @property
    def is_bust(self) -> bool:
        return self.total > TWENTY_ONE

    def count(self) -> tuple[int, bool]:
        """The best total, and whether it holds an ace that could still drop from 11 to 1."""
        values = [card.get_rank_value() for card in self.cards]
        total = sum(values)
        high_aces = values.count(11) if self.soft_aces else 0
        while total > TWENTY_ONE and high_aces:
            total -= 10
            high_aces -= 1
        return total, high_aces > 0

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))


class StakedHand(Hand):
    """A player's hand, with the money that rides on it."""

    def __init__(self, stake_cents: int, *, soft_aces: bool = True) -> None:
        super().__init__(soft_aces=soft_aces)
        self.stake_cents = stake_cents
        self.natural = False
        self.doubled = False
        self.surrendered = False
        self.finished = False

    @property
    def is_pair(self) -> bool:
        values = [card.get_rank_value() for card in self.cards]
        return len(values) == 2 and values[0] == values[1]
