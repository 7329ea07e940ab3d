"""A round as the players see it. Until the showdown, no view holds the hole card."""

from collections.abc import Iterator
from dataclasses import dataclass

from blackjack.cards import Card, Rank, Suit
from blackjack.hand import TWENTY_ONE
from blackjack.moves import Move, Phase
from blackjack.outcomes import Result
from blackjack.rules import Rules


@dataclass(frozen=True, slots=True)
class HandView:
    cards: tuple[Card, ...]
    total: int
    soft: bool
    stake_cents: int
    natural: bool = False
    doubled: bool = False
    surrendered: bool = False
    finished: bool = False
    active: bool = False
    """Whether this hand's player must decide about it now."""
    result: Result | None = None

    @property
    def bust(self) -> bool:
        return self.total > TWENTY_ONE

    @property
    def low_total(self) -> int | None:
        """The total with its ace as 1, while the ace could still count either way."""
        undecided = self.soft and not self.finished and self.total < TWENTY_ONE
        return self.total - 10 if undecided else None

    @property
    def total_text(self) -> str:
        """`7 or 17`, or just the total."""
        return f"{self.low_total} or {self.total}" if self.low_total else str(self.total)


@dataclass(frozen=True, slots=True)
class SeatView:
    number: int
    bet_cents: int
    hands: tuple[HandView, ...]
    legal_moves: tuple[Move, ...] = ()
    insurance_cents: int = 0
    insurance_net_cents: int = 0
    """What insurance won or lost: 0 until the peek, or without one until the showdown."""

    @property
    def active_hand(self) -> HandView | None:
        return next((hand for hand in self.hands if hand.active), None)

    @property
    def staked_cents(self) -> int:
        return sum(hand.stake_cents for hand in self.hands) + self.insurance_cents

    @property
    def net_cents(self) -> int:
        """The seat's win or loss over the whole round, once it is settled."""
        hands = sum(hand.result.net_cents for hand in self.hands if hand.result)
        return hands + self.insurance_net_cents


@dataclass(frozen=True, slots=True)
class HouseView:
    cards: tuple[Card, ...]
    """Its face-up cards, in the order drawn."""
    total: int
    has_hidden_card: bool = False
    natural: bool = False

    @property
    def bust(self) -> bool:
        return self.total > TWENTY_ONE


@dataclass(frozen=True, slots=True)
class RoundView:
    rules: Rules
    phase: Phase
    house: HouseView
    seats: tuple[SeatView, ...]

    @property
    def acting_seats(self) -> tuple[int, ...]:
        return tuple(seat.number for seat in self.seats if seat.legal_moves)

    @property
    def needed_another_pack(self) -> bool:
        """Whether the round has used up its decks, so that a card may be seen once too often."""
        dealt = sum(1 for _ in self.face_up_cards()) + self.house.has_hidden_card
        return dealt > self.rules.decks * len(Rank) * len(Suit)

    def seat(self, number: int) -> SeatView | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def face_up_cards(self) -> Iterator[Card]:
        yield from self.house.cards
        for seat in self.seats:
            for hand in seat.hands:
                yield from hand.cards
