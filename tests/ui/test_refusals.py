"""Every way to be turned down has its own words."""

import re

import pytest

from blackjack import IllegalMove, Move, Objection
from bot.services import refusals
from bot.services.refusals import CAUSES, Reason, Refusal, StakeHeld
from bot.services.servers.settings import ServerSettings
from bot.ui.refusals import explain
from tests.support.refusals import example_of


def words_for(reason):
    return explain(example_of(CAUSES[reason.name])).content


def words_against(objection, move=Move.DOUBLE):
    return explain(example_of(refusals.IllegalMove, illegal=IllegalMove(move, objection))).content


@pytest.mark.parametrize(
    ("objection", "moves"),
    [
        (Objection.FIRST_TWO_CARDS_ONLY, [Move.DOUBLE, Move.SPLIT, Move.SURRENDER]),
        (Objection.NOT_AFTER_SPLIT, [Move.DOUBLE, Move.SURRENDER]),
        (Objection.CANNOT_AFFORD, [Move.DOUBLE, Move.SPLIT, Move.INSURE]),
    ],
)
def test_an_objection_names_the_move_that_was_tried(objection, moves):
    for move in moves:
        assert f" {move}" in words_against(objection, move)


def test_a_permission_that_another_program_names_is_shown_as_it_came():
    refusal = Refusal(Reason.NEEDS_PERMISSION, permission="Ban Members")
    assert "**Ban Members**" in explain(refusal).content


@pytest.mark.parametrize(
    ("causes", "words"),
    [(set(Reason) - {Reason.ILLEGAL_MOVE}, words_for), (set(Objection), words_against)],
)
def test_every_cause_has_a_sentence_of_its_own(causes, words):
    sentences = {words(cause) for cause in causes}
    assert len(sentences) == len(causes)
    for sentence in sentences:
        assert sentence.endswith(".")
        assert not re.search(r"[{}]|123450|Rules\(|\['", sentence)


@pytest.mark.parametrize(
    ("reason", "settings", "suggested"),
    [
        (Reason.REBUYS_OFF, ServerSettings(rebuys=False), "next /daily"),
        (Reason.DAILY_OFF, ServerSettings(daily=0), "use /rebuy"),
        (Reason.REBUYS_OFF, ServerSettings(daily=0, rebuys=False), "Ask an admin"),
    ],
)
def test_only_money_that_the_server_offers_is_suggested(reason, settings, suggested):
    assert suggested in explain(Refusal(reason, settings=settings)).content


def test_a_refusal_made_by_its_reason_is_the_same_as_one_made_by_its_class():
    by_reason, by_class = Refusal(Reason.STAKE_HELD, held_cents=5), StakeHeld(5)
    assert type(by_reason) is StakeHeld
    assert by_reason.reason is by_class.reason is Reason.STAKE_HELD
    assert by_reason.facts == by_class.facts == {"held_cents": 5}


async def test_a_refusal_that_cannot_be_worded_still_gets_an_answer(server, monkeypatch):
    monkeypatch.setattr("bot.ui.refusals.SENTENCES", {})
    result = await server.player("Ann").slash("hit")
    assert "something went wrong on my side" in result.response.content
    assert "KeyError" in server.errors.pop()
