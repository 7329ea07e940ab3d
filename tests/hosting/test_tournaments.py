"""Tournaments in a real process: with a crowd, and under kill -9. For longer runs:

HOLECARD_ENTRANTS=500 pytest tests/hosting/test_tournaments.py -k crowd
HOLECARD_KILLS=100 pytest tests/hosting/test_tournaments.py -k kills
"""

import asyncio
import os
import random
import time
from collections import Counter
from contextlib import aclosing
from itertools import pairwise
from statistics import median

from bot.storage import tournaments
from bot.storage.opening import open_existing
from tests.support.processes import crowd
from tests.support.processes.game_night import DAY_SECONDS, DailyNight, GameNight
from tests.support.processes.host import PATIENCE_SECONDS
from tests.support.standin.world import Added

ENTRANTS = int(os.environ.get("HOLECARD_ENTRANTS", "0"))
KILLS = int(os.environ.get("HOLECARD_KILLS", "2"))
THINK_SECONDS = (1, 4)
MOST_ANSWERS_BETWEEN_KILLS = 150


async def test_a_crowd_plays_a_heat_and_the_final_within_discords_limits(each_host, capsys):
    host, rest = each_host, each_host.standin.rest
    bot = await host.start(prelude=None, PICTURES="always")
    size = {"think_seconds": THINK_SECONDS, "rounds": 10} if ENTRANTS else {"rounds": 2}
    night = GameNight(host.standin.guild(), ENTRANTS or 12, prize=1_000, **size)
    by_channel, started_at = [], time.monotonic()

    playing = asyncio.create_task(night.play())
    while not playing.done():
        await asyncio.wait([playing], timeout=1)
        assert time.monotonic() < started_at + (900 if ENTRANTS else 2 * PATIENCE_SECONDS)
        assert not rest.errors
        night.take_note()
        by_channel += [one for one in rest.log if one.route.startswith("channel_")]
        rest.log.clear()
    await playing
    seconds, megabytes = time.monotonic() - started_at, bot.rss_bytes / 1e6
    cpu_ms = bot.cpu_seconds * 1000
    assert await bot.terminate() == 0

    assert [one for one in night.interactions if one.answer is None] == []
    assert not rest.errors
    busiest = _most_in_5_seconds(by_channel)
    for route in {one.route for one in by_channel}:
        assert _most_in_5_seconds([one for one in by_channel if one.route == route]) <= 5
    edits = [one for one in by_channel if one.route == "channel_edit" and _is_heat_card(one)]
    assert all(later.received_at - one.received_at >= 5 for one, later in pairwise(edits))
    (tally,) = await night.check(host.database_url)
    assert "Traceback" not in bot.log, bot.log
    await host.assert_audit_is_clean()
    waits = sorted(one.latency_seconds * 1000 for one in night.interactions)
    with capsys.disabled():
        print(
            f"\n{host.database_url.partition(':')[0]}: {len(tally.entrants)} entrants,"
            f" {len({number for number, _ in tally.chips_after}):,} rounds, {len(waits):,} presses"
            f" in {seconds:.0f} s; answered in {median(waits):.0f} ms, 99% in"
            f" {waits[len(waits) * 99 // 100]:.0f}, all in {waits[-1]:.0f};"
            f" {len(by_channel)} channel requests, at most {busiest} in 5 s;"
            f" {cpu_ms / len(waits):.1f} ms of CPU a press; {megabytes:.0f} MB"
        )


def _most_in_5_seconds(requests):
    times = [one.received_at for one in requests]
    return max(sum(0 <= other - one < 5 for other in times) for one in times)


def _is_heat_card(request):
    return request.body["embeds"][0].get("title", "").startswith("Heat")


async def test_kills_lose_no_chip_round_or_entrant_and_each_prize_is_paid_once(each_host, capsys):
    host, rest, dice = each_host, each_host.standin.rest, random.Random(14)
    bot = await host.start(**crowd.SETTINGS)
    guild = host.standin.guild()
    nights = [
        GameNight(guild, 9, seed=1, rounds=2, prize=1_000),
        GameNight(guild, 3, seed=2, rounds=2, prize=1),
        GameNight(guild, 4, seed=3, rounds=1, prize=100, final=False),
    ]
    daily = DailyNight(guild, 2, host.standin.clock, seed=4, rounds=1, prize=10, final=False)
    await daily.schedule()
    interrupted = Counter()

    for kill in range(KILLS):
        if kill % 4 == 3:  # While it recovers, which begins with the answer to this request.
            await rest.wait_until(
                lambda pid=bot.pid: any(
                    (one.route, one.pid) == ("application", pid) for one in rest.log
                ),
                within=PATIENCE_SECONDS,
            )
            await asyncio.sleep(dice.uniform(0, 0.15))
            await bot.kill()
        else:
            await bot.connected()
            goal = rest.counts["callback"] + dice.randint(1, MOST_ANSWERS_BETWEEN_KILLS)
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(night.play_on()) for night in (*nights, daily)]
                await rest.wait_until(
                    lambda goal=goal: rest.counts["callback"] >= goal, within=2 * PATIENCE_SECONDS
                )
                await asyncio.sleep(dice.uniform(0, 0.02))  # Or each kill would follow a request.
                await bot.kill()
                for task in playing:
                    task.cancel()
        assert "Traceback" not in bot.log, bot.log
        interrupted.update(night.stage for night in nights)
        rest.log.clear()
        days_down = 1 if kill == KILLS - 1 else dice.choice([0, 1])
        host.standin.clock.skew_seconds += days_down * DAY_SECONDS
        bot = host.launch(
            **crowd.SETTINGS
            | {
                "prelude": "tests.support.processes.preludes.clock_ahead",
                "CLOCK_AHEAD_SECONDS": host.standin.clock.skew_seconds,
                "PICTURES": dice.choice(["always", "off"]),
            }
        )
        await host.assert_audit_is_clean()

    await bot.connected()
    async with asyncio.timeout(2 * PATIENCE_SECONDS):
        await asyncio.gather(*(one.play() for one in nights), daily.play_until_tonights_podium())
    assert await bot.terminate() == 0
    assert daily.heats_announced  # The last night began after the last kill.
    tallies = [one for night in (*nights, daily) for one in await night.check(host.database_url)]
    await host.assert_audit_is_clean()
    with capsys.disabled():
        print(
            f"\n{host.database_url.partition(':')[0]}: {KILLS} kills, {len(tallies)} tournaments,"
            f" {len({key[0] for one in tallies for key in one.chips_after}):,} rounds;"
            f" stages interrupted: {dict(interrupted)}"
        )


async def test_create_needs_the_bot_itself_and_a_deleted_channel_calls_it_off(host, standin):
    await host.start()
    outside = GameNight(standin.guild(added=Added.COMMANDS_ONLY), 0)
    assert "invite me again" in (await outside.admin.slash("tournament create").reply()).text

    night = GameNight(standin.guild(), 0)
    await night.admin.slash("tournament create").reply()
    night.channel.delete()
    await standin.rest.wait_until(lambda: standin.rest.errors)  # It has tried to say so.
    async with aclosing(await open_existing(host.database_url, thorough=False)) as database:
        stored = await database.read(lambda tx: tournaments.latest_in(tx, night.channel.id))
    assert stored.called_off == "no channel"
