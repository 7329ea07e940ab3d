"""A double tap is one tap, and a move applies only to a hand that its player could see."""

import json
from copy import copy

import pytest

from tests.support.rig.fake_discord import SERVER_ERROR, UNKNOWN_INTERACTION

LOW_CARDS = "2c 7h 3d Ks 4c 5c 6c"
ONE_HIT, TWO_HITS = "2 3 4", "2 3 4 5"

any_skew = pytest.mark.parametrize("skew_seconds", [-3600, 3600], ids=["behind", "ahead"])


@pytest.fixture
async def ann(rig, channel):
    (ann,) = await channel.dealt(1, LOW_CARDS)
    return ann


def press(player, label):
    return player.press(label)


def type_in(player, label):
    return player.slash(label.lower())


async def moves_stored(rig):
    ((state,),) = await rig.real_database.read(lambda tx: tx.run("SELECT state FROM tables"))
    return len(json.loads(state)["moves"])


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


async def test_a_typed_move_waits_for_the_update_in_flight(rig, ann):
    slow = rig.discord.hold()
    for _ in range(2):
        ann.slash("hit").start()
        await rig.lull()
    assert await moves_stored(rig) == 1

    slow.release()
    await rig.settle()

    assert await hand_of(ann) == TWO_HITS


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


@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
@pytest.mark.parametrize("first", [press, type_in])
@pytest.mark.parametrize("again", [press, type_in])
async def test_a_hit_retried_after_it_seemed_to_fail_only_shows_the_first(
    rig, ann, first, again, restart
):
    rig.discord.fail(SERVER_ERROR)
    await first(ann, "Hit")
    await rig.wait(20)
    if restart:
        await rig.restart()
    assert ann.channel.table.screen.ranks["Ann"] == "2 3"
    rig.discord.recover()

    retried = await again(ann, "Hit")

    assert "last move went through" in retried.told
    assert [table.screen.ranks["Ann"] for table in ann.channel.tables] == [ONE_HIT]
    await again(ann, "Hit")
    assert ann.channel.table.screen.ranks["Ann"] == TWO_HITS


async def test_an_update_that_took_another_route_still_guards(rig, ann):
    rig.discord.fail(UNKNOWN_INTERACTION, times=1, route="response")
    first, double = ann.press("Hit"), ann.press("Hit", after=0.1)

    await first
    await double

    assert await hand_of(ann) == ONE_HIT


@pytest.mark.parametrize("name", ["Ann", "10♣ J♣ (20) J♣ (10)", "**2 · x**  J♣ (10) \\"])
async def test_cards_elsewhere_on_the_message_are_not_taken_for_the_players_own(rig, channel, name):
    """After the split the hands are 10♣ J♣ and J♣, and the old message has both runs of cards."""
    player = channel.player(name)
    rig.stack("10c Jc Jc 7s Jc Ac 9d")
    await player.slash("join", rules="casino")
    await player.slash("bet")
    await player.press("Deal now")
    split, unseen = player.press("Split"), player.press("Hit")

    await split
    await unseen

    assert "Your last move went through" in unseen.told
    assert (await player.press("Stand")).told == ""


async def test_another_seats_hand_is_not_taken_for_the_players_own(rig, channel):
    ann, bo = await channel.dealt(2, "2c 2c 7h 3d 3d Ks 4c 4c 5c", rules="casino", pace="together")
    await bo.press("Hit")
    first, unseen = ann.press("Hit"), ann.press("Hit")

    await first
    await unseen

    assert channel.table.screen.ranks["Ann"] == "2 3 4"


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


@pytest.mark.parametrize(("gap", "hand"), [(0.2, ONE_HIT), (0.49, ONE_HIT), (0.51, TWO_HITS)])
async def test_a_second_tap_on_the_redrawn_table_counts_after_half_a_second(ann, gap, hand):
    await ann.press("Hit")

    second = await ann.press("Hit", after=gap)

    assert (second.answered, second.told) == (True, "")
    assert await hand_of(ann) == hand


