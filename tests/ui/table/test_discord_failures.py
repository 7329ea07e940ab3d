"""Whatever Discord answers, no card moves twice, retries end, and the truth is shown."""

from dataclasses import replace

import aiohttp
import pytest

from tests.support.rig import fake_discord as codes

CARDS = "10c 7h 2d Ks 3c 5c"
AFTER_HIT = {"House": "7", "Ann": "10 2 3"}
PASSING = [codes.SERVER_ERROR, codes.RATE_LIMITED, aiohttp.ClientOSError, TimeoutError]
FINAL = [
    codes.UNKNOWN_CHANNEL,
    codes.MISSING_ACCESS,
    codes.MISSING_PERMISSIONS,
    codes.THREAD_ARCHIVED,
    codes.BLOCKED_BY_AUTOMOD,
]
AN_HOUR = 3600


@pytest.fixture
async def ann(rig, channel):
    (ann,) = await channel.dealt(1, CARDS)
    rig.discord.requests.clear()
    return ann


def routes(rig):
    return [(one.route, one.verb) for one in rig.discord.requests if one.verb != "defer"]


def only_table(channel):
    (table,) = channel.tables
    return table


@pytest.mark.parametrize("cause", [codes.UNKNOWN_INTERACTION, codes.SERVER_ERROR, TimeoutError])
async def test_a_lost_answer_is_made_good_through_the_last_token(rig, channel, ann, cause):
    rig.discord.fail(cause, route="response")
    await ann.press("Hit")

    assert routes(rig) == [("response", "edit"), ("token", "edit")]
    assert only_table(channel).screen.ranks == AFTER_HIT

    rig.discord.recover()
    await ann.press("Hit")
    assert only_table(channel).screen.ranks["Ann"] == "10 2 3 5"


async def test_a_command_delivered_past_its_deadline_is_applied_and_shown(rig, channel, ann):
    hit = ann.slash("hit")
    await rig.wait(10)

    await hit

    assert not hit.answered
    assert only_table(channel).screen.ranks == AFTER_HIT


async def test_a_timer_edits_through_the_newest_token(rig, channel, ann):
    await rig.wait(45)

    assert routes(rig) == [("token", "edit")] * 2  # The warning, then the showdown.
    assert only_table(channel).screen.is_showdown


@pytest.mark.parametrize("cause", [codes.INVALID_TOKEN, codes.UNKNOWN_WEBHOOK])
async def test_a_dead_token_is_tried_once_and_then_the_channel_is_used(rig, channel, ann, cause):
    rig.discord.fail(cause, route="token")

    await rig.wait(45)

    assert routes(rig) == [("token", "edit"), ("channel", "edit"), ("channel", "edit")]
    assert only_table(channel).screen.is_showdown


async def test_a_token_past_its_quarter_of_an_hour_is_not_tried(rig, channel, ann):
    await rig.bot.on_shard_disconnect(0)
    await rig.wait(15 * 60)
    await rig.bot.on_shard_resumed(0)

    await rig.wait(45)

    assert routes(rig) == [("channel", "edit")] * 2
    assert only_table(channel).screen.is_showdown


async def test_a_deleted_table_is_posted_anew(rig, channel, ann):
    channel.table.deleted = True

    await rig.wait(45)

    assert only_table(channel).screen.is_showdown


async def test_a_click_on_a_table_deleted_meanwhile_gets_a_new_table(rig, channel, ann):
    hit = ann.press("Hit")
    channel.table.deleted = True

    await hit

    assert only_table(channel).screen.ranks == AFTER_HIT


async def test_a_table_too_old_to_edit_is_replaced(rig, channel, ann):
    rig.discord.fail(codes.TOO_OLD_TO_EDIT, verb="edit")

    await rig.wait(45)

    assert [table.screen.is_showdown for table in channel.tables] == [True]


@pytest.mark.parametrize("cause", FINAL)
async def test_a_channel_that_refuses_is_left_alone_and_the_round_is_settled(rig, ann, cause):
    await rig.restart()
    rig.discord.fail(cause)

    await rig.wait(45 + 290)

    assert await ann.money() == (400, 0)
    assert 1 <= len(rig.discord.requests) <= 3


@pytest.mark.parametrize("cause", PASSING)
async def test_an_outage_gets_a_few_spaced_retries_and_then_none(rig, ann, cause):
    rig.discord.fail(cause)

    await rig.wait(AN_HOUR)

    times = [request.at for request in rig.discord.seen(route="channel")]
    assert 3 <= len(times) <= 20
    assert len(set(times)) == len(times)
    assert rig.clock.timers == []
    assert await ann.money() == (400, 0)


async def test_a_showdown_appears_once_a_short_outage_ends(rig, channel, ann):
    rig.discord.fail(codes.SERVER_ERROR)
    await ann.press("Stand")
    await rig.wait(20)

    rig.discord.recover()
    await rig.wait(120)

    assert only_table(channel).screen.is_showdown


