"""The coach against plain recursion, for rules and tables that the reference does not cover."""

import random
from functools import reduce
from statistics import fmean

import pytest

from blackjack import CASINO, CLASSIC, SIMPLE, Card, Deck, Game, Move, Phase, parse_cards
from blackjack.coach import advise, advise_hand, house_edge_percent
from tests.support.recursion import Recursion, full_shoe, take

ONE_DECK_CASINO = CASINO.changed({"decks": 1, "split_hands": 2})
NO_PEEK = CLASSIC.changed({"double": True, "split_hands": 2, "hits_soft_17": True})
EUROPEAN = ONE_DECK_CASINO.changed({"peek": False})


def points(cards):
    return tuple(card.get_rank_value() for card in cards)


def assert_agrees(advice, rules, hand, upcard, face_up):
    recursion = Recursion(rules, upcard and upcard.get_rank_value())
    shoe = reduce(take, points(face_up), full_shoe(rules.decks))
    expected = {move: recursion.value(move, points(hand), shoe) for move in advice.values}
    assert dict(advice.values) == pytest.approx(expected, abs=1e-12)
    assert advice.bust_chance == pytest.approx(recursion.bust_chance(points(hand), shoe), abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "hand", "upcard"),
    [
        (CLASSIC, "10 6", "A"),
        (CLASSIC, "A K", "10"),
        (CLASSIC, "4 3 5", "6"),
        (CLASSIC, "10 9 2", "A"),
        (NO_PEEK, "9 9", "10"),
        (NO_PEEK, "8 5", "A"),
        (NO_PEEK.changed({"double_after_split": True}), "9 9", "9"),
        (ONE_DECK_CASINO, "10 4", "A"),
        (ONE_DECK_CASINO, "9 3", "K"),
        (SIMPLE, "A", None),
        (SIMPLE, "9", None),
        (SIMPLE, "A 3", None),
        (SIMPLE.changed({"decks": 8}), "7 5", None),
    ],
)
def test_a_described_hand_has_the_values_that_recursion_gives(rules, hand, upcard):
    hand, shown = parse_cards(hand), parse_cards(upcard or "")
    upcard = Card.parse(upcard) if upcard else None
    assert_agrees(advise_hand(rules, hand, upcard), rules, hand, upcard, hand + shown)


@pytest.mark.parametrize("rules", [CLASSIC, SIMPLE, NO_PEEK, ONE_DECK_CASINO, EUROPEAN])
@pytest.mark.parametrize("together", [False, True])
def test_advice_at_a_full_table_counts_every_face_up_card(rules, together):
    dice = random.Random(3 + together)
    bets = dict.fromkeys(range(1, 8), rules.min_bet_cents)
    game = Game(rules, Deck(1, dice.randbytes(32)), bets, together=together)
    checked = 0
    while game.acting_seats:
        view, seat = game.view(), dice.choice(game.acting_seats)
        advice, hand = advise(view, seat), view.seat(seat).active_hand
        # Low hands would take the recursion seconds each.
        if view.phase is Phase.PLAYING and hand.total >= 12 and not hand.soft:
            upcard = next(iter(view.house.cards), None)
            assert_agrees(advice, rules, hand.cards, upcard, view.face_up_cards())
            checked += 1
        game.play(seat, advice.best)
    assert checked >= 3


@pytest.mark.parametrize("double_on", ["any", "9-11", "10-11"])
@pytest.mark.parametrize("upcard", ["A", "10", "6"])
@pytest.mark.parametrize("hand", ["A A", "4 4", "8 8", "6 5", "A 7", "10 2 4"])
def test_without_a_peek_a_small_shoe_has_the_values_that_recursion_gives(hand, upcard, double_on):
    rules = EUROPEAN.changed({"double_on": double_on})
    hand, upcard = parse_cards(hand), Card.parse(upcard)
    seen = parse_cards("A 2 3 4 5 6 7 8 9 10 10 10 10 " * 4)
    for card in [*hand, upcard, *parse_cards("A 3 5 5 6 7 9 10 10 10 10")]:
        seen.remove(card)
    advice = advise_hand(rules, hand, upcard, seen)
    assert_agrees(advice, rules, hand, upcard, [*hand, upcard, *seen])


def test_the_simple_house_edge_is_the_average_over_first_cards():
    first_cards = parse_cards("A 2 3 4 5 6 7 8 9 10 J Q K")
    worth = fmean(advise_hand(SIMPLE, [card], None).values[Move.HIT] for card in first_cards)
    assert house_edge_percent(SIMPLE) == pytest.approx(-100 * worth, abs=1e-9)
