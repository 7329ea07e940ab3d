"""The rules of play, one stacked deck at a time. Every bet is $100."""

from collections import Counter

import pytest

from blackjack import (
    CASINO,
    CLASSIC,
    SIMPLE,
    Deck,
    Game,
    IllegalMove,
    Move,
    Objection,
    Phase,
    StackedDeck,
    parse_cards,
)
from blackjack.record import Replay, write_record
from blackjack.verify import verify
from tests.support.game import BET, deal, play, play_out, results

# The player's cards, the house's, the next cards, the moves, and each hand's result.
CASINO_HANDS = {
    "several aces win": ("A A", "10 7", "A 6", "hit hit stand", [("win", 100)]),
    "a tie makes no money": ("10 8", "9 9", "", "stand", [("push", 0)]),
    "the lower total loses": ("10 8", "9 10", "", "stand", [("lose", -100)]),
    "a house bust pays": ("10 2", "10 6", "K", "stand", [("win", 100)]),
    "a natural is decided on the deal": ("A K", "9 7", "", "", [("blackjack", 150)]),
    "the house peeks under a ten": ("10 10", "K A", "", "", [("lose", -100)]),
    "two naturals push": ("A K", "K A", "", "", [("push", 0)]),
    "21 may still hit": ("5 6", "9 9", "K 2", "hit hit", [("bust", -100)]),
    "a double takes one card": ("2 3", "10 6", "2 K", "double", [("win", 200)]),
    "a double may bust": ("10 6", "10 6", "K", "double", [("bust", -200)]),
    "surrender loses half": ("10 6", "10 6", "", "surrender", [("surrender", -50)]),
    "split aces make no natural": ("A A", "10 9", "K 5", "split", [("win", 100), ("lose", -100)]),
    "split aces do not resplit": ("A A", "10 9", "A A", "split", [("lose", -100)] * 2),
    "split hands are paid apart": (
        "8 8",
        "9 10",
        "6 K A",
        "split hit stand",
        [("bust", -100), ("push", 0)],
    ),
    "equal values split": ("K 10", "10 9", "A 9", "split stand stand", [("win", 100), ("push", 0)]),
    "a split hand may double": (
        "8 8",
        "10 9",
        "3 K K",
        "split double stand",
        [("win", 200), ("lose", -100)],
    ),
}

# The rules, the player's cards, the next cards, the moves so far, and the move that is refused.
REFUSALS = {
    "split after a hit": ({}, "4 4", "K", "hit", "split", Objection.FIRST_TWO_CARDS_ONLY),
    "double after a hit": ({}, "4 4", "2", "hit", "double", Objection.FIRST_TWO_CARDS_ONLY),
    "surrender after a hit": ({}, "4 4", "2", "hit", "surrender", Objection.FIRST_TWO_CARDS_ONLY),
    "split of unequal cards": ({}, "9 10", "", "", "split", Objection.NOT_A_PAIR),
    "a fifth hand": ({}, "8 8", "8 8 8", "split split split", "split", Objection.TOO_MANY_HANDS),
    "surrender after a split": ({}, "8 8", "7", "split", "surrender", Objection.NOT_AFTER_SPLIT),
    "double after a split": (
        {"double_after_split": False},
        "8 8",
        "3",
        "split",
        "double",
        Objection.NOT_AFTER_SPLIT,
    ),
    "a move the rules lack": ({"double": False}, "5 6", "", "", "double", Objection.NOT_IN_RULES),
    "insurance under a ten": ({}, "5 6", "", "", "insure", Objection.INSURANCE_CLOSED),
    "a second stand": ({}, "10 10", "", "stand", "stand", Objection.ROUND_OVER),
}


def refusal(game, seat, move, **options):
    """Why the move is refused, having checked that it is not offered and changes nothing."""
    before = game.view(), list(game.deck.dealt), list(game.decisions)
    assert move not in game.legal_moves(seat, **options)
    with pytest.raises(IllegalMove) as caught:
        game.play(seat, move, **options)
    assert (game.view(), game.deck.dealt, game.decisions) == before
    return caught.value.objection


@pytest.mark.parametrize("name", CASINO_HANDS)
def test_casino_hand(name):
    hand, house, draws, moves, expected = CASINO_HANDS[name]
    assert results(play(deal(hand, house=house, draws=draws), moves)) == expected


@pytest.mark.parametrize("name", REFUSALS)
def test_an_illegal_move_is_refused_and_nothing_moves(name):
    changes, hand, draws, moves, move, objection = REFUSALS[name]
    game = play(deal(hand, house="10 9", draws=draws, rules=CASINO.changed(changes)), moves)
    assert refusal(game, 1, Move(move)) is objection


