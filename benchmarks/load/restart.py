"""Starting again after a crash with many rounds under way, with discord.py's own pauses kept."""

import asyncio
import time
from bisect import bisect_left
from collections import defaultdict
from functools import partial

from benchmarks.load.cost import BUSY_TABLES
from benchmarks.load.players import BrokenRun, Tally, deal_in, paced
from benchmarks.load.rig import CATCH_UP_SECONDS, running_bot
from benchmarks.load.runs import measure
from benchmarks.report import Figure
from bot.services.servers.settings import MAX_CLOCK_SECONDS

PLAYING_ON = 10
SHORT_CLOCK_SECONDS = 10
MOST_REQUESTS_A_SECOND = 50
MOST_IN_ONE_CHANNEL = 1

FALL_BEHIND = "UPDATE tables SET shown_revision = revision - 1"
# Clocks start afresh when the bot connects, so they all run out together.
SHORTEN_CLOCKS = (
    "UPDATE tables SET shown_revision = revision, state = REPLACE(state,"
    f""" '"turn_seconds":{MAX_CLOCK_SECONDS}', '"turn_seconds":{SHORT_CLOCK_SECONDS}')"""
)


async def restarts(setup):
    tables = setup.scaled(10_000, least=BUSY_TABLES)
    environment = {"PICTURES": "off", "TURN_SECONDS": MAX_CLOCK_SECONDS}
    async with running_bot(setup, tables, request_log=True, **environment) as rig:
        await measure(rig, partial(deal_in, at_once=BUSY_TABLES))
        del rig.environment["PICTURES"]  # They were off only to deal sooner.
        restart = partial(_restart, rig, watch_seconds=setup.scaled(10, least=3))
        return [
            *await restart(f"Restart with {tables:,} rounds under way"),
            *await restart("Restart with every message behind", FALL_BEHIND),
            *await restart("Restart, then every clock runs out", SHORTEN_CLOCKS),
        ]


async def _restart(rig, name, change=None, *, watch_seconds):
    """A few players play on throughout, to show whether catching up gets in their way."""
    players, log, tally = rig.players[-PLAYING_ON:], rig.standin.rest.log, Tally()
    await deal_in(players, Tally(), at_once=1)
    await rig.check()
    await rig.process.kill()
    if change:
        await rig.database.write(lambda tx: tx.run(change))
    log.clear()

    started_at = time.monotonic()
    await rig.start(real_waits=True)
    await players[-1].act(tally)
    answering_seconds = time.monotonic() - started_at
    play_on = partial(paced, players, tally, every_seconds=1)
    if change == SHORTEN_CLOCKS:
        async with asyncio.timeout(CATCH_UP_SECONDS):
            while await rig.rounds_under_way() > PLAYING_ON:
                await play_on(turns=1)
    await play_on(turns=watch_seconds)

    unasked = [request for request in log if request.route.startswith("channel_")]
    if change and not unasked:
        raise BrokenRun(f"{name}: no table was redrawn")
    late = tally.missed_deadlines
    return [
        Figure(
            name,
            f"first click answered in {answering_seconds:.1f} s",
            "within 5 s",
            answering_seconds <= 5,
        ),
        Figure(
            "  play meanwhile",
            f"{late} of {tally.actions} late, worst {tally.wait_ms(100):.0f} ms",
            "none misses 3 s",
            late == 0,
        ),
        _bursts(unasked),
    ]


def _bursts(requests):
    by_channel = defaultdict(list)
    for request in requests:
        by_channel[request.channel].append(request)
    overall = _most_in_a_second(requests)
    in_one = max(map(_most_in_a_second, by_channel.values()), default=0)
    return Figure(
        "  most channel requests in a second",
        f"{overall}; {in_one} in one channel ({len(requests):,} seen)",
        f"at most {MOST_REQUESTS_A_SECOND}; {MOST_IN_ONE_CHANNEL}",
        overall <= MOST_REQUESTS_A_SECOND and in_one <= MOST_IN_ONE_CHANNEL,
    )


def _most_in_a_second(requests):
    times = [request.received_at for request in requests]
    return max((bisect_left(times, at + 1) - index for index, at in enumerate(times)), default=0)
