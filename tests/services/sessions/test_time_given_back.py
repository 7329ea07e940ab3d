"""A clock counts only time in which the player could act, and what happens when it runs out."""

import pytest

from tests.support.rig.fake_discord import MISSING_ACCESS, SERVER_ERROR, UNKNOWN_CHANNEL

CARDS = "10c 7h 6d Ks 3c"
WAITING, TIMED_OUT = (400, 100), (400, 0)


async def assert_whole_clock_is_left(rig, ann, slack=0):
    await rig.wait(44)
    assert await ann.money() == WAITING
    await rig.wait(1 + slack)
    assert await ann.money() == TIMED_OUT


async def test_the_clock_starts_when_the_cards_are_shown(rig, channel):
    ann = channel.player()
    rig.stack(CARDS)
    rig.discord.fail(SERVER_ERROR)
    await ann.slash("bet")
    await rig.wait(111)
    rig.discord.recover()
    await rig.wait(1)

    assert channel.table.screen.deadline == round(rig.clock.now()) + 45
    await assert_whole_clock_is_left(rig, ann)


@pytest.mark.parametrize("presses", [False, True], ids=["noticed by the timer", "by a press"])
async def test_a_failing_database_gives_the_time_back(rig, channel, presses):
    (ann,) = await channel.dealt(1, CARDS)
    await rig.wait(10)
    rig.database.go_away()
    if presses:
        await ann.press("Hit")
    await rig.wait(60)
    rig.database.come_back()

    await assert_whole_clock_is_left(rig, ann, slack=2)


async def test_a_frozen_process_gives_the_time_back(rig, channel):
    (ann,) = await channel.dealt(1, CARDS)
    await rig.wait(10)
    rig.clock.freeze(60)

    await assert_whole_clock_is_left(rig, ann)


@pytest.mark.parametrize("step_seconds", [-3600, 3600, 365 * 86_400])
async def test_setting_the_time_of_day_moves_no_timer(rig, channel, step_seconds):
    (ann,) = await channel.dealt(1, CARDS)
    rig.clock.error_seconds = step_seconds
    await ann.slash("table")

    await assert_whole_clock_is_left(rig, ann)


@pytest.mark.parametrize(
    ("cause", "seconds"), [(SERVER_ERROR, 15 * 60), (MISSING_ACCESS, 15 * 60), (UNKNOWN_CHANNEL, 0)]
)
async def test_a_table_that_cannot_be_shown_is_settled_anyway(rig, channel, cause, seconds):
    ann, bo = await channel.seated(2)
    rig.stack("10c 10d 7h 6d 6c Ks")
    await ann.slash("bet")
    rig.discord.fail(cause)
    await bo.slash("bet")

    if seconds:
        await rig.wait(seconds - 1)
        assert await ann.money() == WAITING
    await rig.wait(1)

    assert [await ann.money(), await bo.money()] == [TIMED_OUT] * 2


@pytest.mark.parametrize("before", ["left", "never shown"])
async def test_time_that_passed_before_a_table_closed_is_not_held_against_its_next_round(
    rig, channel, before
):
    ann, bo = channel.players(2)
    if before == "left":
        await ann.slash("join")
        await ann.slash("leave")
        await rig.wait(10 * 60)
    else:
        rig.discord.fail(SERVER_ERROR)
        await ann.slash("join")
    for _ in range(21):  # This keeps the table in memory.
        await bo.slash("balance")
        await rig.wait(45)
    rig.discord.recover()
    rig.stack(CARDS)

    slow = rig.discord.hold(verb="post")
    ann.slash("bet").start()
    await rig.lull()
    await rig.wait(0.1, held=True)
    slow.release()
    await rig.settle()

    await assert_whole_clock_is_left(rig, ann)


async def test_a_turn_that_was_shown_has_one_clock_after_a_restart(rig, channel):
    (ann,) = await channel.dealt(1, CARDS)
    rig.discord.fail(MISSING_ACCESS)
    await rig.wait(36)  # The warning is stored, but not shown.
    await rig.restart()

    await assert_whole_clock_is_left(rig, ann)


async def test_a_bet_that_could_never_be_shown_goes_back(rig, channel):
    ann, _ = await channel.seated(2)
    rig.discord.fail(SERVER_ERROR)
    await ann.slash("bet")
    await rig.wait(15 * 60)
    assert await ann.money() == (500, 0)


@pytest.mark.parametrize(
    ("rules", "cards", "hand"),
    [
        ("classic", "2c 7h 3d Ks 4c 2d Ac", "2 3 4 2 A"),
        ("classic", "Ac 7h 2d Ks", "A 2"),
        ("classic", "10c 7h 2d Ks", "10 2"),
        ("simple", "5c 6d 10h 7h", "5 6"),  # An ace, always 11 here, would bust 11.
    ],
)
async def test_a_hand_out_of_time_draws_while_no_card_can_bust_it(rig, channel, rules, cards, hand):
    await channel.dealt(1, cards, rules=rules)
    await rig.wait(45)
    assert channel.table.screen.is_showdown
    assert channel.table.screen.ranks["Ann"] == hand


@pytest.mark.parametrize(
    ("cards", "moves", "hands"),
    [
        ("8c 10c 7h 8d 9d Ks 10d 2d 9c", ["Split"], "8 10 / 8 2 9"),
        ("8c 10c Ah 8d 9d 6s", [], "8 8"),
    ],
    ids=["after a split", "under an ace"],
)
async def test_whoever_walks_away_gets_one_clock_and_then_holds_up_nothing(
    rig, channel, cards, moves, hands
):
    ann, bo = await channel.dealt(2, cards, rules="casino")
    for move in moves:
        await ann.press(move)
    if not moves:
        await bo.press("No insurance")
    await rig.wait(45)
    assert (channel.table.screen.ranks["Ann"], channel.table.screen.acting) == (hands, ["Bo"])
    await bo.press("Stand")

    assert (await bo.slash("join", rules="classic")).told == ""
    rig.stack(CARDS)
    await bo.slash("bet")
    assert channel.table.screen.title == "Classic"
    assert channel.table.screen.acting == ["Bo"]


async def test_friends_have_all_the_time_that_the_wait_for_them_showed(rig, channel):
    ann, bo, cy = channel.players(3)
    rig.stack("10c 10d 10h 7h 9c 9d 9h Ks")
    for command in ("join", "bet"):
        await ann.slash(command)
    await rig.wait(2)
    await bo.slash("bet")
    await rig.wait(17)
    await cy.slash("bet")
    assert not channel.table.screen.dealt

    await rig.wait(1)
    assert channel.table.screen.ranks["Cy"] == "10 9"


async def test_a_full_table_ends_the_wait_for_friends(rig, channel):
    opener, *friends = channel.players(7)
    await opener.slash("join")
    for player in (opener, *friends):
        assert not channel.table.screen.dealt
        await player.slash("bet")
    assert channel.table.screen.dealt
