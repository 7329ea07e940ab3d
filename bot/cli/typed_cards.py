"""Cards and totals, in the ways that people write them."""

import re
import unicodedata
from typing import NamedTuple

from blackjack import Card
from blackjack.hand import TWENTY_ONE

_SUIT_SIGNS = re.compile("[♠♣♥♦♤♧♡♢\ufe0f]")
_SEPARATORS = re.compile(r"[\s,;+/&-]+")
_CARD = re.compile(r"(10|[2-9TJQKA])[SCHD]?")
_RUN_TOGETHER = re.compile(f"(?:{_CARD.pattern})+")
_NAMES = {"ACE": "A", "KING": "K", "QUEEN": "Q", "JACK": "J", "TEN": "10", "1": "A", "11": "A"}
_TOTAL = re.compile(r"(HARD|SOFT|H|S)?\s*([0-9]{1,2})")
_LEAST_HARD, _LEAST_SOFT, _ABOVE_ANY_RANK = 2, 12, 11


class Total(NamedTuple):
    points: int
    soft: bool

    def __str__(self) -> str:
        return f"{'soft' if self.soft else 'hard'} {self.points}"


def read_total(text: str) -> Total | None:
    """`16`, `hard 9` or `soft 18`. None for what may be cards, such as `9` or `88`."""
    match = _TOTAL.fullmatch(_plain(text))
    if match is None:
        return None
    kind, points = match[1], int(match[2])
    if kind is None:
        return Total(points, soft=False) if _ABOVE_ANY_RANK <= points <= TWENTY_ONE else None
    total = Total(points, soft=kind.startswith("S"))
    least = _LEAST_SOFT if total.soft else _LEAST_HARD
    if not least <= points <= TWENTY_ONE:
        raise ValueError(f"no hand is {total}: such totals run from {least} to {TWENTY_ONE}")
    return total


def read_cards(text: str) -> list[Card]:
    """`10 6`, `A7`, `AsKd`, `♠10 ♥6` or `ace, 7`. No odds depend on suits, so they go."""
    cards: list[Card] = []
    for word in filter(None, _SEPARATORS.split(_SUIT_SIGNS.sub(" ", _plain(text)))):
        word = _NAMES.get(word, word)
        ranks = _CARD.findall(word) if _RUN_TOGETHER.fullmatch(word) else [word]
        cards += map(Card.parse, ranks)
    return cards


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().upper()
