import pytest

from blackjack import CASINO, CLASSIC, SIMPLE, Move
from blackjack.coach import house_edge_percent, strategy_chart

LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


def written(rules):
    return {
        section.title: {row.label: "".join(map(LETTERS.get, row.moves)) for row in section.rows}
        for section in strategy_chart(rules).sections
    }


def test_the_casino_chart_is_basic_strategy_for_six_decks():
    assert strategy_chart(CASINO).columns == (*map(str, range(2, 11)), "A")
    assert written(CASINO) == {
        "Hard": {
            "5–8": "HHHHHHHHHH",
            "9": "HDDDDHHHHH",
            "10": "DDDDDDDDHH",
            "11": "DDDDDDDDDH",
            "12": "HHSSSHHHHH",
            "13": "SSSSSHHHHH",
            "14": "SSSSSHHHHH",
            "15": "SSSSSHHHRH",
            "16": "SSSSSHHRRR",
            "17+": "SSSSSSSSSS",
        },
        "Soft": {
            "13–14": "HHHDDHHHHH",
            "15": "HHDDDHHHHH",
            "16": "HHDDDHHHHH",
            "17": "HDDDDHHHHH",
            "18": "SDDDDSSHHH",
            "19+": "SSSSSSSSSS",
        },
        "Pairs": {
            "2,2": "PPPPPPHHHH",
            "3,3": "PPPPPPHHHH",
            "4,4": "HHHPPHHHHH",
            "5,5": "DDDDDDDDHH",
            "6,6": "PPPPPHHHHH",
            "7,7": "PPPPPPHHHH",
            "8,8": "PPPPPPPPPP",
            "9,9": "PPPPPSPPSS",
            "10,10": "SSSSSSSSSS",
            "A,A": "PPPPPPPPPP",
        },
    }


def test_without_splits_pairs_count_as_totals():
    chart = written(CLASSIC)
    assert list(chart) == ["Hard", "Soft"]
    assert chart["Hard"]["4–11"] == chart["Soft"]["12–17"] == "H" * 10


def test_the_simple_chart_has_one_column_and_no_soft_hands():
    assert strategy_chart(SIMPLE).columns == ("Any",)
    assert written(SIMPLE) == {"Hard": {"2–12": "H", "13+": "S"}}


def test_tables_that_differ_only_in_bet_limits_share_a_chart():
    assert strategy_chart(SIMPLE.changed({"max_bet": 900})) is strategy_chart(SIMPLE)
    assert strategy_chart(SIMPLE.changed({"decks": 2})) is not strategy_chart(SIMPLE)


def test_paying_3_to_2_is_worth_half_a_bet_on_each_unmatched_natural():
    even, generous = (CLASSIC.changed({"blackjack_pays": pays}) for pays in ("1:1", "3:2"))
    unmatched_natural = (2 * 4 * 16) / (52 * 51) * (1 - (2 * 3 * 15) / (50 * 49))
    saving = house_edge_percent(even) - house_edge_percent(generous)
    assert saving == pytest.approx(100 * unmatched_natural / 2)


@pytest.mark.slow
def test_a_chart_doubles_only_the_totals_that_may_double():
    chart = written(CASINO.changed({"double_on": "10-11", "surrender": False}))
    doubling = [label for rows in chart.values() for label, moves in rows.items() if "D" in moves]
    assert doubling == ["10", "11", "5,5"]