async def test_a_quick_different_move_is_taken(ann):
    await ann.press("Hit")
    await ann.press("Stand", after=0.2)
    assert ann.channel.table.screen.is_showdown


@pytest.mark.parametrize("landed_on", ["Play again · $100", "Leave"])
async def test_a_double_tap_on_stand_leaves_the_showdown_alone(ann, landed_on):
    await ann.press("Stand")

    second = await ann.press(landed_on, after=0.3)

    assert (second.answered, second.told) == (True, "")
    assert [table.screen.is_showdown for table in ann.channel.tables] == [True]
    assert await ann.money() == (400, 0)


async def test_a_tap_that_lands_on_a_showdown_made_by_someone_else_stakes_nothing(rig, channel):
    ann, bo = await channel.dealt(2, "10c 9c 7h 10d 9d Ks")
    await ann.press("Stand")
    await bo.press("Stand")

    await ann.press("Play again · $100", after=0.3)
    assert await ann.money() == (600, 0)

    await ann.press("Play again · $100", after=0.3)
    assert await ann.money() == (500, 100)


async def test_a_bet_just_after_another_players_is_taken(rig, channel):
    ann, bo, _ = await channel.seated(3)
    await ann.press("Bet $100")
    await bo.press("Bet $100", after=0.1)
    assert await bo.money() == (400, 100)


async def test_reaching_for_deal_now_as_the_clock_deals_loses_nothing(rig, channel):
    (ann,) = await channel.seated(1)
    rig.stack(LOW_CARDS)
    await ann.slash("bet")
    await rig.wait(20)

    landed = await ann.press("Leave", after=0.2)

    assert (landed.answered, landed.told) == (True, "")
    assert channel.table.screen.acting == ["Ann"]


async def test_a_double_tap_on_leave_says_nothing_more(channel):
    _, bo = await channel.seated(2)
    await bo.press("Leave")
    second = await bo.press("Leave", after=0.2)
    assert (second.answered, second.told) == (True, "")


async def test_leave_on_an_old_showdown_is_an_old_button(rig, ann):
    await ann.press("Stand")
    old_showdown = copy(ann.channel.table)
    rig.stack(LOW_CARDS)
    for command in ("bet", "stand"):
        await ann.slash(command)

    assert "over" in (await ann.press("Leave", old_showdown)).told
    assert ann.channel.table.screen.is_showdown


async def test_everyone_who_pressed_play_again_before_the_showdown_folded_is_in(rig, channel):
    players = await channel.dealt(2, "10c 9c 7h 10d 9d Ks")
    for player in players:
        await player.press("Stand")
    rig.stack("10c 9c 7h 10d 9d Ks")

    for call in [player.press("Play again · $100") for player in players]:
        await call

    assert len(channel.tables) == 2
    assert channel.table.screen.has_hole_card


@pytest.mark.parametrize("again", [press, type_in])
async def test_a_retry_after_a_showdown_that_never_came_shows_it(rig, ann, again):
    rig.discord.fail(SERVER_ERROR)
    await ann.press("Stand")
    rig.discord.recover()

    retried = await again(ann, "Stand")

    assert "last move went through" in retried.told
    assert [table.screen.is_showdown for table in ann.channel.tables] == [True]


async def test_a_move_typed_before_the_cards_could_be_shown_only_shows_them(rig, channel):
    ann = channel.player()
    rig.stack(LOW_CARDS)
    rig.discord.fail(SERVER_ERROR)
    await ann.slash("bet")
    rig.discord.recover()

    assert "hadn't been shown your cards" in (await ann.slash("hit")).told
    assert channel.table.screen.ranks["Ann"] == "2 3"


async def test_a_click_that_one_process_refused_is_not_applied_by_another(rig, channel):
    ann, bo = await channel.dealt(2, "10c 2c 7h 10d 3d Ks 4c")
    prompt, lagging = rig.bot, await rig.add_bot()
    early = await bo.press("Hit").through(prompt)
    await ann.press("Stand").through(prompt)

    await early.through(lagging)

    assert "not your turn" in early.told
    assert await hand_of(bo) == "2 3"
    assert len(channel.tables) == 1