async def test_a_retry_never_shows_an_older_state_over_a_newer(rig, channel, ann):
    rig.discord.fail(codes.SERVER_ERROR)
    await ann.press("Hit")
    rig.discord.recover()

    await ann.slash("table")
    await ann.press("Hit")
    await rig.wait(30)

    assert only_table(channel).screen.ranks["Ann"] == "10 2 3 5"


async def test_a_showdown_that_awaits_a_retry_comes_before_the_next_round(rig, channel, ann):
    rig.discord.fail(codes.SERVER_ERROR)
    await ann.press("Stand")
    rig.discord.recover()
    rig.stack(CARDS)

    await ann.slash("bet")

    assert [table.screen.is_folded for table in channel.tables] == [True, False]


async def test_a_showdown_outlasts_an_outage_in_which_the_next_bet_is_made(rig, channel, ann):
    rig.discord.fail(codes.SERVER_ERROR)
    await ann.press("Stand")
    rig.stack(CARDS)
    await ann.slash("bet")

    rig.discord.recover()
    await rig.wait(40)

    assert [table.screen.is_folded for table in channel.tables] == [True, False]


async def test_a_showdown_that_the_channel_refused_is_shown_by_the_next_click(rig, channel, ann):
    """In a thread archived meanwhile, or without Send Messages, only an interaction can show it."""
    await rig.restart()
    rig.discord.fail(codes.MISSING_ACCESS, route="channel")
    await rig.wait(45)

    await ann.press("Stand")

    assert channel.table.screen.is_showdown


@pytest.mark.parametrize("cause", [codes.TOO_LARGE, codes.MISSING_PERMISSIONS])
async def test_a_picture_that_is_refused_is_left_out(rig, channel, ann, cause):
    await rig.restart(pictures="always")
    rig.discord.fail(cause, picture=True)

    hit = await ann.press("Hit")

    assert [request.picture for request in rig.discord.requests] == [True, False]
    assert hit.answers == channel.tables
    assert channel.table.screen.ranks == AFTER_HIT


async def test_a_reminder_that_cannot_be_posted_leaves_the_table_in_play(rig, channel):
    ann, _ = await channel.dealt(2, "10c 9c 7h 2d 9d Ks 3c")
    rig.discord.fail(codes.MISSING_ACCESS, verb="post")

    await rig.wait(15)
    assert rig.discord.seen(route="channel", verb="post")
    await ann.press("Hit")

    assert only_table(channel).screen.ranks["Ann"] == "10 2 3"


@pytest.mark.parametrize("cause", PASSING)
@pytest.mark.parametrize("route", ["response", "channel"], ids=["for /table", "as a reminder"])
async def test_a_post_that_is_never_confirmed_does_not_stay_below_the_table(
    rig, channel, cause, route
):
    await channel.dealt(2, "10c 9c 7h 2d 9d Ks 3c")
    rig.discord.fail(cause, times=1, applied=True, route=route, verb="post")
    await (channel.player("Cy").slash("table") if route == "response" else rig.wait(15))

    await rig.wait(2 * 45)

    assert channel.table.screen.is_showdown


@pytest.mark.parametrize("private", [True, False], ids=["private", "the channel refuses posts"])
async def test_a_table_that_cannot_be_posted_again_is_edited_where_it_is(rig, channel, private):
    ann = channel.player()
    rig.stack(CARDS)
    (table,) = (await ann.slash("blackjack", private=private)).answers
    rig.discord.fail(codes.SERVER_ERROR, route="response")
    rig.discord.fail(codes.MISSING_ACCESS, verb="post")

    await ann.slash("hit")

    assert table.screen.ranks["You"] == "10 2 3"


async def test_a_press_on_a_stray_copy_below_the_table_makes_it_the_table(rig, channel):
    """Such a copy is left by a post that Discord applied, but answered with an error."""
    ann, bo = await channel.seated(2)
    await ann.slash("bet")
    stray = replace(channel.table, id=rig.discord.new_id(), edited_at_ms=None)
    rig.stack("10c 9c 7h 2d 9d Ks")
    await bo.press("Bet $100")
    rig.discord.messages[stray.id] = stray

    assert "already dealt" in (await bo.press("Bet $100", stray)).told

    assert only_table(channel) is stray
    assert stray.screen.acting == ["Ann"]


async def test_health_notices_when_channel_requests_do_not_resume(rig):
    await rig.new_channel().dealt(1, "10 10 6 9")
    rig.discord.fail(codes.INVALID_TOKEN, route="token")
    stuck = rig.discord.hold(route="channel")
    while not rig.discord.seen(route="channel"):
        await rig.wait(1, held=True)
    await rig.wait(58, held=True)
    assert await rig.bot.trouble() is None
    await rig.wait(2, held=True)
    assert "no channel request" in await rig.bot.trouble()
    stuck.released.set()
    await rig.settle()
    assert await rig.bot.trouble() is None
