import pytest

from blackjack import CASINO, CLASSIC, SIMPLE, Move
from blackjack.coach import Cell, Difference, chart_differences, strategy_chart, strategy_for
from bot.language import ENGLISH
from bot.ui.chart_words import chart_text, difference_lines, guideline_sentence
from bot.ui.pictures import draw_strategy
from tests.support.charts import RULE_SETS


@pytest.mark.parametrize(
    ("rules", "cell", "sentence"),
    [
        (CASINO, "hard 14 4", "Stand on 13 to 16 against 2 to 6."),
        (CASINO, "hard 12 3", "Hit 12 against 2, 3 and 7 to A."),
        (CASINO, "hard 6 6", "Always hit hard 8 or less."),
        (CASINO, "hard 18 11", "Always stand on hard 17 or more."),
        (CASINO, "hard 15 10", "Surrender 15 against 10."),
        (CASINO, "soft 13 5", "Double soft 13 or 14 against 5 and 6."),
        (CASINO, "soft 18 7", "Stand on soft 18 against 2, 7 and 8."),
        (CASINO, "pairs 3 7", "Split 2s and 3s against 2 to 7."),
        (CASINO, "pairs 9 9", "Split 9s against 2 to 6, 8 and 9."),
        (CASINO, "pairs 11 10", "Always split aces."),
        (CLASSIC, "hard 11 6", "Always hit hard 11 or less."),
        (SIMPLE, "hard 14 0", "Always stand on hard 13 or more."),
    ],
)
def test_a_cells_rule_is_worked_out_from_the_chart(rules, cell, sentence):
    guideline = strategy_for(rules).guideline(Cell.from_key(cell))
    assert guideline_sentence(guideline, ENGLISH) == sentence


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_rule_covers_its_cell_and_is_true_of_all_that_it_covers(rules):
    strategy = strategy_for(rules)
    for cell in strategy.cells:
        rule = strategy.guideline(cell)
        upcards = rule.upcards or strategy.upcards
        covered = [Cell(rule.kind, number, up) for number in rule.numbers for up in upcards]
        assert cell in covered
        assert {strategy.cells[one].move for one in covered} == {rule.move}


def test_the_chart_in_words_tells_the_fallbacks_apart():
    lines = chart_text(strategy_chart(RULE_SETS["hits soft 17"]), ENGLISH).splitlines()
    for line in (
        "9: hit 2, 7–A; double (else hit) 3–6",
        "17: stand 2–10; surrender (else stand) A",
        "18: double (else stand) 2–6; stand 7–8; hit 9–A",
        "8,8: split 2–10; surrender (else split) A",
        "A,A: split",
    ):
        assert line in lines


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_whole_chart_fits_a_plain_message_and_alt_text(rules):
    assert len(chart_text(strategy_chart(rules), ENGLISH)) < 1650
    assert not draw_strategy(strategy_chart(rules), rules).alt.endswith("…")


def test_differences_that_change_alike_share_a_line():
    european = strategy_for(RULE_SETS["european"])
    differences = chart_differences(european, strategy_for(CASINO))
    lines = difference_lines(differences, ENGLISH)
    for line in (
        "11 against 10: **hit**, not double",
        "16 against 9 to A: **hit**, not surrender",
        "soft 13 or 14 against 5 and 6: **hit**, not double",
        "soft 18 against 3 to 6: **stand**, not double",
        "8s against 10 and A: **hit**, not split",
    ):
        assert line in lines


def test_a_difference_in_the_second_choice_names_it():
    cell = Cell.from_key("hard 16 10")
    difference = Difference(cell, Move.SURRENDER, Move.STAND, Move.SURRENDER, Move.HIT, 0)
    assert difference_lines([difference], ENGLISH) == [
        "16 against 10: **surrender (else stand)**, not surrender (else hit)"
    ]
