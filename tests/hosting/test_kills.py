"""kill -9. For a longer run: HOLECARD_KILLS=500 pytest tests/hosting/test_kills.py -k random"""

import asyncio
import os
import random

from tests.support.processes import crowd
from tests.support.processes.crowd import Crowd
from tests.support.processes.hand import DEALT, HIT_ONCE, Hand
from tests.support.processes.host import PATIENCE_SECONDS
from tests.support.processes.witness import Witness

KILLS = int(os.environ.get("HOLECARD_KILLS", "3"))
TABLES = 50
MOST_ANSWERS_BETWEEN_KILLS = 300
LONGEST_RECOVERY_SECONDS = 0.15
DOWNTIME_SECONDS = 600
"""Longer than any clock."""


def launch_after_downtime(host, dice):
    host.standin.clock.skew_seconds += dice.choice([0, DOWNTIME_SECONDS])
    settings = crowd.SETTINGS | {
        "prelude": "tests.support.processes.preludes.clock_ahead",
        "CLOCK_AHEAD_SECONDS": host.standin.clock.skew_seconds,
        # Pictures put more time between storing and showing; without them, more is stored.
        "PICTURES": dice.choice(["always", "off", "off", "off"]),
    }
    return host.launch(**settings)


async def logged_in(bot, rest):
    """Recovery starts with the answer to this request."""
    await rest.wait_until(
        lambda: any((one.route, one.pid) == ("application", bot.pid) for one in rest.log),
        within=PATIENCE_SECONDS,
    )


async def answered(rest, clicks):
    goal = rest.counts["callback"] + clicks
    await rest.wait_until(lambda: rest.counts["callback"] >= goal, within=2 * PATIENCE_SECONDS)


async def test_kills_at_random_moments_lose_nothing_that_was_shown(each_host, capsys):
    host, rest, dice = each_host, each_host.standin.rest, random.Random(21)
    bot = await host.start(**crowd.SETTINGS)
    players = await Crowd.gather(host, TABLES)
    witness = Witness(host, players)
    kills = kills_in_recovery = 0

    while kills < KILLS or not kills_in_recovery:
        if kills % 3 == 1:
            await logged_in(bot, rest)
            await asyncio.sleep(dice.uniform(0, LONGEST_RECOVERY_SECONDS))
            await bot.kill()
            redrawn = all(channel.history for channel in witness.behind)
            kills_in_recovery += not (redrawn and "Tables resumed" in bot.log)
        else:
            await bot.connected()
            async with players.playing():
                await answered(rest, dice.randint(1, MOST_ANSWERS_BETWEEN_KILLS))
                await asyncio.sleep(dice.uniform(0, 0.02))  # Or each kill would follow a request.
                await bot.kill()
        kills += 1
        assert "Traceback" not in bot.log, bot.log
        await witness.check()
        bot = launch_after_downtime(host, dice)
        await host.assert_audit_is_clean()

    await bot.connected()
    for channel in witness.behind:  # They are redrawn without anybody asking.
        await channel.wait_until(lambda channel=channel: channel.history, within=PATIENCE_SECONDS)
    await players.finish_rounds()
    assert await bot.terminate() == 0
    await witness.check_finished()
    with capsys.disabled():
        print(
            f"\n{host.database_url.partition(':')[0]}: {kills} kills, {kills_in_recovery} during"
            f" recovery, {witness.moves_shown:,} moves shown, {witness.rounds_settled:,} rounds"
            " settled"
        )


async def test_a_move_stored_but_not_shown_survives_two_kills_and_is_redrawn(host, standin):
    bot = await host.start()
    hand = await Hand.deal(standin)
    answer = standin.faults.delay(PATIENCE_SECONDS, on="callback")
    hand.player.press("Hit")
    await host.struck(answer)
    await bot.kill()

    redraw = standin.faults.delay(PATIENCE_SECONDS, on=["channel_edit", "channel_send"])
    bot = host.launch()
    await host.struck(redraw)
    await bot.kill()
    await hand.shows(DEALT)

    await host.start()
    await hand.shows(HIT_ONCE)
    assert await hand.balance_dollars() == 400
    await hand.assert_one_hit_wins()
