from random import Random

import pytest

from blackjack import CASINO, Deck, Game, Move
from blackjack.coach import chart_move, grade_round
from blackjack.record import Replay, write_record
from tests.support.charts import RULE_SETS, read_off_chart
from tests.support.game import deal, play


def grades_of(game, **options):
    return grade_round(Replay.of(write_record(game, bytes(32), "")), **options)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_table_that_follows_the_chart_makes_no_mistakes(rules):
    dice, grades = Random(3), []
    for _ in range(30):
        bets = dict.fromkeys(range(1, 8), rules.min_bet_cents)
        game = Game(rules, Deck(rules.decks, dice.randbytes(32)), bets)
        while game.acting_seats:
            seat, view = game.acting_seats[0], game.view()
            funds = 0 if seat == 7 else None
            upcard, cards = next(iter(view.house.cards), None), view.seat(seat).active_hand.cards
            move = read_off_chart(rules, cards, upcard, game.legal_moves(seat, funds))
            game.play(seat, move, funds_cents=funds)
        grades += grades_of(game)
    assert [grade for grade in grades if not grade.correct] == []
    assert all(grade.chart_move is grade.decision.move for grade in grades)
    assert any(grade.loss for grade in grades)


@pytest.mark.parametrize(
    ("hand", "house", "draws", "moves", "funds", "charted"),
    [
        ("A 7", "4 9", "", "", None, Move.DOUBLE),
        ("A 7", "4 9", "", "", 0, Move.STAND),
        ("A 2", "4 9", "5", "hit", None, Move.STAND),
        ("A 2", "4 9", "4", "hit", None, Move.HIT),
        ("10 2", "10 9", "4", "hit", None, Move.HIT),
        ("8 8", "10 9", "", "", None, Move.SPLIT),
        ("8 8", "10 9", "", "", 0, Move.SURRENDER),
        ("2 2", "6 9", "", "", 0, Move.HIT),
        ("A A", "6 9", "", "", 0, Move.HIT),
        ("10 2", "6 9", "8", "hit", None, Move.STAND),
        ("10 10", "A 9", "", "", None, Move.DECLINE),
    ],
)
def test_the_chart_has_a_move_for_any_hand(hand, house, draws, moves, funds, charted):
    game = play(deal(hand, house=house, draws=draws), moves)
    assert chart_move(game.view(None if funds is None else {1: funds}), 1) is charted


@pytest.mark.parametrize(("move", "has_loss"), [("stand", True), ("hit stand", False)])
def test_both_moves_count_and_loss_still_counts_the_exact_cards(move, has_loss):
    grade = grades_of(play(deal("10 2", house="4 10", draws="7 10"), move))[0]
    assert (grade.correct, grade.chart_move, grade.advice.best) == (True, Move.STAND, Move.HIT)
    assert bool(grade.loss) == bool(grade.loss_cents) == has_loss


def test_declining_insurance_counts_even_where_the_cards_favour_it():
    game = deal("2 3", "4 5", "6 7", house="A 9", rules=CASINO.changed({"decks": 1}))
    grade = grades_of(play(game, "decline decline decline stand stand stand"))[0]
    assert (grade.advice.best, grade.correct) == (Move.INSURE, True)


def test_one_seats_grades_can_include_its_automatic_moves():
    game = deal("10 9", "10 8", house="10 9")
    game.play(1, Move.STAND)
    game.play(2, Move.STAND, automatic=True)
    assert grades_of(game, seat=2) == []
    assert [grade.decision for grade in grades_of(game, seat=2, automatic=True)] == game.decisions[
        1:
    ]


@pytest.mark.parametrize(
    ("upcard", "funds", "charted"),
    [("6", None, Move.SPLIT), ("6", 0, Move.STAND), ("A", None, Move.SPLIT), ("A", 0, Move.STAND)],
)
def test_the_chart_never_tells_a_split_ace_to_hit(upcard, funds, charted):
    rules = CASINO.changed({"resplit_aces": True, "peek": False, "insurance": False})
    game = play(deal("A A", house=f"{upcard} 9", draws="A 9 9", rules=rules), "split")
    assert chart_move(game.view(None if funds is None else {1: funds}), 1) is charted
