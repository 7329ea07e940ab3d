import hashlib
import hmac
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import Deck, Hand
from blackjack.shuffle import draw_below
from tests.support.game import SEEDED, secrets

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
NEW_DECK = [rank + suit for suit in "♣♦♥♠" for rank in RANKS]


def first_cards(deck, count):
    return [str(deck.deal(Hand())) for _ in range(count)]


def fisher_yates(decks, secret, client_seed, pack):
    """The whole pack, shuffled in place as docs/fairness.md says."""
    cards, stream, block = NEW_DECK * decks, b"", 0
    for i in range(len(cards)):
        n = len(cards) - i
        word = 2**32
        while word >= 2**32 - 2**32 % n:
            if not stream:
                message = f"v1:{pack}:{block}:{client_seed}".encode()
                stream, block = hmac.new(secret, message, hashlib.sha256).digest(), block + 1
            word, stream = int.from_bytes(stream[:4], "big"), stream[4:]
        j = i + word % n
        cards[i], cards[j] = cards[j], cards[i]
    return cards


@SEEDED
@given(st.integers(1, 8), secrets, st.text("0123456789-:é♥"))
def test_the_deck_deals_the_specified_shuffle_and_then_pack_one(decks, secret, client_seed):
    packs = [card for pack in (0, 1) for card in fisher_yates(decks, secret, client_seed, pack)]
    assert first_cards(Deck(decks, secret, client_seed), len(packs)) == packs


@SEEDED
@given(st.integers(1, 8), secrets)
def test_no_card_is_dealt_twice(decks, secret):
    assert Counter(first_cards(Deck(decks, secret), 52 * decks)) == Counter(NEW_DECK * decks)


def test_words_that_would_bias_a_draw_are_skipped():
    first_biased = 2**32 - 48  # 2**32 is 48 more than a multiple of 52.
    assert draw_below(52, iter([2**32 - 1, first_biased, first_biased - 1])) == 51


@pytest.mark.parametrize(
    "deck_number",
    [lambda n: Deck(1, n.to_bytes(32)), lambda n: Deck(1, bytes(32), str(n))],
    ids=["secrets", "client seeds"],
)
def test_every_card_is_equally_likely_in_every_place(deck_number):
    expected = 40
    shuffles = (first_cards(deck_number(number), 52) for number in range(52 * expected))
    seen = Counter(placed for cards in shuffles for placed in enumerate(cards))
    squares = sum((seen[place, card] - expected) ** 2 for place in range(52) for card in NEW_DECK)
    # Each shuffle fills every row and column once, which inflates the statistic by 52/51.
    chi_square, freedom = squares / expected * 51 / 52, 51 * 51
    assert abs(chi_square - freedom) < 3.3 * math.sqrt(2 * freedom)  # p = 0.001, both tails
