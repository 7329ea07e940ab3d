import json
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from benchmarks import learning
from blackjack import CASINO, CLASSIC, SIMPLE, Card, Hand, Move, parse_cards
from blackjack.coach import Cell, HandKind, advise_hand, strategy_for
from blackjack.drills import Drill, Mastery, Memory, NothingToAsk, Progress, Question, Topic, judge
from tests.support.charts import RULE_SETS, read_off_chart

SIXTEEN_AGAINST_TEN = Cell(HandKind.HARD, 16, 10)


def question(hand, upcard, rules=CASINO):
    return Question(rules, tuple(parse_cards(hand)), Card.parse(upcard))


def practise(drill, count, misses=lambda number, cell: False, seed=0):
    """The questions asked of a player who knows the chart, except where `misses` says."""
    dice, asked, cell = Random(seed), [], None
    for number in range(count):
        one = drill.ask(dice, after=cell)
        cell = one.cell
        values = drill.strategy.cells[cell].values
        move = (min if misses(number, cell) else max)(values, key=values.get)
        drill.progress.record(judge(drill.strategy, one, move))
        asked.append(one)
    return asked


def new_drill(rules=CASINO, topic=Topic.ALL):
    return Drill(strategy_for(rules), Progress(), topic)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_following_the_chart_is_never_wrong_in_10000_questions(rules):
    drill, dice, cells = new_drill(rules), Random(1), set()
    for _ in range(10_000):
        asked = drill.ask(dice)
        move = read_off_chart(rules, asked.hand, asked.upcard, asked.moves)
        verdict = judge(drill.strategy, asked, move)
        assert (verdict.correct, verdict.cost) == (True, 0), asked
        assert len(asked.hand) == 2
        assert Hand(asked.hand, soft_aces=rules.soft_aces).total < 21
        assert len({*asked.hand, asked.upcard}) == 3
        drill.progress.record(verdict)
        cells.add(asked.cell)
    no_decision_on_two_cards = (2, 3, 21)
    assert cells >= {
        one for one in drill.strategy.cells if one.number not in no_decision_on_two_cards
    }


def test_a_beginner_learns_in_under_half_the_questions_that_random_cells_take():
    in_practice, at_random = learning.medians()
    assert in_practice <= 0.45 * at_random


def test_a_mistake_costs_what_the_coach_says_for_those_cards():
    verdict = judge(strategy_for(CASINO), question("K 6", "10"), Move.STAND)
    assert not verdict.correct
    assert verdict.guideline.move is Move.SURRENDER
    assert verdict.cost == pytest.approx(0.040954, abs=1e-6)


def test_where_the_exact_cards_beat_the_chart_both_moves_count():
    strategy, asked = strategy_for(CASINO), question("10 2", "4")
    assert advise_hand(CASINO, asked.hand, asked.upcard).best is Move.HIT
    assert strategy.cells[asked.cell].move is Move.STAND
    right = [move for move in asked.moves if judge(strategy, asked, move).correct]
    assert right == [Move.HIT, Move.STAND]
    assert not judge(strategy, question("8 4", "4"), Move.HIT).correct


def test_a_move_that_is_not_offered_is_refused():
    with pytest.raises(ValueError, match="split is not among"):
        judge(strategy_for(CASINO), question("10 6", "10"), Move.SPLIT)


def test_the_same_seed_asks_the_same_questions():
    assert (
        practise(new_drill(), 20) == practise(new_drill(), 20) != practise(new_drill(), 20, seed=1)
    )


def test_standing_on_hard_17_or_more_is_rarely_asked():
    hands = [Hand(one.hand) for one in practise(new_drill(), 1000)]
    high = [one for one in hands if one.total >= 17 and not one.is_soft]
    assert 0 < len(high) < 70  # They are 29% of the hands dealt, and 12% of the cells.


@pytest.mark.parametrize("share_missed", [0.1, 0.5, 1])
def test_a_missed_cell_comes_back_within_five_questions(share_missed):
    dice, drill = Random(2), new_drill()
    for cell in list(drill.strategy.cells)[::3]:
        drill.progress.record_mistake(cell)
    missed = {number for number in range(300) if dice.random() < share_missed}
    cells = [one.cell for one in practise(drill, 305, lambda number, _: number in missed)]
    assert all(cells[number] in cells[number + 2 : number + 6] for number in missed)


