"""Clocks and redraws around restarts and lost connections, and what stays in memory."""

from bisect import bisect_left
from unittest.mock import patch

import pytest
from prometheus_client import REGISTRY

from bot.services.sessions.tables import Tables
from tests.support.rig.fake_discord import SERVER_ERROR

pytestmark = [pytest.mark.both_databases, pytest.mark.slow]

CARDS = "10c 7h 2d Ks 3c"
DISCORDS_LIMIT_PER_SECOND = 50


def tables_in_memory():
    return REGISTRY.get_sample_value("holecard_live_tables")


def busiest_second(requests):
    times = sorted(request.at for request in requests)
    return max(bisect_left(times, start + 1) - index for index, start in enumerate(times))


async def test_many_tables_are_redrawn_and_timed_out_within_discords_rate_limit(rig, channel):
    channels = [channel.neighbour() for _ in range(DISCORDS_LIMIT_PER_SECOND + 10)]
    players = [one.player() for one in channels]
    rig.stack(*[CARDS] * len(players))
    await rig.at_once(*[player.slash("bet") for player in players])
    rig.discord.fail(SERVER_ERROR)
    await rig.at_once(*[player.press("Hit") for player in players])
    rig.discord.recover()
    rig.discord.requests.clear()

    await rig.restart()
    await rig.wait(10)
    assert {one.table.screen.ranks["Ann"] for one in channels} == {"10 2 3"}
    await rig.wait(45)
    assert all(one.table.screen.is_showdown for one in channels)

    assert len(rig.discord.seen(route="channel", verb="edit")) == 3 * len(channels)
    assert busiest_second(rig.discord.requests) <= DISCORDS_LIMIT_PER_SECOND / 2


async def test_a_player_does_not_queue_behind_every_clock_that_runs_out(rig, channel):
    idlers = [channel.neighbour() for _ in range(300)]
    rig.stack(*["10c 7h 9d Ks"] * len(idlers))
    await rig.at_once(*[one.player().slash("bet") for one in idlers])
    rig.discord.requests.clear()

    rig.jump(45)
    await channel.player().slash("join")
    await rig.settle()

    assert all(one.table.screen.is_showdown for one in idlers)
    assert [request.channel_id for request in rig.discord.requests].index(channel.id) < len(
        idlers
    ) / 2


async def test_a_table_whose_message_is_true_is_not_redrawn(rig, channel):
    await channel.dealt(1, CARDS)
    rig.discord.requests.clear()

    await rig.restart()
    await rig.wait(10)

    assert rig.discord.requests == []


async def test_a_showdown_cut_off_by_a_kill_is_shown_before_the_bet_that_followed(rig, channel):
    ann, bo = await channel.dealt(2, "10c 9c 7h 10d 7d Ks")
    await ann.press("Stand")
    rig.discord.hold()
    for call in (bo.press("Stand"), ann.slash("bet")):
        call.start()
        await rig.lull()

    await rig.restart()

    assert [table.screen.is_folded for table in channel.tables] == [True, False]
    assert await ann.money() == (500, 100)


async def test_a_showdown_posted_again_does_not_bury_the_round_under_way(rig, channel):
    (ann,) = await channel.dealt(1, "10c 7h 10d Ks")
    await ann.press("Stand")
    rig.stack(CARDS)
    await ann.slash("bet")
    await rig.settle()
    never_noted = "UPDATE tables SET shown_revision = 0, shown_message_id = NULL"
    await rig.real_database.write(lambda tx: tx.run(never_noted))
    with patch.object(Tables, "recover", autospec=True):  # So that the click comes first.
        await rig.restart()

    gate = rig.discord.hold(route="channel")
    ann.press("Hit").start()
    await rig.lull()
    gate.release()
    await rig.settle()

    assert [table.screen.is_folded for table in channel.tables] == [True, True, False]
    assert channel.table.screen.ranks["Ann"] == "10 2 3"


async def test_a_resumed_round_has_a_whole_new_clock(rig, channel):
    (ann,) = await channel.dealt(1, CARDS)
    await rig.wait(40)
    await rig.kill()
    await rig.wait(600)

    await rig.add_bot()
    await rig.wait(44)
    assert await ann.money() == (400, 100)
    await rig.wait(1)
    assert await ann.money() == (400, 0)


async def a_hand(channel):
    await channel.dealt(1, CARDS)


async def a_bet(channel):
    ann, _ = await channel.seated(2)
    await ann.slash("bet")


async def a_seat(channel):
    await channel.seated(1)


@pytest.mark.parametrize(("begin", "clock_seconds"), [(a_hand, 45), (a_bet, 20), (a_seat, 300)])
async def test_no_clock_runs_while_the_shard_is_disconnected(rig, channel, begin, clock_seconds):
    await begin(channel)
    await rig.wait(clock_seconds - 1)
    before = channel.table.text

    await rig.bot.on_shard_disconnect(0)
    await rig.wait(1000)
    await rig.bot.on_shard_resumed(0)
    await rig.wait(0.9)
    assert channel.table.text == before

    await rig.wait(clock_seconds)
    assert channel.table.text != before


async def test_idle_tables_leave_memory_and_come_back_with_their_rules(rig, channel):
    played, left, looked_at, refused = channel, *(channel.neighbour() for _ in range(3))
    (ann,) = await played.dealt(1, CARDS, rules="casino")
    await ann.press("Stand")
    for command in ("join", "leave"):
        await ann.at(left).slash(command)
    await ann.at(looked_at).slash("balance")
    await ann.at(refused).slash("hit")
    assert tables_in_memory() == 4

    await rig.wait(10 * 60)

    assert tables_in_memory() == 0
    assert rig.clock.timers == []
    await ann.slash("join")
    assert "Casino" in played.table.screen.title
