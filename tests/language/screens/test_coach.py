import pytest

from blackjack import CASINO, SIMPLE, Move, parse_cards
from blackjack.coach import strategy_for
from blackjack.drills import Question, judge
from blackjack.drills.questions import Situation
from bot.storage.rounds import StoredRound
from bot.ui import chart_words
from bot.ui.page import Page
from bot.ui.pictures.question import draw_question
from bot.ui.screens import coach, questions
from bot.ui.screens.verification import verification_page
from tests.blackjack.test_verify import RECORD
from tests.support.charts import RULE_SETS
from tests.support.languages.proofreading import assert_translated
from tests.support.simulated.evening import configure
from tests.support.simulated.past import attached

pytestmark = pytest.mark.slow

CHART_MARKS = {"Dh", "Ds", "Rh", "Rs", "Rp"}


async def test_hints_and_reviews(pseudo_server):
    ann = pseudo_server.player("Ann")
    await pseudo_server.admin().slash("settings table", default_rules="casino")
    pseudo_server.stack("A A 5 7 A 10 2")
    await ann.slash("bet", amount="100")
    pseudo_server.skip_sent()
    await ann.slash("hint")
    await ann.press("No insurance")
    await ann.slash("hit")
    await ann.slash("hint")
    await ann.slash("hit")
    await ann.slash("hit")
    await pseudo_server.wait(50)
    await ann.slash("review")
    await ann.press("Practise my mistakes")
    await ann.slash("verify")


async def test_practice_and_its_progress(pseudo_server):
    pseudo_server.allowed |= CHART_MARKS
    ann = pseudo_server.player("Ann")
    await ann.slash("odds", rules="simple")
    await ann.slash("odds", rules="casino")
    await ann.press("Practise this chart")
    await ann.press("Progress")
    await ann.slash("practice", kind="soft")
    for _ in range(3):
        await ann.press("Stand")
        await ann.press("Hit")
    await ann.press("Progress")
    await ann.press("As text")
    await ann.press("My mistakes")
    await ann.press("Stand")


async def test_the_puzzle(pseudo_server):
    ann = pseudo_server.player("Ann")
    await ann.slash("puzzle")
    for _ in range(5):
        await ann.press("Stand")
    await ann.press("Share")


async def test_each_language_gets_its_own_chart(pseudo_server):
    ann, bo = pseudo_server.players(2)
    bo.speaks("en-GB")
    charts = [attached(pseudo_server, await one.slash("odds"))[1] for one in (ann, bo, ann)]
    assert charts[0] == charts[2] != charts[1]
    pseudo_server.skip_sent()


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_cell_of_a_chart(pseudo, rules):
    strategy = strategy_for(rules)
    for cell in strategy.cells:
        rule = chart_words.guideline_sentence(strategy.guideline(cell), pseudo)
        assert_translated(Page(f"{chart_words.cell_label(cell, pseudo)} {rule}"))
    assert_translated(coach.odds_page(strategy, rules.preset, None, pseudo))


@pytest.mark.parametrize(
    ("rules", "hand", "upcard", "situation"),
    [
        (CASINO, "A♠ 7♠", "4♠", Situation((Move.HIT, Move.STAND), tuple(parse_cards("9♠")), 2)),
        (CASINO, "10♠ 2♠", "4♠", None),
        (SIMPLE, "10♠ 2♠", "", None),
    ],
)
def test_rarer_questions_and_verdicts(pseudo, rules, hand, upcard, situation):
    question = Question(rules, tuple(parse_cards(hand)), *parse_cards(upcard) or [None], situation)
    for move in question.moves:
        verdict = judge(strategy_for(rules), question, move)
        lines = questions.outcome_lines(verdict, pseudo, stale=True)
        embed = questions.question_card("", lines, question, verdict, "", pseudo, with_rules=True)
        assert_translated(Page(embed=embed, picture=draw_question(question, pseudo)))


def test_an_edge_in_the_players_favour(pseudo):
    assert_translated(Page(coach.edge_sentence(-0.25, pseudo)))


def test_each_reason_that_a_record_does_not_check_out(pseudo):
    changes = {"secret": "00" * 32, "client_seed": "1", "moves": [], "payouts": [], "version": 99}
    reasons = set()
    for key, value in changes.items():
        stored = StoredRound(1, 1, 1, RECORD | {key: value}, {}, {}, commitment_unseen=True)
        page = verification_page(stored, pseudo)
        assert_translated(page)
        reasons.add(page.embed.description)
    assert len(reasons) == len(changes)


async def test_a_players_own_rules(pseudo_server):
    pseudo_server.allowed |= CHART_MARKS
    ann, changes = (
        pseudo_server.player("Ann"),
        {"peek": False, "double_on": "10-11", "split_hands": 1},
    )
    strategy_for(CASINO), strategy_for(CASINO.changed(changes))  # Or SimCord may give up waiting.
    await ann.slash("myrules")
    await ann.slash("myrules", blackjack_pays="6:5")
    await ann.slash("myrules", **changes)
    await ann.slash("myrules", surrender=True)
    await ann.slash("myrules", resplit_aces=True)
    await ann.slash("odds", rules="mine")
    await ann.press("Drill these first")
    await ann.press("Stand")
    await ann.press("Progress")
    await ann.press("Back to standard")


async def test_a_table_with_the_rules_of_another_casino(pseudo_server):
    ann, changes = pseudo_server.player("Ann"), {"double_on": "9-11", "resplit_aces": True}
    await configure(pseudo_server, "rules", preset="casino", peek=False, **changes)
    pseudo_server.stack("A 9 A 9 A")
    await ann.slash("blackjack", bet="100")
    await ann.slash("rules")
    for command in ("double", "split", "hit"):
        await ann.slash(command)
