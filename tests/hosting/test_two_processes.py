"""Two processes on one database: on the same shard, as in a deploy, and on different ones."""

import asyncio
import re
from contextlib import aclosing

import pytest

from bot.storage.opening import open_existing
from tests.support.processes import crowd
from tests.support.processes.crowd import Crowd
from tests.support.processes.hand import DEALT, HIT_ONCE, REACTION_SECONDS, Hand
from tests.support.processes.host import PATIENCE_SECONDS
from tests.support.processes.witness import Witness
from tests.support.screen import latest_screen, screens
from tests.support.standin.clock import shard_of
from tests.support.standin.faults import FOR_EVER
from tests.support.standin.interactions import Callback

TABLES = 6


async def start_two(host, **settings):
    """At the same moment, so that on a new database both try to migrate it."""
    return await asyncio.gather(host.start(**settings), host.start(**settings))


async def all_is_noted_as_shown(host):
    behind = "SELECT 1 FROM tables WHERE shown_revision < revision"
    async with (
        aclosing(await open_existing(host.database_url, thorough=False)) as database,
        asyncio.timeout(PATIENCE_SECONDS),
    ):
        while await database.read(lambda transaction: transaction.run(behind)):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def stop(*bots):
    assert await asyncio.gather(*(bot.terminate() for bot in bots)) == [0] * len(bots)
    for bot in bots:
        errors = re.findall(r"^[\w.]+: .*", bot.log, re.MULTILINE)
        # On a slow disk, one process can keep SQLite to itself for longer than the other waits.
        assert all("database is locked" in error for error in errors), bot.log


async def test_clicks_that_reach_both_processes_twice_and_out_of_order_apply_once(each_host):
    settings = crowd.SETTINGS | {"PICTURES": "always"}  # Drawing gives the other time to overtake.
    old = await each_host.start(**settings)
    players = await Crowd.gather(each_host, TABLES)
    each_host.standin.gateway.scramble(max_delay_seconds=0.03, duplicates=0.3)
    each_host.standin.faults.scatter(delays_seconds=(0, 0.1))
    async with players.playing():
        new = await each_host.start(**settings)
        await players.is_shown(updates=8)
        await stop(old)
        await players.is_shown(updates=2)
    await players.finish_rounds()
    await stop(new)
    await Witness(each_host, players).check_finished()


async def test_a_process_with_a_stale_table_builds_on_the_newer_one(each_host, standin):
    first, second = await start_two(each_host)
    hand = Hand(standin)
    hand.player.slash("bet", deliver=False).deliver(to=first)
    await hand.shows(DEALT)
    hand.player.press("Hit", deliver=False).deliver(to=second)
    await hand.shows(HIT_ONCE)
    hand.player.press("Stand", deliver=False).deliver(to=first)
    await hand.shows(HIT_ONCE, settled=True)
    assert await hand.balance_dollars() == 600


async def test_a_slow_update_that_lands_on_the_others_showdown_is_mended(host, standin):
    first, second = await start_two(host)
    hand = await Hand.deal(standin)
    slow = standin.faults.delay(1, on="callback", where=lambda one: HIT_ONCE in str(one.body))
    hit = hand.player.press("Hit", deliver=False).deliver(to=first)
    await host.struck(slow)
    hand.player.press("Leave", deliver=False).deliver(to=second)
    question = await hand.is_told("Leave in the middle")
    sure = hand.player.press("Yes, leave", question, deliver=False).deliver(to=second)
    await asyncio.gather(hit, sure)
    await hand.shows(HIT_ONCE, settled=True)
    assert len(hand.channel.messages) == 1
    assert await hand.balance_dollars() == 600


async def test_the_last_update_of_a_dead_process_does_not_stop_the_table(host, standin):
    """It lands late and names the wrong player, who is refused. That must redraw the table."""
    old, new = await start_two(host)
    hand = Hand(standin)
    channel, ann, bo = hand.channel, hand.player, hand.channel.player("Bo")
    for player, command in ((ann, "join"), (bo, "join"), (ann, "bet"), (bo, "bet")):
        await player.slash(command, deliver=False).deliver(to=new).reply()

    await all_is_noted_as_shown(host)  # Or the old one would redraw, and only acknowledge the Hit.

    def asks(player):
        return channel.wait_until(lambda: latest_screen(channel).acting == [player.name])

    slow = standin.faults.delay(0.01, on="callback", until=asyncio.Event())
    hit = ann.press("Hit", deliver=False).age(-PATIENCE_SECONDS).deliver(to=old)
    await host.struck(slow)
    await old.kill()
    for _ in ("is shown the card", "stands"):
        await ann.press("Stand")
    await asks(bo)
    await asyncio.sleep(REACTION_SECONDS)  # Two edits in one millisecond cannot be told apart.
    slow.until.set()
    await hit
    await asks(ann)
    ann.press("Stand")
    await asks(bo)


@pytest.mark.parametrize("meanwhile", ["table stand bet", "table stand bet stand"])
async def test_a_table_that_is_posted_after_a_later_round_is_folded(host, standin, meanwhile):
    slow, prompt = await start_two(host, PICTURES="off")
    hand = Hand(standin)
    late = standin.faults.delay(1.5, on="callback")
    bet = hand.player.slash("bet", deliver=False).deliver(to=slow)
    await host.struck(late)
    for command in meanwhile.split():
        last = await hand.player.slash(command, deliver=False).deliver(to=prompt).reply()
    await bet
    await hand.channel.wait_until(
        lambda: [one.message.id for one in screens(hand.channel.messages)] == [last.id]
    )


