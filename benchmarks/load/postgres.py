"""What PostgreSQL costs the bot: CPU against SQLite's, and round trips."""

import statistics
from collections import defaultdict
from dataclasses import replace
from functools import partial

from benchmarks.load.cost import BUSY_TABLES, cpu_figure
from benchmarks.load.players import Tally, flat_out
from benchmarks.load.rig import running_bot
from benchmarks.load.runs import alternate
from benchmarks.report import Figure
from tests.support.postgres import counting_replies

MOST_TRIPS = {"a Hit": 4, "a settlement": 7}
_SKIPPED = Figure("PostgreSQL's cost", "not measured: add --postgres")


async def against_sqlite(setup):
    if not setup.cluster:
        return [_SKIPPED]
    play = partial(flat_out, rounds=setup.scaled(600, least=BUSY_TABLES))
    async with (
        running_bot(replace(setup, cluster=None), BUSY_TABLES, PICTURES="off") as sqlite,
        running_bot(setup, BUSY_TABLES, PICTURES="off") as postgres,
    ):
        runs = await alternate({"SQLite": sqlite, "PostgreSQL": postgres}, play)
    return [cpu_figure("/bet on PostgreSQL, pictures off", *runs, most=1.6, against="SQLite")]


async def round_trips(setup):
    """One action at a time, with all that follows it: the note of what was shown, and grading."""
    if not setup.cluster:
        return [_SKIPPED]
    url, trips = setup.cluster.create_database(), defaultdict(list)
    async with counting_replies(setup.cluster.port) as (port, speakers):
        proxied = url.replace(f":{setup.cluster.port}/", f":{port}/")
        async with running_bot(setup, 1, url=url, DATABASE_URL=proxied, PICTURES="off") as rig:
            (player,) = rig.players
            await flat_out([player], Tally(), rounds=20)  # So that its statements are prepared.
            while min(len(trips[name]) for name in MOST_TRIPS) < 7:
                await rig.catch_up()
                speakers.clear()
                move = player.next_move
                await player.act(Tally())
                await rig.catch_up()
                if move in ("Hit", "Stand"):
                    name = "a Hit" if player.in_round else "a settlement"
                    trips[name].append(speakers.count("server"))
    medians = {name: statistics.median(trips[name]) for name in MOST_TRIPS}
    return [
        Figure(f"Round trips for {name}", f"{medians[name]:g}", f"{most}", medians[name] <= most)
        for name, most in MOST_TRIPS.items()
    ]
