import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import (
    CASINO,
    CLASSIC,
    Card,
    Deck,
    GenericPlayer,
    Hand,
    House,
    Player,
    Rank,
    StackedDeck,
    Suit,
    parse_cards,
)
from blackjack.deck import OutOfCards
from blackjack.money import dollars, signed_dollars
from tests.support.game import BET, SEEDED


def test_pictures_are_worth_ten_and_aces_eleven():
    values = [Card(rank, Suit.CLUBS).get_rank_value() for rank in Rank]
    assert values == [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


def test_a_flipped_card_hides_its_face_but_is_the_same_card():
    card = Card(Rank.TEN, Suit.HEARTS)
    card.flip()
    assert (str(card), card) == ("??", Card(Rank.TEN, Suit.HEARTS))
    card.flip()
    assert str(card) == "10♥"


@pytest.mark.parametrize("text", ["10♥", "10H", "th", " T♥\ufe0f "])
def test_a_card_is_read_as_people_write_it(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "1", "11H", "♥", "KX"])
def test_what_is_not_a_card_is_refused(text):
    with pytest.raises(ValueError, match="is not a card"):
        Card.parse(text)


@SEEDED
@given(st.lists(st.sampled_from([*Rank, *[Rank.ACE] * 4]), max_size=10))
def test_a_total_is_the_best_of_all_ways_to_count_the_aces(ranks):
    pictures = {"A": (1, 11), "J": (10,), "Q": (10,), "K": (10,)}
    choices = [pictures.get(rank.value) or (int(rank.value),) for rank in ranks]
    totals = {sum(way) for way in itertools.product(*choices)}
    best = max((total for total in totals if total <= 21), default=min(totals))
    cards = [Card(rank, Suit.CLUBS) for rank in ranks]
    hand = Hand(cards)
    assert (hand.total, hand.is_soft, hand.is_bust) == (best, best > min(totals), best > 21)
    assert Hand(cards, soft_aces=False).total == max(totals)


def test_a_deck_is_a_hand_that_remembers_what_it_dealt():
    deck, hand = Deck(2, bytes(32)), Hand()
    for _ in range(5):
        deck.deal(hand)
    assert isinstance(deck, Hand)
    assert len(deck.cards) == 104
    assert [deck.cards[index] for index in deck._used_indices] == hand.cards == deck.dealt


def test_a_reset_deck_repeats_itself_and_a_shuffled_one_does_not():
    deck = Deck(1, bytes(32))
    first = [deck.deal(Hand()) for _ in range(10)]
    deck.reset_deck()
    assert deck._used_indices == []
    assert [deck.deal(Hand()) for _ in range(10)] == first
    deck.shuffle(b"\1" * 32)
    assert [deck.deal(Hand()) for _ in range(10)] != first


def test_decks_given_no_secret_each_get_their_own():
    one, other = ([deck.deal(Hand()) for _ in range(52)] for deck in (Deck(), Deck()))
    assert one != other


def test_dealing_face_down_does_not_turn_the_card_in_other_decks():
    Deck(1, bytes(32)).deal(Hand(), face_up=False)
    assert all(card.face_up for card in Deck().cards)


def test_a_stacked_deck_says_when_it_runs_out():
    with pytest.raises(OutOfCards, match="these 2 cards"):
        StackedDeck("2 3").additional_cards(House(CLASSIC))


def test_a_generic_player_is_abstract():
    with pytest.raises(TypeError, match="abstract"):
        GenericPlayer()


def test_a_player_gets_one_card_for_each_asking():
    deck, player = StackedDeck("2 3"), Player(BET, CLASSIC)
    deck.additional_cards(player)
    assert player.hand.cards == []
    player.ask_for_card()
    deck.additional_cards(player)
    assert player.hand.cards == parse_cards("2")


@pytest.mark.parametrize(
    ("cards", "hits_soft_17", "total"),
    [
        ("10 6 2", False, 18),
        ("10 7 2", True, 17),
        ("A 6 2", False, 17),
        ("A 6 2", True, 19),
        ("A 7 2", True, 18),
        ("A 5 K 2", False, 18),
        ("A 6 K 2", True, 17),
    ],
)
def test_the_house_draws_to_17(cards, hits_soft_17, total):
    house = House(CASINO.changed({"hits_soft_17": hits_soft_17}))
    StackedDeck(cards).additional_cards(house)
    assert house.hand.total == total


def test_money_shows_cents_only_when_there_are_some():
    assert [dollars(cents) for cents in (100_000, 750, -5)] == ["$1,000", "$7.50", "−$0.05"]
    assert [signed_dollars(cents) for cents in (100, 0, -100)] == ["+$1", "$0", "−$1"]
