"""Cards and hands as ASCII, coloured only at a terminal."""

from collections.abc import Sequence

from termcolor import colored

from blackjack import Card, Hand, HandView, HouseView, Suit

HOUSE = "House"


def card_text(card: Card) -> str:
    red = card.suit in (Suit.DIAMONDS, Suit.HEARTS)
    return colored(card.rank.value + card.suit.letter, "red" if red else None, attrs=["bold"])


def hand_line(name: str, hand: HandView) -> str:
    """`Ann AD 6C (7 or 17)`."""
    return _line(name, hand.cards, f"({hand.total_text})")


def house_line(house: HouseView) -> str:
    """`House 7H xx`, or `House 7H 9C (16)` once the hole card is turned."""
    return _line(HOUSE, house.cards, "xx" if house.has_hidden_card else f"({house.total})")


def house_lines(house: HouseView) -> list[str]:
    """The house's hand as it grew, from the turn of the hole card."""
    stages = (house.cards[:count] for count in range(2, len(house.cards) + 1))
    return [house_line(HouseView(cards, Hand(cards).total)) for cards in stages]


def heading(text: str) -> str:
    return colored(text, "cyan", attrs=["bold"])


def news(text: str, gain: int) -> str:
    """Green for a gain, red for a loss and yellow for neither."""
    return colored(text, "green" if gain > 0 else "red" if gain < 0 else "yellow")


def _line(name: str, cards: Sequence[Card], ending: str) -> str:
    return " ".join([name, *map(card_text, cards), ending])
