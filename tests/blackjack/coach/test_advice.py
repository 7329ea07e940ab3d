import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack import CASINO, CLASSIC, SIMPLE, Card, Deck, Game, Move, StackedDeck, parse_cards
from blackjack.coach import advise, advise_hand, grade_round
from blackjack.record import Replay, write_record


def solo(rules, cards, *moves):
    """Cards go to the player, the upcard, the player, the hole, and then whoever draws."""
    game = Game(rules, StackedDeck(cards), {1: rules.min_bet_cents})
    for move in moves:
        game.play(1, move)
    return game


def advice_on(rules, cards, *moves):
    return advise(solo(rules, cards, *moves).view(), 1)


def test_the_hole_card_makes_no_difference():
    assert advice_on(CASINO, "10 9 6 2") == advice_on(CASINO, "10 9 6 K")


def test_a_mistake_loses_its_gap_to_the_best_move():
    advice = advice_on(CASINO, "6 6 5 10")
    assert advice.best is Move.DOUBLE
    assert advice.loss(Move.DOUBLE) == 0
    assert advice.loss(Move.HIT) == advice.values[Move.DOUBLE] - advice.values[Move.HIT] > 0.3
    with pytest.raises(ValueError, match="split is not among the legal moves"):
        advice.loss(Move.SPLIT)


@pytest.mark.parametrize("upcard", ["A", "6", "10"])
def test_a_certain_bust_or_a_safe_card_has_no_rounding_error(upcard):
    def bust_chance(hand):
        return advise_hand(CASINO, parse_cards(hand), Card.parse(upcard)).bust_chance

    assert (bust_chance("10 9 2"), bust_chance("6 5"), bust_chance("A 9")) == (1, 0, 0)


def test_moves_that_the_seat_cannot_afford_are_left_out():
    advice = advise(solo(CASINO, "8 6 8 10").view({1: 0}), 1)
    assert tuple(advice.values) == (Move.HIT, Move.STAND, Move.SURRENDER)
    assert advice.best is Move.STAND


@pytest.mark.parametrize("seat", [1, 2])
def test_a_seat_with_nothing_to_decide_gets_no_advice(seat):
    with pytest.raises(ValueError, match=f"seat {seat} has no decision"):
        advise(solo(CLASSIC, "10 10 9 10", Move.STAND).view(), seat)


@pytest.mark.parametrize(
    ("rules", "cards"), [(CASINO, "8 6 8 9"), (CASINO, "8 6 7 9"), (SIMPLE, "8")]
)
def test_a_described_hand_gets_the_advice_it_would_at_a_table(rules, cards):
    view = solo(rules, cards).view()
    upcard = next(iter(view.house.cards), None)
    assert advise_hand(rules, view.seats[0].hands[0].cards, upcard) == advise(view, 1)


def test_insurance_is_worth_its_payout_less_its_cost():
    advice = advice_on(CASINO, "10 A 6 9")
    tens = 95 / 309
    assert advice.house_natural_chance == pytest.approx(tens)
    assert dict(advice.values) == pytest.approx({Move.INSURE: 1.5 * tens - 0.5, Move.DECLINE: 0})
    assert (advice.best, advice.bust_chance) == (Move.DECLINE, None)


