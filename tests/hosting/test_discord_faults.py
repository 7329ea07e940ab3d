"""Discord repeats, delays, refuses and forgets. The tests share one bot, with a channel each."""

import asyncio
import time

import pytest
import pytest_asyncio

from tests.support.processes.hand import DEALT, HIT_ONCE, Hand
from tests.support.processes.host import PATIENCE_SECONDS, Host
from tests.support.screen import latest_screen, screens
from tests.support.standin.driver import StandIn
from tests.support.standin.errors import Code
from tests.support.standin.faults import FOR_EVER
from tests.support.standin.interactions import DEADLINE_SECONDS

pytestmark = pytest.mark.asyncio(loop_scope="module")

HOUR_SECONDS = 3600
TURN_SECONDS = 2


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    async with StandIn() as standin:
        host = Host(standin, f"sqlite:///{tmp_path_factory.mktemp('faults')}/holecard.db")
        bot = await host.start()
        yield host, bot
        await host.assert_audit_is_clean()


@pytest.fixture
def host(shared):
    host, bot = shared
    already_logged = len(bot.log)
    yield host
    host.standin.faults.clear()
    host.standin.clock.skew_seconds = 0
    assert "Traceback" not in bot.log[already_logged:]


@pytest.fixture
def standin(host):
    return host.standin


@pytest_asyncio.fixture(loop_scope="module")
async def hand(standin):
    return await Hand.deal(standin)


async def deal_on_a_short_clock(host):
    return await Hand.deal(host.standin, await host.guild("table", turn_seconds=TURN_SECONDS))


