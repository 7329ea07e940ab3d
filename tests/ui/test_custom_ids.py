"""A custom id is read as it was written, or refused as an old button."""

import random

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from bot.services import refusals
from bot.storage.upkeep import schema
from bot.ui.controls import Action, Control
from bot.ui.refusals import explain
from tests.support.storage import sql

OLD_BUTTON = explain(refusals.OldButton()).content
PRESSES = 250

NUMBERS = ["", "0", "1", "2", "3", "-1", str(2**63 - 1)]
NOT_NUMBERS = ["01", "+1", " 1", "1_0", "١", "1.0", "1e3", "²", str(2**63), "9" * 40, "\x00"]
WORDS = ["hit", "stand", "sure", "net", "week", "start", "$100", "$7", "casino", "all", "hard"]


def make_up(pick):
    """Mostly in the right shape, so that many get past `Control.parse`."""
    number = [*NUMBERS * 5, *NOT_NUMBERS]
    argument = ",".join(pick(pick([number, WORDS])) for _ in range(pick([0, 0, 1, 1, 2, 3, 4])))
    fields = [pick([*Action, "", "Move"]), pick(number), argument, pick(["", "table"] * 5 + ["x"])]
    return ":".join([*fields, pick(number), ""][: pick([4] * 8 + [5, 5, 3, 6])])


@seed(1)
@given(st.randoms(use_true_random=False).map(lambda chance: make_up(chance.choice)) | st.text())
def test_whatever_is_parsed_would_be_written_the_same(custom_id):
    control = Control.parse(custom_id)
    assert control is None or control.custom_id == custom_id


async def stored(rig):
    tables = schema.table_names(len(schema.MIGRATIONS))
    return [await sql(rig.real_database, f"SELECT * FROM {table}") for table in tables]


def press(player, message, custom_id, **data):
    return player._use(message, {"custom_id": custom_id, **data}, 1)


@pytest.fixture
async def admin(rig, channel):
    """In mid-hand, and allowed to press everything."""
    admin = channel.admin()
    rig.stack("2 10 3 9")
    await admin.slash("bet")
    return admin


async def test_a_malformed_id_is_refused_as_an_old_button_and_changes_nothing(rig, channel, admin):
    round_id, before = channel.table.screen.round_id, await stored(rig)
    malformed = [
        *(f"{action}:{round_id}:{junk}:" for action in Action for junk in ("?", "١", "1,?,1,1")),
        *(f"move:{junk}:hit:table" for junk in ("", *NOT_NUMBERS)),
        *(f"history::{junk}:" for junk in ("", "0", "-1", str(2**62), *NOT_NUMBERS)),
        *(f"leaderboard::{junk}:" for junk in ("1,net", "1,net,0", "1,luck,1", ",net,1")),
        *(f"reset::{junk}:" for junk in ("0,500", ",0", ",-1", f",{2**62}", "1,1,1")),
        *("bet:1:all:", "bet::$100:", "pick:1::", "typed:1::", "move:1:hit", "move:1:hit:x", ""),
    ]
    for custom_id in malformed:
        assert (await press(admin, channel.table, custom_id)).told == OLD_BUTTON, custom_id
    assert (await press(admin, channel.table, "pick:::", values=["poker"])).told == OLD_BUTTON
    assert await stored(rig) == before


async def test_no_id_crashes_a_handler(rig, channel, admin, monkeypatch):
    monkeypatch.setattr("bot.services.coaching.grading._marks", lambda _: [])
    chance, told = random.Random(1), set()
    for _ in range(PRESSES):
        custom_id = make_up(chance.choice)
        call = await press(admin, (await admin.slash("help")).answers[0], custom_id)
        assert call.answered, custom_id
        assert "Sorry" not in call.told, custom_id
        told.add(call.told)
    assert len(told) > 5


async def test_version_1s_reset_button_asks_again_since_it_names_no_amount(channel, admin):
    await admin.given(7)
    asked = await press(admin, (await admin.slash("help")).answers[0], f"reset::{admin.user.id}:")
    assert "to $500" in asked.told
    assert await admin.money() == (7, 100)
    assert "Reset 1 bankroll" in (await admin.press("Yes, reset", asked.answers[0])).told