@pytest.mark.parametrize(
    ("move", "upcard", "cost"),
    [(Move.SPLIT, "9", BET), (Move.DOUBLE, "9", BET), (Move.INSURE, "A", BET // 2)],
)
def test_raising_the_stake_needs_the_money(move, upcard, cost):
    game = deal("8 8", house=f"{upcard} 9", draws="2")
    assert refusal(game, 1, move, funds_cents=cost - 1) is Objection.CANNOT_AFFORD
    game.play(1, move, funds_cents=cost)
    assert game.view().seat(1).staked_cents == BET + cost


def test_cards_go_to_each_seat_in_order_then_the_house_twice_round():
    view = Game(CASINO, StackedDeck("2 3 4 5 6 7"), {6: BET, 2: BET}).view()
    hands = [view.seat(2).hands[0], view.seat(6).hands[0], view.house]
    assert [list(hand.cards) for hand in hands] == list(map(parse_cards, ["2 5", "3 6", "4"]))


def test_two_aces_and_a_ten_are_a_hard_12_and_the_turn_goes_on():
    game = deal("A A", house="10 7", draws="10")
    assert game.view().seat(1).active_hand.total_text == "2 or 12"
    hand = play(game, "hit").view().seat(1).active_hand
    assert (hand.total_text, hand.soft) == ("12", False)


@pytest.mark.parametrize(("pays", "won"), [("3:2", 150), ("6:5", 120), ("1:1", 100)])
def test_a_natural_beats_a_drawn_21_and_pays_its_odds(pays, won):
    game = deal(
        "A K", "10 9", house="9 7", draws="5", rules=CASINO.changed({"blackjack_pays": pays})
    )
    assert results(play(game, "stand")) == [("blackjack", won)]
    assert game.view().house.total == 21


@pytest.mark.parametrize(
    ("hand", "hole", "moves", "net"),
    [
        ("10 9", "K", "insure", 0),
        ("10 9", "K", "decline", -100),
        ("10 9", "7", "insure stand", 50),
        ("A K", "K", "insure", 100),
        ("A K", "7", "insure", 100),
    ],
)
def test_insurance_costs_half_the_bet_and_pays_two_to_one(hand, hole, moves, net):
    view = play(deal(hand, house=f"A {hole}"), moves).view()
    assert (view.phase, view.seat(1).net_cents) == (Phase.SETTLED, net * 100)


def test_insurance_is_offered_to_all_seats_at_once_before_the_peek():
    game = deal("10 9", "10 8", house="A K")
    assert game.acting_seats == [1, 2]
    assert refusal(game, 1, Move.HIT) is Objection.INSURANCE_FIRST
    game.play(2, Move.INSURE)
    assert refusal(game, 2, Move.DECLINE) is Objection.ALREADY_ANSWERED
    game.play(1, Move.DECLINE)
    assert game.view().house.natural


def test_a_split_hand_gets_its_second_card_when_its_turn_comes():
    game = play(deal("8 8", house="10 9", draws="2 3"), "split")
    assert [hand.total for hand in game.view().seat(1).hands] == [10, 8]
    assert [hand.total for hand in play(game, "stand").view().seat(1).hands] == [10, 11]


def test_bystanders_draw_no_card():
    game = deal("10 6", "10 5", house="10 9", draws="2")
    assert refusal(game, 2, Move.HIT) is Objection.NOT_YOUR_TURN
    assert refusal(game, 3, Move.HIT) is Objection.NOT_IN_ROUND


def test_together_any_unfinished_seat_may_act():
    game = deal("10 6", "10 5", house="10 9", together=True)
    game.play(2, Move.STAND)
    assert refusal(game, 2, Move.HIT) is Objection.HAND_FINISHED
    assert game.acting_seats == [1]


def test_a_hand_stood_by_the_clock_is_marked_and_still_loses():
    game = deal("10 6", "10 10", house="10 9")
    assert game.play(1, Move.STAND, automatic=True).automatic
    assert game.acting_seats == [2]
    assert results(play(game, "stand")) == [("lose", -100)]


def test_a_replay_offers_only_the_moves_that_the_player_could_afford():
    game = deal("8 8", house="10 9")
    game.play(1, Move.STAND, funds_cents=0, hinted=True)
    replay = Replay.of(write_record(game, bytes(32), ""))
    [(view, decision)] = replay.steps()
    assert view.seat(1).legal_moves == (Move.HIT, Move.STAND, Move.SURRENDER)
    assert decision.hinted
    assert replay.showdown() == game.view()


def test_classic_has_no_naturals_and_no_peek():
    game = deal("A K", "5 6", house="A K", draws="K", rules=CLASSIC)
    assert game.legal_moves(1) == (Move.HIT, Move.STAND)
    play(game, "stand hit stand")
    assert results(game, 1) == results(game, 2) == [("push", 0)]


@pytest.mark.parametrize(("rules", "house_total"), [(CLASSIC, 26), (CASINO, 16)])
def test_a_bust_loses_whether_or_not_the_house_draws_on(rules, house_total):
    game = play(deal("10 6", house="10 6", draws="K K", rules=rules), "hit")
    assert (results(game), game.view().house.total) == ([("bust", -100)], house_total)


@pytest.mark.parametrize(
    ("cards", "moves", "outcome", "house_cards"),
    [("A A", "hit", "bust", 0), ("2 A A", "stand", "win", 2), ("K 7 A 6", "hit stand", "push", 2)],
)
def test_simple_deals_one_card_and_counts_every_ace_eleven(cards, moves, outcome, house_cards):
    game = Game(SIMPLE, StackedDeck(cards), {1: BET})
    assert len(game.deck.dealt) == 1
    assert results(play(game, moves))[0][0] == outcome
    assert len(game.view().house.cards) == house_cards


def test_a_round_that_uses_up_its_deck_goes_on_with_a_new_pack():
    def greedy(choices):
        return next((move for move in (Move.SPLIT, Move.HIT) if move in choices), choices[0])

    def dealt_round(secret):
        bets = dict.fromkeys(range(1, 8), BET)
        return secret, play_out(Game(CASINO.changed({"decks": 1}), Deck(1, secret), bets), greedy)

    rounds = (dealt_round(number.to_bytes(32)) for number in range(5000))
    secret, game = next(found for found in rounds if len(found[1].deck.dealt) > 52)
    assert game.phase is Phase.SETTLED
    assert set(Counter(game.deck.dealt).values()) == {1, 2}
    assert verify(write_record(game, secret, "")) == game.view()


@pytest.mark.parametrize(
    ("hand", "totals_allowed"),
    [
        ("5 3", ["any"]),
        ("5 4", ["any", "9-11"]),
        ("5 5", ["any", "9-11", "10-11"]),
        ("9 2", ["any", "9-11", "10-11"]),
        ("10 2", ["any"]),
        ("A 8", ["any"]),
        ("A 9", ["any"]),
    ],
)
@pytest.mark.parametrize("double_on", ["any", "9-11", "10-11"])
@pytest.mark.parametrize("after_split", [False, True])
def test_only_the_hard_totals_named_may_double(hand, totals_allowed, double_on, after_split):
    rules = CASINO.changed({"double_on": double_on})
    game = deal(hand, house="10 9", rules=rules)
    if after_split:
        second, first = hand.split()
        game = play(deal(f"{first} {first}", house="10 9", draws=second, rules=rules), "split")
    if double_on in totals_allowed:
        assert Move.DOUBLE in game.legal_moves(1)
    else:
        assert refusal(game, 1, Move.DOUBLE) is Objection.WRONG_TOTAL_TO_DOUBLE


def test_split_aces_may_split_again_up_to_the_limit_and_do_nothing_else():
    rules = CASINO.changed({"resplit_aces": True, "split_hands": 3})
    game = play(deal("A A", house="10 9", draws="A A K 9", rules=rules), "split")
    assert game.legal_moves(1) == (Move.STAND, Move.SPLIT)
    for move in (Move.HIT, Move.DOUBLE):
        assert refusal(game, 1, move) is Objection.SPLIT_ACE_TAKES_ONE_CARD
    assert results(play(game, "split")) == [("lose", -100), ("win", 100), ("win", 100)]


def test_split_aces_that_stand_leave_the_split_to_the_next_hand():
    rules = CASINO.changed({"resplit_aces": True, "split_hands": 3})
    game = play(deal("A A", house="10 9", draws="A A K 9", rules=rules), "split stand split")
    assert [hand.total for hand in game.view().seat(1).hands] == [12, 21, 20]


@pytest.mark.parametrize(
    ("hand", "house", "draws", "moves", "outcomes", "net"),
    [
        ("6 5", "K A", "K", "double", ["lose"], -200),
        ("8 8", "K A", "3 K K", "split double stand", ["lose", "lose"], -300),
        ("A A", "K A", "K K", "split", ["lose", "lose"], -200),
        ("6 5", "A K", "K", "insure double", ["lose"], -100),
        ("10 6", "A K", "K", "insure hit", ["bust"], 0),
        ("10 6", "A 5", "K", "insure hit", ["bust"], -150),
        ("10 9", "A 5", "5", "insure stand", ["lose"], -150),
        ("A K", "K A", "", "", ["push"], 0),
        ("A K", "K 5", "", "", ["blackjack"], 150),
        ("A K", "A K", "", "insure", ["push"], 100),
        ("A K", "A 5", "", "insure", ["blackjack"], 100),
    ],
)
def test_without_a_peek_a_natural_counts_at_the_showdown(hand, house, draws, moves, outcomes, net):
    game = play(deal(hand, house=house, draws=draws, rules=CASINO.changed({"peek": False})), moves)
    assert [outcome for outcome, _ in results(game)] == outcomes
    assert game.view().seat(1).net_cents == net * 100
