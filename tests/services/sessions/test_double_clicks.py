"""A move made before the same player's previous move was shown changes nothing."""

import pytest

from tests.support.rig.fake_discord import SERVER_ERROR, UNKNOWN_INTERACTION

LOW_CARDS = "2c 7h 3d Ks 4c 5c 6c"
ONE_HIT, TWO_HITS = "2 3 4", "2 3 4 5"

any_skew = pytest.mark.parametrize("skew_seconds", [-3600, 3600], ids=["behind", "ahead"])


@pytest.fixture
async def ann(rig, channel):
    (ann,) = await channel.dealt(1, LOW_CARDS)
    return ann


async def hand_of(player):
    """As the table gives it when it is asked afresh."""
    await player.slash("table")
    return player.channel.table.screen.ranks[player.name]


@any_skew
async def test_only_discords_clock_tells_a_double_click_from_a_quick_one(rig, skew_seconds):
    rig.discord.skew_seconds = skew_seconds
    (ann,) = await rig.new_channel().dealt(1, LOW_CARDS)
    first, double = ann.press("Hit"), ann.press("Hit", after=0.1)

    await first
    await double
    assert ann.channel.table.screen.ranks["Ann"] == ONE_HIT
    assert double.answered

    await ann.press("Hit")
    assert ann.channel.table.screen.ranks["Ann"] == TWO_HITS


async def test_of_five_hits_at_once_one_draws_and_all_are_answered(rig, ann):
    hits = await rig.at_once(*[ann.press("Hit", after=0.1) for _ in range(5)])

    assert all(hit.answered for hit in hits)
    assert await hand_of(ann) == ONE_HIT


async def test_a_typed_double_is_told_that_it_was_ignored(rig, ann):
    _, double = await rig.at_once(ann.slash("hit"), ann.slash("hit"))

    assert "ignored" in double.told
    assert await hand_of(ann) == ONE_HIT


async def test_a_double_click_is_known_however_late_it_arrives(rig, ann):
    first, double = ann.press("Hit"), ann.press("Hit", after=0.1)
    await first
    await rig.wait(30)

    await double

    assert await hand_of(ann) == ONE_HIT


async def test_two_clicks_that_arrive_in_the_wrong_order_are_one_move(ann):
    first, second = ann.press("Hit"), ann.press("Hit")

    await second
    await first

    assert await hand_of(ann) == ONE_HIT


async def test_a_click_delivered_twice_draws_one_card_even_across_a_restart(rig, ann):
    hit = await ann.press("Hit")

    await hit
    await rig.restart()
    await hit

    assert await hand_of(ann) == ONE_HIT


async def test_a_double_click_is_known_across_a_restart(rig, ann):
    first, double = ann.press("Hit"), ann.press("Hit", after=0.1)
    await first
    await rig.restart()

    await double

    assert await hand_of(ann) == ONE_HIT


@pytest.mark.parametrize(
    ("on_screen", "hand"), [(False, ONE_HIT), (True, TWO_HITS)], ids=["unseen", "on screen"]
)
async def test_a_click_during_a_slow_update_counts_if_that_was_on_screen(rig, ann, on_screen, hand):
    slow = rig.discord.hold(applied=on_screen, verb="edit")
    ann.press("Hit").start()
    await rig.lull()
    await rig.wait(1, held=True)

    second = ann.press("Hit").start()
    await rig.lull()
    slow.release()
    await rig.settle()

    assert second.answered
    assert await hand_of(ann) == hand


async def test_an_update_that_failed_lifts_the_guard(rig, ann):
    rig.discord.fail(SERVER_ERROR)
    await ann.press("Hit")
    assert ann.channel.table.screen.ranks["Ann"] == "2 3"
    rig.discord.recover()

    await ann.press("Hit")

    assert ann.channel.table.screen.ranks["Ann"] == TWO_HITS


async def test_an_update_that_took_another_route_still_guards(rig, ann):
    rig.discord.fail(UNKNOWN_INTERACTION, times=1, route="response")
    first, double = ann.press("Hit"), ann.press("Hit", after=0.1)

    await first
    await double

    assert await hand_of(ann) == ONE_HIT


async def test_a_double_stand_does_not_stand_the_second_split_hand(rig, channel):
    (ann,) = await channel.dealt(1, "8c 7h 8d Ks 10c 3d", rules="casino")
    await ann.press("Split")

    await rig.at_once(ann.press("Stand"), ann.press("Stand", after=0.1))

    assert await hand_of(ann) == "8 10 / 8 3"
    assert await ann.money() == (300, 200)


@pytest.mark.parametrize("typed", [False, True], ids=["clicked", "typed"])
async def test_a_late_move_from_a_finished_round_never_plays_the_next(rig, ann, typed):
    late = ann.slash("hit") if typed else ann.press("Hit")
    await ann.press("Stand")
    rig.stack(LOW_CARDS)
    await ann.press("Play again · $100")

    await late

    assert await hand_of(ann) == "2 3"
