"""Requests to Discord per press of Hit or Stand, by whatever route they go."""

import asyncio
import statistics
from collections import Counter

from benchmarks.load.cost import ILLUSTRATED_TABLES
from benchmarks.load.players import Tally
from benchmarks.load.rig import running_bot
from benchmarks.report import Figure


async def per_press(setup):
    """The tables move in step and then rest, so that each request has only one possible cause."""
    costs = []
    async with running_bot(setup, ILLUSTRATED_TABLES, request_log=True) as rig:
        log = rig.standin.rest.log
        for _ in range(setup.scaled(30, least=6)):
            log.clear()
            pressing = [one for one in rig.players if one.next_move in ("Hit", "Stand")]
            await asyncio.gather(*(player.act(Tally()) for player in rig.players))
            await rig.catch_up()
            by_channel = Counter(request.channel for request in log)
            costs += [by_channel[player.channel] for player in pressing]
    measured = f"{statistics.fmean(costs):.2f} (at most {max(costs)} in {len(costs)} presses)"
    return [Figure("Requests per press of Hit or Stand", measured, "1", set(costs) == {1})]
