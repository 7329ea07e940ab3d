"""Many personal tables in play at once, against few. Every player is new, and soon leaves."""

from contextlib import AsyncExitStack
from functools import partial

from benchmarks.load.cost import BUSY_TABLES, cpu_figure
from benchmarks.load.players import PersonalPlayer, take_turns
from benchmarks.load.rig import running_bot
from benchmarks.load.runs import measure
from tests.support import ROOT

MANY_TABLES = (700, 2_000)
ROUNDS_EACH = 3
REPEATS = 3
MOST = 1.15


async def many_tables(setup):
    """As many actions are in flight at every size, so that as many share each commit."""
    few, *many = (setup.scaled(size) for size in (BUSY_TABLES, *MANY_TABLES))
    players_a_run = {size: max(size, min(many)) for size in (few, *many)}
    rigs, runs = {}, {size: [] for size in players_a_run}

    async def play(players, tally, *, in_play, count):
        newcomers = [players.pop() for _ in range(count)]
        await take_turns(newcomers, tally, in_play=in_play, at_once=few, rounds_each=ROUNDS_EACH)

    async with AsyncExitStack() as stack:
        options = {"checkout": ROOT, "player_class": PersonalPlayer, "PICTURES": "off"}
        for size, count in players_a_run.items():
            bot = running_bot(setup, few + REPEATS * count, **options)
            rigs[size] = await stack.enter_async_context(bot)
            await measure(rigs[size], partial(play, in_play=few, count=few))  # To warm up.
        for _ in range(REPEATS):
            for size, count in players_a_run.items():
                runs[size].append(
                    await measure(rigs[size], partial(play, in_play=size, count=count))
                )
                print(f"  {size:,} tables: {runs[size][-1]}")
    return [
        cpu_figure(
            f"{size:,} personal tables of new players",
            runs[few],
            runs[size],
            most=MOST,
            against=f"{few} tables",
        )
        for size in many
    ]