async def requests_until_a_pause(host, channel):
    """How many requests the channel has had, once half a second passes without another."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            count = len(host.requests(channel))
            await asyncio.sleep(0.5)
            if len(host.requests(channel)) == count:
                return count


async def test_a_click_delivered_twice_draws_one_card(hand):
    hit = await hand.player.press("Hit").deliver()
    await hand.shows(HIT_ONCE)
    hit.deliver()
    await hand.assert_one_hit_wins()


async def test_a_bet_delivered_again_after_its_round_stakes_nothing(standin):
    hand = Hand(standin)
    bet = hand.player.slash("bet")
    await hand.shows(DEALT)
    hand.player.press("Stand")
    await hand.shows(DEALT, settled=True)
    bet.deliver()
    await hand.player.slash("table").reply()
    assert await hand.balance_dollars() == 400


@pytest.mark.parametrize("skew_seconds", [0, -HOUR_SECONDS, HOUR_SECONDS])
async def test_a_double_click_draws_one_card_whatever_discords_clock_says(standin, skew_seconds):
    standin.clock.skew_seconds = skew_seconds
    hand = await Hand.deal(standin)
    at_once = hand.player.press("Hit", deliver=False)
    late = hand.player.press("Hit", after=0.1, deliver=False)
    await asyncio.gather(hand.player.press("Hit", after=0.1), at_once.deliver())
    await hand.shows(HIT_ONCE)
    await late.deliver()
    assert not at_once.missed
    assert not late.missed
    await hand.assert_one_hit_wins()


async def test_a_click_delivered_after_its_deadline_is_applied_once_and_shown(hand):
    hand.player.press("Hit", deliver=False).age(DEADLINE_SECONDS).deliver()
    await hand.assert_one_hit_wins()


async def test_a_click_delivered_in_the_next_round_draws_nothing(hand):
    late = hand.player.press("Hit", deliver=False)
    hand.player.press("Stand")
    await hand.shows(DEALT, settled=True)
    hand.player.press("Play again")
    await hand.shows(DEALT)
    late.deliver()
    await hand.player.slash("table").reply()
    assert latest_screen(hand.channel).position.hands == {1: [DEALT]}


@pytest.mark.parametrize("code", [429, 500, 10062, 403])
async def test_a_refused_answer_to_a_hit_draws_one_card_and_the_table_is_redrawn(host, hand, code):
    rule = host.standin.faults.fail(code, on="callback")
    hand.player.press("Hit")
    await hand.assert_one_hit_wins()
    assert rule.hits == 1


@pytest.mark.parametrize("code", [500, 10062, 403])
async def test_a_refused_answer_to_a_bet_stakes_once_and_the_table_is_posted(standin, code):
    rule = standin.faults.fail(code, on="callback")
    hand = await Hand.deal(standin)
    hand.player.press("Hit")
    await hand.assert_one_hit_wins()
    assert rule.hits == 1


@pytest.mark.parametrize("loss", ["error", "cut connection"])
async def test_an_answer_that_arrives_but_is_not_confirmed_leaves_one_table(standin, loss):
    if loss == "error":
        standin.faults.fail(500, on="callback", applied=True)
    else:
        standin.faults.disconnect(on="callback", applied=True)
    hand = await Hand.deal(standin)
    hand.player.press("Hit")
    await hand.assert_one_hit_wins()
    await hand.channel.wait_until(lambda: len(screens(hand.channel.messages)) == 1)


@pytest.mark.parametrize("code", [401, 403])
async def test_a_channel_that_refuses_everything_is_not_tried_again(host, hand, code):
    rule = host.standin.faults.fail(code, times=FOR_EVER, channel=hand.channel)
    hand.player.press("Hit")
    await host.struck(rule)
    assert await requests_until_a_pause(host, hand.channel) < 10

    host.standin.faults.clear()
    hand.player.slash("table")
    await hand.assert_one_hit_wins()


async def test_endless_rate_limits_are_backed_away_from_and_the_table_catches_up(host, hand):
    rule = host.standin.faults.fail(429, times=FOR_EVER, retry_after=0.01, channel=hand.channel)
    hand.player.press("Hit")
    await host.struck(rule)
    assert await requests_until_a_pause(host, hand.channel) < 40

    host.standin.faults.clear()
    await hand.assert_one_hit_wins()


async def test_a_message_deleted_under_a_click_is_posted_again(hand):
    hit = hand.player.press("Hit", deliver=False)
    hand.channel.delete_message(hand.channel.latest)
    hit.deliver()
    await hand.assert_one_hit_wins()


async def test_a_round_whose_message_is_deleted_still_shows_its_showdown(host):
    hand = await deal_on_a_short_clock(host)
    hand.channel.delete_message(hand.channel.latest)
    await hand.assert_timed_out()


async def test_a_round_whose_channel_is_deleted_is_settled_and_not_refunded(host):
    guild = await host.guild("table", turn_seconds=TURN_SECONDS)
    hand = await Hand.deal(host.standin, guild)
    hand.player.press("Hit")
    await hand.shows(HIT_ONCE)
    gone, hand.player = hand.channel, hand.player.at(guild.channel())
    gone.delete()

    await host.standin.rest.wait_until(
        lambda: any(request.error for request in host.requests(gone)), within=PATIENCE_SECONDS
    )
    assert await hand.balance_dollars() == 600
    assert await requests_until_a_pause(host, gone) < 10


async def test_a_timer_whose_token_has_expired_edits_through_the_channel(host):
    hand = await deal_on_a_short_clock(host)
    host.standin.expire_tokens()
    await hand.assert_timed_out()
    assert len(hand.channel.messages) == 1
    errors = [request.error.code for request in host.requests(hand.channel) if request.error]
    assert errors == [Code.INVALID_WEBHOOK_TOKEN]


async def test_a_click_made_while_the_gateway_is_down_is_played_on_resuming(standin, hand):
    resumes = standin.gateway.resumes
    standin.gateway.drop()
    hand.player.press("Hit").age(DEADLINE_SECONDS)
    await hand.assert_one_hit_wins()
    assert standin.gateway.resumes == resumes + 1


async def test_a_round_outlasts_the_gateway_session(standin, hand):
    identifies = standin.gateway.identifies
    standin.gateway.invalidate()
    await standin.gateway.wait_until(
        lambda: standin.gateway.identifies > identifies, within=PATIENCE_SECONDS
    )
    hand.player.press("Hit")
    await hand.assert_one_hit_wins()


async def test_no_clock_runs_while_the_gateway_is_down(host):
    hand = await deal_on_a_short_clock(host)
    down_seconds = TURN_SECONDS + 0.5
    back_at = time.monotonic() + down_seconds
    host.standin.gateway.drop(seconds=down_seconds)
    await hand.assert_timed_out(not_before=back_at + TURN_SECONDS)


async def test_a_spammer_is_refused_and_holds_up_no_other_table(standin, hand):
    spammer = await Hand.deal(standin)

    def is_public(request):
        return "embeds" in request.body.get("data", {})

    slow_table = standin.faults.delay(2, on="callback", channel=spammer.channel, where=is_public)
    flood = [spammer.player.slash("table") for _ in range(100)]
    hit = await hand.player.press("Hit")
    assert not hit.missed
    await hand.assert_one_hit_wins()

    await asyncio.gather(*flood)
    assert not any(command.missed for command in flood)
    refusals = [one for one in flood if one.message and "limit" in one.message.text]
    assert len(refusals) > 50
    assert all(one.message.viewer is spammer.player.user for one in refusals)
    assert slow_table.hits == 1
