"""Discord repeats, delays, refuses and forgets. The tests share one bot, with a channel each."""

import asyncio
import random
import time
from operator import attrgetter

import pytest
import pytest_asyncio

from bot.hosting.gateway import ANSWER_SECONDS
from bot.services.caller import made_at_ms
from bot.services.clock import FROZEN_IF_LATE_SECONDS
from tests.support.processes import outages
from tests.support.processes.hand import DEALT, HIT_ONCE, Hand
from tests.support.processes.host import PATIENCE_SECONDS, Host
from tests.support.screen import latest_screen, screens
from tests.support.standin.driver import StandIn
from tests.support.standin.errors import Code
from tests.support.standin.faults import FOR_EVER
from tests.support.standin.interactions import DEADLINE_SECONDS, Callback

pytestmark = pytest.mark.asyncio(loop_scope="module")

HOUR_SECONDS = 3600
YEAR_SECONDS = 365 * 24 * HOUR_SECONDS
TURN_SECONDS = 2
HIT_TWICE = f"{HIT_ONCE} K♣"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    async with StandIn() as standin:
        host = Host(standin, f"sqlite:///{tmp_path_factory.mktemp('faults')}/holecard.db")
        bot = await host.start(
            prelude="tests.support.processes.preludes.settable_clock", forked=False
        )
        yield host, bot
        await host.assert_audit_is_clean()


@pytest.fixture
def host(shared):
    host, bot = shared
    already_logged = len(bot.log)
    yield host
    host.standin.faults.clear()
    host.standin.clock.skew_seconds = 0
    host.set_clock(ahead_seconds=0)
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


async def test_on_a_slow_network_every_double_tap_is_one_and_every_deliberate_move_counts(standin):
    dice, clock = random.Random(11), standin.clock
    guild = standin.guild()
    hands = []
    for _ in range(10):
        hands += await asyncio.gather(*(Hand.deal(standin, guild, alone=n % 2) for n in range(10)))
    standin.faults.scatter(delays_seconds=(0.1, 0.4))
    on_the_new_card = []

    async def hit_after(hand, earlier, gap_seconds):
        """On whatever the table shows by then. Its id has the exact gap, however late this is."""
        due_ms = made_at_ms(earlier.id) + round(gap_seconds * 1000)
        await asyncio.sleep((due_ms - clock.now_ms()) / 1000)
        with clock.stopped_at(due_ms):
            return hand.player.press("Hit", after=0)

    async def play(hand):
        await asyncio.sleep(dice.uniform(0, 2))
        first = hand.player.press("Hit", after=0)
        second = await hit_after(hand, first, dice.uniform(0.1, 0.45))
        on_the_new_card.append(HIT_ONCE in hand.channel.latest.text)
        await asyncio.gather(first, second)
        await hand.shows(HIT_ONCE)
        await hit_after(hand, first, dice.uniform(0.5, 0.7))
        await hand.shows(HIT_TWICE, settled=True)
        assert hand.channel.private_messages(hand.player.user) == []

    await asyncio.gather(*map(play, hands))
    assert set(on_the_new_card) == {True, False}


async def test_a_hit_retried_after_an_outage_shows_the_first_and_draws_nothing(host, hand):
    outage = host.standin.faults.fail(503, times=FOR_EVER, channel=hand.channel)
    hand.player.press("Hit").age(DEADLINE_SECONDS)
    await host.struck(outage)
    host.standin.faults.clear()
    hand.player.press("Hit")
    await hand.is_told("Your last move went through")
    await hand.assert_one_hit_wins()


async def test_a_stand_soon_after_a_hit_that_was_shown_but_not_confirmed_is_taken(standin, hand):
    rule = standin.faults.fail(500, on="callback", applied=True)
    hand.player.press("Hit")
    await hand.shows(HIT_ONCE)
    stand = await hand.player.press("Stand", after=0.7)
    await hand.shows(HIT_ONCE, settled=True)
    assert (rule.hits, stand.missed) == (1, False)


async def test_a_slow_upload_is_broken_off_in_time_to_acknowledge(host):
    standin = host.standin
    clicker, bettor = await Hand.deal(standin), Hand(standin)
    slow = standin.faults.delay(
        PATIENCE_SECONDS, on="callback", times=2, where=attrgetter("uploads")
    )
    acts = await asyncio.gather(clicker.player.press("Hit"), bettor.player.slash("bet"))
    assert (slow.hits, [act.missed for act in acts]) == (2, [False, False])
    await bettor.shows(DEALT)
    await bettor.nothing_is_thinking()
    await clicker.assert_one_hit_wins()


