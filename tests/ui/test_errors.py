"""The one error boundary: a private apology for the player, the traceback for the log."""

import re
from unittest.mock import AsyncMock

import pytest

from bot.services.sessions.tables import Tables
from bot.storage.database import StorageError
from tests.support.simulated.evening import CALLBACK, deal, refused, seat


def check_apology(server, told, cause):
    logged = server.errors.pop()
    assert "Sorry" in told
    assert re.search(r"`(\w+)`", told)[1] in logged
    assert "Traceback" in logged
    assert cause in logged
    assert cause not in told


@pytest.mark.parametrize("typed", [False, True], ids=["pressed", "typed"])
async def test_a_bug_gets_an_apology_with_a_reference_and_play_goes_on(server, monkeypatch, typed):
    (ann,) = await deal(server, "10 10 2 8 3")
    with monkeypatch.context() as patch:
        # After the card is drawn and before it is stored.
        patch.setattr("bot.storage.tables.save", AsyncMock(side_effect=KeyError("oops")))
        action = ann.slash("hit") if typed else ann.press("Hit")
        check_apology(server, await refused(server, action), "oops")
    await ann.press("Hit")
    assert server.screen().hands["1 · Ann"] == ["10 2 3 (15)"]


async def test_a_bug_behind_a_form_or_a_menu_meets_the_same_boundary(server, monkeypatch):
    (ann,) = await seat(server, 1, rules="casino")
    form = await ann.press("Other…")
    for method in ["bet", "choose"]:
        monkeypatch.setattr(Tables, method, AsyncMock(side_effect=KeyError("oops")))
    check_apology(server, await refused(server, ann.submit(form, "20")), "oops")
    check_apology(server, await refused(server, ann.choose("simple")), "oops")


async def test_a_command_that_this_version_lacks_meets_the_same_boundary(server):
    server.env.bot.tree.remove_command("deal")
    told = await refused(server, server.player("Ann").slash("deal"))
    check_apology(server, told, "CommandNotFound")
    server.env._errors.clear()  # SimCord notes it too, and has no way to say that it was expected.


async def test_a_bet_that_cannot_be_stored_stakes_nothing(server, monkeypatch):
    ann, _ = await seat(server, 2)
    save = AsyncMock(side_effect=StorageError("disk is full"))
    monkeypatch.setattr("bot.storage.ledger.post", save)
    check_apology(server, await refused(server, ann.slash("bet")), "disk is full")
    assert await server.balance(ann) == 500


async def test_a_bug_in_a_timer_is_logged_and_the_round_is_still_settled(server, monkeypatch):
    (ann,) = await deal(server, "10 10 9 8")
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.tables.save", AsyncMock(side_effect=KeyError("oops")))
        await server.wait(45)
    assert "oops" in server.errors.pop()
    await server.wait(120)
    assert server.screen().hands["House"] == ["10 8 (18)"]
    assert await server.balance(ann) == 600


async def test_a_refusal_that_discord_will_not_take_is_not_tried_again(server):
    server.env.inject_error("POST", CALLBACK, status=404, code=10062, times=None)
    sent = len(server.env.http_requests)
    await server.player("Ann").slash("hit")
    await server.wait(300)
    assert len(server.env.http_requests) == sent + 1


async def test_a_button_from_another_version_is_refused_in_words(server):
    (ann,) = await seat(server, 1)
    for custom_id in ["retired", "retired:1::table"]:
        button = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
        rows = [{"type": 1, "components": [button]}]
        server.env.backend.edit_message(server.channel.id, server.table().id, {"components": rows})
        assert "/table" in await refused(server, ann.press("Old"))
