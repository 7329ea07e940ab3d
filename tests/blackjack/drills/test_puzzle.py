from functools import cache

import pytest

from blackjack import CASINO, CLASSIC, Card, Hand, Move, parse_cards
from blackjack.coach import advise_hand, strategy_for
from blackjack.drills import daily_puzzle
from tests.support.charts import name, read_off_chart, row_of

FIRST_DAY = 20_454  # 1 January 2026.


@cache
def advice_on(points, upcard):
    return advise_hand(CASINO, parse_cards(points), Card.parse(upcard))


def test_a_year_of_puzzles_meets_every_condition():
    last_asked, sets = {}, set()
    for day in range(FIRST_DAY, FIRST_DAY + 366):
        questions, moves = daily_puzzle(strategy_for(CASINO), day), set()
        assert len(questions) == 5
        for one in questions:
            move = read_off_chart(CASINO, one.hand, one.upcard, one.moves)
            assert move is not (Move.HIT if Hand(one.hand).total < 17 else Move.STAND)
            advice = advice_on(" ".join(sorted(map(name, one.hand))), name(one.upcard))
            assert min(advice.loss(other) for other in one.moves if other is not move) >= 0.01
            square = one.cell.kind, row_of(CASINO, one.hand, one.moves).label, one.cell.upcard
            assert day - last_asked.get(square, 0) > 14
            last_asked[square] = day
            moves.add(move)
        assert len(moves) >= 3
        sets.add(frozenset(one.cell for one in questions))
    assert len(sets) == 366


def test_a_days_puzzle_never_changes():
    """Stored answers are marked against it, and two processes must agree."""
    questions = daily_puzzle(strategy_for(CASINO), FIRST_DAY)
    assert [" ".join(map(str, (*one.hand, one.upcard))) for one in questions] == [
        "7♠ A♦ 3♠",
        "4♦ A♣ 6♦",
        "9♣ 9♦ 8♦",
        "6♦ K♦ J♣",
        "5♦ 10♥ 2♠",
    ]


def test_rules_without_doubles_and_splits_have_no_puzzle():
    with pytest.raises(ValueError, match="too few hands"):
        daily_puzzle(strategy_for(CLASSIC), FIRST_DAY)
