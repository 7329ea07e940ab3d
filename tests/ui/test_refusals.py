"""Every way to be turned down has its own words."""

import re
from dataclasses import fields

import pytest

from blackjack import CASINO, IllegalMove, Move, Objection
from bot.services.refusals import CAUSES, Reason, Refusal, StakeHeld
from bot.services.servers.settings import ServerSettings
from bot.ui.refusals import explain

# By the last word of a fact's name.
FACTS = {
    "cents": 123_450,
    "at": 1_800_000_000,
    "name": "Ann",
    "least": 2,
    "most": 5_000,
    "offer": (7, 100),
    "names": ["Ann", "Bo"],
    "channels": [1],
    "rules": CASINO,
    "settings": ServerSettings(),
    "terms": ServerSettings().terms(),
}


def words_for(reason):
    names = [field.name for field in fields(CAUSES[reason.name])]
    facts = {name: FACTS.get(name.split("_")[-1], "7") for name in names}
    if reason is Reason.BROKE:
        facts["no_rebuy"] = Refusal(Reason.REBUYS_OFF, settings=ServerSettings())
    return explain(Refusal(reason, **facts)).content


def words_against(objection):
    illegal = IllegalMove(Move.DOUBLE, objection)
    refusal = Refusal(
        Reason.ILLEGAL_MOVE, illegal=illegal, names=["Ann"], funds_cents=123_450, must_answer=False
    )
    return explain(refusal).content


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