def test_then_it_comes_back_at_growing_intervals():
    cells = [one.cell for one in practise(new_drill(), 330, lambda number, _: number == 0)]
    places = [number for number, cell in enumerate(cells) if cell == cells[0]]
    assert [later - earlier for earlier, later in pairwise(places)][:4] == [4, 15, 60, 240]


@pytest.mark.parametrize("topic", [Topic.HARD, Topic.SOFT, Topic.PAIRS])
def test_a_topic_keeps_to_its_hands_whatever_is_due(topic):
    progress = new_drill().progress
    practise(Drill(strategy_for(CASINO), progress), 30, lambda *_: True)
    asked = practise(Drill(strategy_for(CASINO), progress, topic), 50)
    assert {one.cell.kind for one in asked} == {topic}


def test_mistakes_are_asked_until_put_right_and_nothing_else_is():
    drill, cells = (
        new_drill(topic=Topic.MISTAKES),
        [SIXTEEN_AGAINST_TEN, Cell(HandKind.SOFT, 18, 9)],
    )
    for cell in reversed(cells):
        drill.progress.record_mistake(cell)
    assert drill.weak_spots() == cells
    assert Counter(one.cell for one in practise(drill, 4)) == dict.fromkeys(cells, 2)
    assert drill.weak_spots() == []
    assert {one.cell for one in practise(drill, 10)} == set(cells)


@pytest.mark.parametrize(
    ("rules", "topic"), [(CLASSIC, Topic.PAIRS), (SIMPLE, Topic.SOFT), (CASINO, Topic.MISTAKES)]
)
def test_a_topic_without_hands_says_so(rules, topic):
    with pytest.raises(NothingToAsk, match=rules.preset):
        new_drill(rules, topic).ask(Random(0))


def test_a_missed_cell_is_known_again_after_two_right_answers():
    strategy, progress, seen = strategy_for(CASINO), Progress(), []
    for move in (Move.SURRENDER, Move.HIT, Move.SURRENDER, Move.SURRENDER):
        progress.record(judge(strategy, question("10 6", "10"), move))
        seen.append(progress.mastery(strategy.cells[SIXTEEN_AGAINST_TEN]))
    assert seen == [Mastery.KNOWN, Mastery.MISSED, Mastery.LEARNING, Mastery.KNOWN]


def test_knowledge_carries_to_other_rules_only_where_the_move_is_the_same():
    progress, classic = Progress(), strategy_for(CLASSIC)
    answers = {question("10 6", "10"): Move.SURRENDER, question("10 6", "5"): Move.STAND}
    for asked, move in answers.items():
        progress.record(judge(strategy_for(CASINO), asked, move))
    masteries = [progress.mastery(classic.cells[asked.cell]) for asked in answers]
    assert masteries == [Mastery.UNASKED, Mastery.KNOWN]


@pytest.mark.parametrize("rules", [CASINO, SIMPLE])
def test_progress_and_questions_survive_json(rules):
    drill = new_drill(rules)
    last = practise(drill, 40, lambda number, _: number % 3 == 0)[-1]
    assert Progress.from_dict(json.loads(json.dumps(drill.progress.to_dict()))) == drill.progress
    assert Question.from_dict(last.rules, json.loads(json.dumps(last.to_dict()))) == last


FIRST = [Cell(HandKind.HARD, 19, 2), Cell(HandKind.SOFT, 20, 3), Cell(HandKind.PAIRS, 10, 4)]


def test_the_cells_to_begin_with_are_asked_before_any_other_and_then_no_more():
    drill = Drill(strategy_for(CASINO), Progress(), first=FIRST)
    assert drill.first_left() == 3
    cells = [one.cell for one in practise(drill, 10)]
    assert sorted(cells[:3]) == sorted(FIRST)
    assert not set(cells[3:]) & set(FIRST)
    assert drill.first_left() == 0


def test_a_miss_among_them_keeps_its_gap():
    drill = Drill(strategy_for(CASINO), Progress(), first=FIRST)
    cells = [one.cell for one in practise(drill, 25, misses=lambda number, _: number == 0)]
    assert [place for place, cell in enumerate(cells) if cell == cells[0]] == [0, 4, 19]


def test_a_gap_earned_under_other_rules_does_not_delay_them():
    cell = Cell(HandKind.HARD, 11, 10)
    progress = Progress(memories={cell: Memory(3, Move.DOUBLE, ever_missed=True, due=200)})
    drill = Drill(strategy_for(RULE_SETS["european"]), progress, first=[cell])
    assert drill.ask(Random(0)).cell == cell