@pytest.mark.parametrize(
    ("cards", "best", "declining_loses"),
    [("2 3 A 4 5 9", Move.INSURE, True), ("2 3 4 A 5 6 K 9", Move.DECLINE, False)],
)
def test_insurance_is_taken_only_when_over_a_third_of_the_cards_are_tens(
    cards, best, declining_loses
):
    seats = range(1, len(cards.split()) // 2)
    game = Game(CASINO.changed({"decks": 1}), StackedDeck(cards), dict.fromkeys(seats, 1000))
    advice = advise(game.view(), 1)
    assert advice.best is best
    assert advice.loss(Move.INSURE) == 0
    assert (advice.loss(Move.DECLINE) > 0) is declining_loses


def test_a_split_hand_is_valued_with_its_sibling_seen():
    advice = advice_on(CASINO.changed({"double_after_split": False}), "8 6 8 9 3", Move.SPLIT)
    alone = advise_hand(CASINO, parse_cards("8 3"), Card.parse("6"), parse_cards("8")).values
    assert advice.values == {Move.HIT: alone[Move.HIT], Move.STAND: alone[Move.STAND]}


def test_21_after_a_split_is_no_natural():
    assert 0.8 < advice_on(CASINO, "10 6 10 9 A", Move.SPLIT).values[Move.STAND] < 1


def test_the_last_split_allowed_is_worth_two_hands():
    advice = advice_on(CASINO.changed({"split_hands": 3}), "8 6 8 9 3 8", Move.SPLIT, Move.STAND)
    two_hands = CASINO.changed({"split_hands": 2})
    expected = advise_hand(two_hands, parse_cards("8 8"), Card.parse("6"), parse_cards("8 3"))
    assert advice.values[Move.SPLIT] == pytest.approx(expected.values[Move.SPLIT], abs=1e-12)


def test_a_resplit_is_worth_more_with_hands_to_spare_and_less_if_another_hand_waits():
    def resplit(split_hands):
        rules = CASINO.changed({"split_hands": split_hands})
        return advice_on(rules, "8 6 8 9 8", Move.SPLIT).values[Move.SPLIT]

    two_hands = CASINO.changed({"split_hands": 2})
    plain = advise_hand(two_hands, parse_cards("8 8"), Card.parse("6"), parse_cards("8"))
    assert resplit(3) < plain.values[Move.SPLIT] < resplit(4)


def test_advice_holds_up_as_a_round_uses_up_its_pack():
    rules = CASINO.changed({"decks": 1})
    dice = random.Random(1)
    into_the_next_pack = 0
    for _ in range(400):
        secret = dice.randbytes(32)
        game = Game(rules, Deck(1, secret), dict.fromkeys(range(1, 8), 1000))
        late_views = []
        while game.acting_seats:
            seat = game.acting_seats[0]
            if len(game.deck.dealt) > 40:
                late_views.append((game.view(), seat))
            greediest = (Move.DECLINE, Move.SPLIT, Move.HIT)
            game.play(seat, next(move for move in greediest if move in game.legal_moves(seat)))
        for view, seat in late_views:
            assert_sound(advise(view, seat), view.seat(seat).legal_moves)
            into_the_next_pack += len(list(view.face_up_cards())) >= 52
    assert into_the_next_pack


@pytest.mark.parametrize("rules", [CASINO.changed({"decks": 1}), CLASSIC])
@pytest.mark.parametrize("unseen", ["9", "10 5", "A A 10", "10 10 10 10 8", "8 8 10 10 10 10"])
@pytest.mark.parametrize("upcard", ["A", "2", "10"])
def test_advice_holds_up_on_the_last_few_cards(rules, unseen, upcard):
    seen = parse_cards("A 2 3 4 5 6 7 8 9 10 10 10 10 " * 4)
    for card in parse_cards(f"8 8 {upcard} {unseen}"):
        seen.remove(card)
    advice = advise_hand(rules, parse_cards("8 8"), Card.parse(upcard), seen)
    assert_sound(advice, tuple(move for move in rules.moves if move not in ("insure", "decline")))


def assert_sound(advice, legal_moves):
    assert tuple(advice.values) == legal_moves
    assert 0 <= advice.bust_chance <= 1
    for move, value in advice.values.items():
        assert abs(value) <= {Move.SPLIT: 8, Move.DOUBLE: 2}.get(move, 1) + 1e-12


def test_threads_get_the_same_advice_as_one_alone():
    hands = itertools.product(["A", "4", "9", "K"], repeat=3)
    views = [solo(CLASSIC, " ".join((*cards, "7"))).view() for cards in hands] * 2
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(advise, views, itertools.repeat(1)))
    assert together == [
        advise_hand(CLASSIC, view.seats[0].hands[0].cards, view.house.cards[0]) for view in views
    ]


def grades_of(game):
    return grade_round(Replay.of(write_record(game, bytes(32), "")))


def test_each_decision_is_graded_at_its_seats_bet_unless_it_was_automatic():
    game = Game(CASINO, StackedDeck("10 6 6 10 5 10 2 K"), {1: 1000, 4: 50_000})
    game.play(1, Move.STAND, hinted=True)
    game.play(4, Move.HIT)
    game.play(4, Move.STAND, automatic=True)
    right, wrong = grades_of(game)
    assert (right.decision.hinted, right.loss, right.loss_cents) == (True, 0, 0)
    assert (wrong.decision.seat, wrong.advice.best) == (4, Move.DOUBLE)
    assert wrong.view.seat(4).active_hand.total == 11
    assert wrong.loss_cents == round(50_000 * wrong.advice.loss(Move.HIT)) > 15_000


def test_not_doubling_is_no_mistake_without_the_money():
    game = solo(CASINO, "6 6 5 10 9 K")
    game.play(1, Move.HIT, funds_cents=0)
    game.play(1, Move.STAND, funds_cents=0)
    assert [grade.loss for grade in grades_of(game)] == [0, 0]


def test_without_a_peek_a_natural_may_yet_be_tied():
    advice = advise_hand(CASINO.changed({"peek": False}), parse_cards("A K"), Card.parse("A"))
    assert advice.values[Move.STAND] == pytest.approx(1.5 * (1 - 95 / 309))


def test_without_a_peek_a_certain_house_natural_takes_every_stake():
    rules = CASINO.changed({"decks": 1, "peek": False, "split_hands": 2})
    seen = parse_cards("A A A 8 8 " + "2 3 4 5 6 7 9 " * 4)
    advice = advise_hand(rules, parse_cards("8 8"), Card.parse("A"), seen)
    expected = {Move.HIT: -1, Move.STAND: -1, Move.DOUBLE: -2, Move.SPLIT: -2}
    assert dict(advice.values) == pytest.approx(expected)
