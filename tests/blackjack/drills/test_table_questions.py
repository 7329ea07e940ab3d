"""A decision from a table, asked again, is marked just as its review marked it."""

import json
from random import Random

import pytest

from blackjack import CASINO, CLASSIC, SIMPLE, Move, Phase, Rules
from blackjack.coach import grade_round, strategy_for
from blackjack.drills import Question, judge
from blackjack.record import Replay
from tests.support.game import deal, random_record

RULE_SETS = {
    "casino": CASINO,
    "classic": CLASSIC,
    "simple": SIMPLE,
    "one deck": CASINO.changed({"decks": 1, "double_after_split": False, "split_hands": 3}),
    "european": CASINO.changed({"peek": False, "double_on": "9-11"}),
    "resplit aces": CASINO.changed({"resplit_aces": True, "double_on": "10-11"}),
}


def stored_and_read(question):
    rules, data = json.loads(json.dumps([question.rules.to_dict(), question.to_dict()]))
    return Question.from_dict(Rules(**rules), data)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_drill_marks_every_move_as_the_review_does(rules):
    dice, strategy, asked = Random(21), strategy_for(rules), []
    for number in range(120):
        record = random_record(dice, rules, together=number % 2 == 1)
        for grade in grade_round(Replay.of(record)):
            if grade.view.phase is not Phase.PLAYING:
                continue
            question = stored_and_read(Question.at_table(grade.view, grade.decision.seat))
            assert question.moves == grade.view.seat(grade.decision.seat).legal_moves
            verdict = judge(strategy, question, grade.advice.best)
            assert verdict.correct, question
            assert verdict.chart_move is grade.chart_move
            assert verdict.advice.values == pytest.approx(grade.advice.values, abs=1e-12)
            assert judge(strategy, question, grade.decision.move).correct == grade.correct
            asked.append(question)
    assert any(len(one.hand) > 2 for one in asked)
    assert any(one.situation.hands_waiting for one in asked) == (Move.SPLIT in rules.moves)


def test_a_split_ace_that_cannot_split_again_for_want_of_money_is_told_to_stand():
    rules = RULE_SETS["resplit aces"]
    game = deal("A A", house="6 10", draws="A 9 9", rules=rules)
    game.play(1, Move.SPLIT)
    verdict = judge(strategy_for(rules), Question.at_table(game.view({1: 0}), 1), Move.STAND)
    assert (verdict.correct, verdict.chart_move) == (True, Move.STAND)


def test_the_insurance_offer_is_no_question():
    with pytest.raises(ValueError, match="no hand to play"):
        Question.at_table(deal("10 6", house="A 9").view(), 1)