async def test_a_late_command_is_acknowledged_in_time_and_never_left_thinking(host):
    """A slow update keeps the typed move waiting. With a picture, it would be broken off."""
    hand = await Hand.deal(host.standin, await host.guild("table", pictures="off"))
    faults = host.standin.faults
    host.set_clock(ahead_seconds=host.standin.clock.ahead_seconds)
    faults.delay(DEADLINE_SECONDS, on="callback", applied=True)
    faults.delay(0.3, on="callback")
    refusal = faults.fail(403, on="webhook_edit", times=2)
    hand.player.slash("table")
    stand = await hand.player.slash("stand", deliver=False).deliver(after=1)
    assert not stand.missed
    assert stand.answer.callback is Callback.DEFERRED_MESSAGE
    await hand.shows(DEALT, settled=True)
    await hand.nothing_is_thinking()
    assert refusal.hits == 2


@pytest.mark.parametrize("code", [10062, 40060])
async def test_suggestions_that_discord_refuses_leave_one_line_at_most(shared, host, hand, code):
    bot = shared[1]
    already_logged = len(bot.log)
    rule = host.standin.faults.fail(code, on="callback")
    hand.player.autocomplete("bet", amount="1")
    await host.struck(rule)
    assert (await hand.player.autocomplete("bet", amount="1")).answer.data["choices"]
    assert len(bot.log[already_logged:].splitlines()) == (code == 10062)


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
async def test_an_answer_that_arrives_but_is_not_confirmed_leaves_one_table(host, loss):
    """A press on the unconfirmed message would tell the bot of it, so none is made until later."""
    standin = host.standin
    if loss == "error":
        standin.faults.fail(500, on="callback", applied=True)
    else:
        standin.faults.disconnect(on="callback", applied=True)
    hand = await Hand.deal(standin)
    await standin.rest.wait_until(
        lambda: any(request.status == 200 for request in host.requests(hand.channel))
    )
    hand.player.press("Hit")
    await hand.assert_one_hit_wins()
    assert len(screens(hand.channel.messages)) == 1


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


async def test_a_turn_is_given_back_after_a_silent_gateway(host):
    hand = await deal_on_a_short_clock(host)
    with host.standin.gateway.silent():
        await asyncio.sleep(TURN_SECONDS + ANSWER_SECONDS + 0.5)
    await hand.assert_timed_out(not_before=time.monotonic() + TURN_SECONDS - 0.1)


async def test_a_turn_is_given_back_after_the_process_was_frozen(shared, host):
    hand = await deal_on_a_short_clock(host)
    with outages.frozen(shared[1]):
        await asyncio.sleep(TURN_SECONDS + FROZEN_IF_LATE_SECONDS + 0.2)
        back_at = time.monotonic()
    await hand.assert_timed_out(not_before=back_at + TURN_SECONDS)


async def test_the_clock_starts_when_the_cards_are_shown(host):
    hand = Hand(host.standin, await host.guild("table", turn_seconds=1))
    host.standin.faults.fail(429, times=FOR_EVER, retry_after=0.01, channel=hand.channel)
    hand.player.slash("bet").age(DEADLINE_SECONDS)
    await asyncio.sleep(1.5)
    host.standin.faults.clear()
    await hand.channel.wait_until(lambda: hand.channel.history, within=PATIENCE_SECONDS)
    assert not screens(hand.channel.history)[0].is_showdown
    shown_at = next(one.received_at for one in host.requests(hand.channel) if not one.error)
    await hand.assert_timed_out(not_before=shown_at + 1)


@pytest.mark.parametrize("step_seconds", [-HOUR_SECONDS, HOUR_SECONDS])
async def test_a_step_in_the_time_of_day_leaves_a_turn_as_long_as_it_was(host, step_seconds):
    began_at = time.monotonic()
    hand = await deal_on_a_short_clock(host)
    host.set_clock(ahead_seconds=step_seconds)
    await hand.channel.player("Bo").slash("join")  # This makes the table look at its clock.
    await hand.assert_timed_out(not_before=began_at + TURN_SECONDS)


async def test_a_daily_bonus_taken_in_the_wrong_year_does_not_lock_the_next(host):
    hand, balances = Hand(host.standin), []
    for ahead_seconds in (YEAR_SECONDS, 0, 0):
        host.set_clock(ahead_seconds=ahead_seconds)
        await hand.player.slash("daily").reply()
        balances.append(await hand.balance_dollars())
    assert 500 < balances[0] < balances[1] == balances[2]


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
