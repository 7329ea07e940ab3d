import pytest

from blackjack import CASINO, CLASSIC, SIMPLE, Move
from blackjack.coach import Cell, chart_differences, strategy_for

pytestmark = pytest.mark.slow


def differences(rules, known=CASINO):
    found = chart_differences(strategy_for(rules), strategy_for(known))
    return {one.cell.key: one for one in found}


def test_a_chart_does_not_differ_from_itself():
    assert differences(CASINO.changed({"max_bet": 900})) == {}


def test_without_a_peek_less_is_staked_against_a_ten_or_an_ace():
    found = differences(CASINO.changed({"peek": False}))
    assert {key: (one.known_move, one.move) for key, one in found.items()} == {
        "hard 11 10": (Move.DOUBLE, Move.HIT),
        "hard 15 10": (Move.SURRENDER, Move.HIT),
        "hard 16 9": (Move.SURRENDER, Move.HIT),
        "hard 16 10": (Move.SURRENDER, Move.HIT),
        "hard 16 11": (Move.SURRENDER, Move.HIT),
        "pairs 8 10": (Move.SPLIT, Move.HIT),
        "pairs 8 11": (Move.SPLIT, Move.HIT),
        "pairs 11 11": (Move.SPLIT, Move.HIT),
    }


def test_a_difference_costs_what_the_known_move_loses_there():
    rules = CASINO.changed({"peek": False})
    found, eleven = differences(rules), strategy_for(rules).cells[Cell.from_key("hard 11 10")]
    loss = eleven.values[Move.HIT] - eleven.values[Move.DOUBLE]
    assert found["hard 11 10"].cost == pytest.approx(eleven.frequency * loss)
    assert [key for key, one in found.items() if one.cost > 0] == [
        "hard 11 10",
        "pairs 8 10",
        "pairs 8 11",
        "pairs 11 11",
    ]


def test_a_row_that_the_known_chart_lacks_is_compared_with_its_total():
    with_splits, without = differences(CASINO, CLASSIC), differences(CLASSIC, CASINO)
    assert with_splits["pairs 8 6"].known_move is Move.STAND
    assert "pairs 10 6" not in with_splits
    assert (without["soft 12 6"].known_move, without["soft 12 6"].move) == (Move.DOUBLE, Move.HIT)
    assert "hard 20 6" not in without


def test_a_chart_without_upcards_cannot_be_compared_with_one_that_has_them():
    with pytest.raises(ValueError, match="cannot be compared"):
        differences(SIMPLE)
