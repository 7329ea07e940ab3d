from dataclasses import fields
from itertools import product

from blackjack import IllegalMove, Move, Objection
from bot.services import refusals
from bot.services.servers.settings import ServerSettings
from bot.storage.stacks import Ending
from bot.ui.apologies import apology, written_by_newer_release
from bot.ui.installs import Install
from bot.ui.refusals import explain
from tests.support.languages.proofreading import assert_translated
from tests.support.refusals import example_of

# Facts that change the wording, by the last word of their names. Flags and None are tried anyway.
OTHER_FACTS = {
    "cents": [0],
    "step": [1],
    "preset": ["", "mine"],
    "ending": list(Ending),
    "settings": [ServerSettings(daily=0, rebuys=False)],
    "illegal": [IllegalMove(move, objection) for move, objection in product(Move, Objection)],
}


def variants_of(cause):
    yield example_of(cause)
    for field in fields(cause):
        others = [*OTHER_FACTS.get(field.name.split("_")[-1], ())]
        if field.type is bool:
            others += [True, False]
        if "None" in str(field.type):
            others.append(None)
        yield from (example_of(cause, **{field.name: other}) for other in others)
    if cause is refusals.IllegalMove:
        illegal = IllegalMove(Move.HIT, Objection.INSURANCE_FIRST)
        yield example_of(cause, illegal=illegal, must_answer=True)
    if cause is refusals.RebuysOff:
        yield cause(ServerSettings(daily=0))


def test_every_refusal(pseudo):
    pages = {}
    for cause in refusals.CAUSES.values():
        for refusal, in_series, install in product(variants_of(cause), (False, True), Install):
            refusal.in_series = in_series
            page = explain(refusal, pseudo, install=install)
            pages[page.content, str(page.rows)] = page
    assert len(pages) > len(refusals.CAUSES)
    for page in pages.values():
        assert_translated(page, "Ann", "Bo")
    assert_translated(explain(refusals.NoTable(), pseudo, waiting_hand=-1, tournament=True))


def test_apologies(pseudo):
    for storage_failed, install in product((False, True), Install):
        assert_translated(apology("0a1b2c3d", storage_failed, install, pseudo))
    assert_translated(written_by_newer_release(pseudo))


async def test_a_player_is_refused_in_their_own_language(pseudo_server):
    ann, bo = pseudo_server.player("Ann"), pseudo_server.player("Bo")
    bo.speaks("en-US")
    assert "Manage Server" in (await bo.slash("tournament start")).response.content
    pseudo_server.skip_sent()
    assert (await ann.slash("tournament start")).response.content
