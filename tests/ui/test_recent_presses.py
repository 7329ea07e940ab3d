"""Double taps on the buttons that change no table."""

import pytest

from tests.support.rig.fake_discord import SERVER_ERROR
from tests.support.rig.tournament import Night

LOSS, LOW = "10c 7h 6d Ks", "2c 7h 3d Ks 4c 5c 6c"


@pytest.fixture
async def ann(channel):
    """She has lost $100, and is looking at the showdown."""
    (ann,) = await channel.dealt(1, LOSS, rules="casino")
    await ann.press("Stand")
    return ann


async def reply_to(call):
    return next(message for message in (await call).answers if message.private)


@pytest.mark.parametrize(("gap", "staked"), [(0.3, 0), (0.6, 10)])
@pytest.mark.parametrize("opener", ["Change bet", "Rebuy"])
async def test_a_double_tap_does_not_bet_on_the_reply_to_its_first(rig, ann, opener, gap, staked):
    rig.stack(LOW)
    message = ann.channel.table
    if opener == "Rebuy":
        await ann.given(0)
        message = await reply_to(ann.slash("bet"))
    reply = await reply_to(ann.press(opener, message))

    second = await ann.press("Bet $10", reply, after=gap)

    assert (second.answered, second.told) == (True, "")
    assert (await ann.money())[1] == staked


@pytest.mark.parametrize("label", ["Change bet", "Rebuy", "Review", "Verify", "Rules"])
@pytest.mark.parametrize(("gap", "replies"), [(0.3, 1), (0.6, 2)])
async def test_a_double_tap_gets_one_reply(ann, label, gap, replies):
    await ann.given(0)
    taps = [await tap for tap in (ann.press(label), ann.press(label, after=gap))]
    assert [(tap.answered, bool(tap.answers)) for tap in taps] == [
        (True, True),
        (True, replies > 1),
    ]


async def test_a_double_tap_on_leave_asks_once(channel):
    (ann,) = await channel.dealt(1, LOW)
    assert "middle of a round?" in (await ann.press("Leave")).told
    assert (await ann.press("Leave", after=0.3)).told == ""


async def test_a_move_that_is_refused_twice_is_told_why_twice(channel):
    _, bo = await channel.dealt(2, "10c 9c 7h 10d 9d Ks")
    for _ in range(2):
        assert "not your turn" in (await bo.press("Hit", after=0.3)).told


async def test_another_players_tap_is_no_repeat(ann, channel):
    await ann.press("Rules")
    assert (await channel.player("Bo").press("Rules", after=0.1)).told


async def test_a_double_tap_on_yes_resets_once(rig, ann, channel):
    admin = channel.admin()
    question = await reply_to(admin.slash("bank reset"))

    await rig.at_once(*(admin.press("Yes, reset everyone", question, after=0.2) for _ in range(2)))

    assert (await ann.slash("history")).told.count("Reset") == 1


@pytest.mark.both_databases
@pytest.mark.parametrize("between", ["nothing", "a press", "a restart"])
@pytest.mark.parametrize(
    ("command", "yes"),
    [
        ("bank reset", "Yes, reset everyone"),
        ("settings reset", "Yes, reset settings"),
        ("forgetme", "Yes, forget me"),
        ("tournament cancel", "Yes, call it off"),
        (None, "Yes, leave"),
    ],
)
async def test_cancel_does_not_claim_to_have_stopped_what_was_confirmed(
    rig, channel, command, yes, between
):
    admin = channel.admin()
    if command == "tournament cancel":
        await Night(channel).heat()
    elif not command:
        rig.stack(LOW)
        await admin.slash("bet")
    question = await reply_to(admin.slash(command) if command else admin.press("Leave"))
    cancel_id = question.buttons["Cancel"]
    await admin.press(yes, question)
    result = question.text
    if between == "a press":
        await admin.press("Cancel", await reply_to(admin.slash("forgetme")))
    elif between == "a restart":
        await rig.restart()

    # The player's screen still has the question, though Discord attaches the result.
    cancel = await admin._use(question, {"custom_id": cancel_id}, 1)

    assert "too late to cancel" in cancel.told
    assert question.text == result


async def test_cancel_tells_the_truth_when_the_result_could_not_be_shown(rig, channel):
    admin = channel.admin()
    question = await reply_to(admin.slash("bank reset"))
    rig.discord.fail(SERVER_ERROR)
    await admin.press("Yes, reset everyone", question)
    rig.discord.recover()
    assert "too late to cancel" in (await admin.press("Cancel", question)).told


async def test_cancel_that_arrives_with_yes_is_too_late(rig, channel):
    admin = channel.admin()
    question = await reply_to(admin.slash("bank reset"))
    presses = [admin.press(label, question, after=0.1) for label in question.buttons]
    _, cancel = await rig.at_once(*presses)
    assert "too late to cancel" in cancel.told


@pytest.mark.both_databases
async def test_cancel_still_cancels_after_a_yes_that_was_refused(rig, ann):
    question = await reply_to(ann.slash("forgetme"))
    rig.stack(LOW)
    await ann.slash("bet")
    assert "on a table" in (await ann.press("Yes, forget me", question)).told

    await ann.press("Cancel", question)

    assert "Nothing was changed" in question.text
