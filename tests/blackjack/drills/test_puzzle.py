from functools import cache

import pytest

from blackjack import CASINO, CLASSIC, Card, Hand, Move, parse_cards
from blackjack.coach import advise_hand, strategy_for
from blackjack.drills import daily_puzzle
from tests.support.charts import name, read_off_chart, row_of

FIRST_DAY = 20_454  # 1 January 2026.
DECEMBER_29 = FIRST_DAY + 362


@cache
def advice_on(points, upcard):
    return advise_hand(CASINO, parse_cards(points), Card.parse(upcard))


@pytest.mark.parametrize("first_day", [FIRST_DAY, DECEMBER_29])
def test_a_year_of_puzzles_meets_every_condition(first_day):
    last_asked, sets = {}, set()
    for day in range(first_day, first_day + 366):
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


def rules_tested(day, edition=None):
    strategy = strategy_for(CASINO)
    return {strategy.guideline(one.cell) for one in daily_puzzle(strategy, day, edition)}


def test_every_days_hands_test_five_different_rules():
    assert len(rules_tested(DECEMBER_29, edition=1)) == 4
    assert {len(rules_tested(DECEMBER_29 + later)) for later in range(1000)} == {5}


def test_nor_does_a_puzzle_of_the_second_edition_change():
    questions = daily_puzzle(strategy_for(CASINO), DECEMBER_29)
    assert [" ".join(map(str, (*one.hand, one.upcard))) for one in questions] == [
        "A♣ 4♦ 6♠",
        "7♠ 7♥ 6♥",
        "J♥ 6♣ 5♠",
        "8♣ 8♠ 9♦",
        "3♣ 7♦ 4♠",
    ]


@pytest.mark.parametrize("edition", [1, 2])
def test_rules_without_doubles_and_splits_have_no_puzzle(edition):
    with pytest.raises(ValueError, match="too few hands"):
        daily_puzzle(strategy_for(CLASSIC), FIRST_DAY, edition)
