"""Bans, an admin's view of a history, and imports, in the pseudo-language."""

import pytest

from bot.services.refusals import BadFile, FileFault
from bot.ui.refusals import explain
from tests.support.languages.proofreading import assert_translated

pytestmark = pytest.mark.slow


async def test_bans_and_histories(pseudo_server):
    ann, bo = pseudo_server.players(2)
    admin = pseudo_server.admin()
    for player in (ann, bo):
        await player.slash("daily")
    await ann.slash("give", player=bo, amount="5")
    await bo.slash("give", player=ann, amount="5")
    await ann.slash("give", player=admin, amount="5")
    await admin.slash("bank ban", player=ann, reason="Ann")
    await admin.slash("bank ban", player=bo)
    await ann.slash("balance")
    for player in (ann, bo, admin, pseudo_server.player("Cy")):
        await admin.slash("bank history", player=player)
    for _ in range(2):
        await admin.slash("bank unban", player=ann)
    for days in (7, 0):
        await admin.slash("settings money", newcomer_days=days)


async def test_an_import(pseudo_server):
    ann, admin = pseudo_server.player("Ann"), pseudo_server.admin()
    await ann.slash("daily")
    user_ids = ann.id, 175928847299118000, *range(175928847299117001, 175928847299117060)
    file = "a.csv", "\n".join(f"{one},5,6" for one in user_ids).encode()
    for confirms in (True, False):
        question = await admin.slash("bank import", file=file)
        await admin.choose("1", question.response.message)
        if confirms:
            await admin.press("Yes, import")
    await ann.slash("history")


def test_every_fault_of_a_file_has_words_of_its_own(pseudo):
    pages = [explain(BadFile(fault, 7, "Ann", 3), pseudo) for fault in FileFault]
    assert len({page.content for page in pages}) == len(FileFault)
    for page in pages:
        assert_translated(page, "Ann")