async def test_a_round_that_both_processes_post_is_left_with_one_true_message(host, standin):
    first, second = await start_two(host)
    channel = standin.guild().channel()
    slow = standin.faults.delay(1, on="callback")
    early = channel.player().slash("join", deliver=False).deliver(to=first)
    await host.struck(slow)
    late = channel.player().slash("join", deliver=False).deliver(to=second)
    await asyncio.gather(early, late)
    await stop(first)
    await channel.wait_until(lambda: [len(one.names) for one in screens(channel.messages)] == [2])


async def test_the_two_halves_of_a_double_click_draw_one_card_in_two_processes(host, standin):
    bots = await start_two(host)
    hand = await Hand.deal(standin)
    halves = [hand.player.press("Hit", after=0.1, deliver=False) for _ in bots]
    await asyncio.gather(*(half.deliver(to=bot) for half, bot in zip(halves, bots, strict=True)))
    await hand.assert_one_hit_wins()


async def test_a_click_that_one_process_refuses_is_not_applied_by_a_slower_one(host, standin):
    prompt, slow = await start_two(host)
    channel = standin.guild().channel()
    ann, bo = channel.player("Ann"), channel.player("Bo")

    def to_both(interaction):
        return interaction.deliver(to=prompt).deliver(to=slow, after=0.4)

    for command in ("join", "bet"):
        for player in (ann, bo):
            await to_both(player.slash(command, deliver=False)).reply()
    out_of_turn = to_both(bo.press("Hit", deliver=False))
    assert "turn" in (await out_of_turn.reply()).text
    await to_both(ann.press("Stand", deliver=False))
    await asyncio.sleep(0.5)
    await stop(prompt, slow)
    (table,) = screens(channel.messages)
    assert (table.acting, table.ranks["Bo"]) == (["Bo"], "10 7")


async def test_a_command_that_one_acknowledges_and_the_other_applies_is_answered(host, standin):
    prompt, slow = await start_two(host, PICTURES="off")  # A slow upload would be broken off.

    async def stand_at_a_busy_table(*, applied_first):
        hand = Hand(standin)
        hand.player.slash("bet", deliver=False).deliver(to=slow)
        await hand.shows(DEALT)
        here = {"on": "callback", "channel": hand.channel}
        holding_up = standin.faults.delay(2.5, applied=True, **here)
        hand.player.slash("table", deliver=False).deliver(to=slow)
        await host.struck(holding_up)
        stand = hand.player.slash("stand", deliver=False).deliver(to=slow)
        if applied_first:
            standin.faults.fail(
                403, times=FOR_EVER, where=lambda one: one.pid == prompt.pid, **here
            )
        else:
            await stand
        stand.deliver(to=prompt)
        await hand.shows(DEALT, settled=True)
        await stand
        await hand.nothing_is_thinking()
        return stand.answer.callback

    cases = [stand_at_a_busy_table(applied_first=one) for one in (True, False)]
    assert await asyncio.gather(*cases) == [Callback.DEFERRED_MESSAGE] * 2


async def test_a_timer_running_in_both_processes_settles_once(postgres_host, standin):
    bots = await start_two(postgres_host, TURN_SECONDS=1)
    hand = Hand(standin)
    hand.player.slash("bet")
    await hand.assert_timed_out()
    await stop(*bots)
    assert [screen.is_showdown for screen in screens(hand.channel.messages)] == [True]
    await postgres_host.assert_audit_is_clean()


async def test_each_shard_recovers_and_times_only_its_own_tables(postgres_host, standin):
    host = postgres_host
    whole = await host.start(TURN_SECONDS=2)
    hands = await asyncio.gather(
        *(Hand.deal(standin, standin.guild(shard=n, of=2)) for n in (0, 1))
    )
    unshown = standin.faults.delay(PATIENCE_SECONDS, on="callback", times=2)
    for hand in hands:
        hand.player.press("Hit")
    await host.struck(unshown, times=2)
    await whole.kill()
    standin.rest.log.clear()

    bots = [await host.start(SHARD_COUNT=2, SHARD_IDS=0)]
    await hands[0].shows(HIT_ONCE, settled=True)
    assert not host.requests(hands[1].channel)

    bots.append(await host.start(SHARD_COUNT=2, SHARD_IDS=1))
    await hands[1].shows(HIT_ONCE, settled=True)
    for hand, bot in zip(hands, bots, strict=True):
        assert await hand.balance_dollars() == 600
        assert {request.pid for request in host.requests(hand.channel)} == {bot.pid}
        # The move was redrawn, and the turn got a new clock, before the hand stood.
        live = [one.position.hands for one in screens(hand.channel.history) if not one.is_showdown]
        assert live[-1] == {1: [HIT_ONCE]}
    assert standin.rest.counts["fetch_commands"] == 2, "only shard 0 looks after the commands"


async def test_rounds_under_way_outlast_changes_of_the_shard_count(postgres_host, standin):
    host = postgres_host

    async def start(count, *shard_ids):
        settings = crowd.SETTINGS | {"SHARD_COUNT": count}
        return await asyncio.gather(*(host.start(SHARD_IDS=ids, **settings) for ids in shard_ids))

    bots = await start(2, "0", "1")
    players = await Crowd.gather(host, TABLES)
    witness = Witness(host, players)
    async with players.playing():
        await players.is_shown(updates=4)
        await asyncio.gather(bots[0].kill(), stop(bots[1]))
    await witness.check()

    bots = await start(3, "0,2", "1")
    await players.finish_rounds()
    await stop(*bots)
    for party in players.parties:
        owner = bots[shard_of(party.channel.guild_id, 3) == 1]
        assert {request.pid for request in host.requests(party.channel)} == {owner.pid}
    await witness.check_finished()
