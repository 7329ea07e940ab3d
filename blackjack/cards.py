"""Playing cards."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Self


class Suit(Enum):
    """The suits, in the order that a new pack holds them."""

    CLUBS = "♣"
    DIAMONDS = "♦"
    HEARTS = "♥"
    SPADES = "♠"

    @property
    def letter(self) -> str:
        return self.name[0]


class Rank(Enum):
    """The ranks, in the order that a new pack holds them."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"

    __hash__ = object.__hash__  # Enum's own is written in Python, and every total needs it.


_VALUES = {rank: min(place, 10) for place, rank in enumerate(Rank, start=1)} | {Rank.ACE: 11}
_RANKS = {rank.value: rank for rank in Rank} | {"T": Rank.TEN}
_SUITS = {mark: suit for suit in Suit for mark in (suit.value, suit.letter)}
_EMOJI_SELECTOR = "\ufe0f"  # Phones add it to suits.


@dataclass(slots=True, unsafe_hash=True)
class Card:
    """A card. Which way up it lies is no part of its identity."""

    rank: Rank
    suit: Suit
    face_up: bool = field(default=True, compare=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `10♥`, `th` or a bare rank such as `K`, which is taken as a spade."""
        name = text.strip().upper().replace(_EMOJI_SELECTOR, "")
        suit = _SUITS.get(name[-1:])
        rank = _RANKS.get(name[:-1] if suit else name)
        if rank is None:
            raise ValueError(f"{text!r} is not a card: write a rank (A, 2 to 10, J, Q or K)")
        return cls(rank, suit or Suit.SPADES)

    def get_rank_value(self) -> int:
        """The card's points. An ace is 11; its hand decides whether to count it as 1."""
        return _VALUES[self.rank]

    def flip(self) -> None:
        self.face_up = not self.face_up

    def __str__(self) -> str:
        return self.rank.value + self.suit.value if self.face_up else "??"


def parse_cards(text: str) -> list[Card]:
    """Read cards separated by spaces or commas."""
    return [Card.parse(word) for word in text.replace(",", " ").split()]
