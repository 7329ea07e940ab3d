"""Cards, totals and moves in words, wherever a hand is shown."""

from blackjack import HandView, HouseView, Move
from bot.language import Language, Phrase

MOVE_LABELS = {
    Move.HIT: Phrase("Hit", context="button"),
    Move.STAND: Phrase("Stand", context="button"),
    Move.DOUBLE: Phrase("Double", context="button"),
    Move.SPLIT: Phrase("Split", context="button"),
    Move.SURRENDER: Phrase("Surrender", context="button"),
    Move.INSURE: Phrase("Insure", context="button"),
    Move.DECLINE: Phrase("No insurance", context="button"),
}
MOVES_IN_A_LIST = {
    Move.HIT: Phrase("hit", context="in a list of moves"),
    Move.STAND: Phrase("stand", context="in a list of moves"),
    Move.DOUBLE: Phrase("double", context="in a list of moves"),
    Move.SPLIT: Phrase("split", context="in a list of moves"),
    Move.SURRENDER: Phrase("surrender", context="in a list of moves"),
    Move.INSURE: Phrase("insurance", context="in a list of moves"),
}


def move_label(move: Move, language: Language) -> str:
    return language.say(MOVE_LABELS[move])


def cards_text(hand: HandView | HouseView) -> str:
    return " ".join(map(str, hand.cards))


def total_text(hand: HandView, language: Language) -> str:
    """`7 or 17` while an ace could still count either way; otherwise just the total."""
    if hand.low_total is None:
        return str(hand.total)
    return language.say("{low} or {high}", context="total", low=hand.low_total, high=hand.total)
