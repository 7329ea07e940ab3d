"""Many personal tables in play at once. Every player is new, and soon leaves."""

from contextlib import AsyncExitStack
from functools import partial

from benchmarks.load.cost import BUSY_TABLES, ILLUSTRATED_TABLES, cpu_figure, picture_figures
from benchmarks.load.players import PersonalPlayer, take_turns
from benchmarks.load.rig import running_bot, running_floor
from benchmarks.load.runs import measure
from tests.support import ROOT

NEWCOMERS = 700
MANY_TABLES = (NEWCOMERS, 2_000)
ROUNDS_EACH = 3
REPEATS = 3
MOST_AGAINST_FEW = 1.15


async def without_pictures(setup):
    conditions, *runs = await _against_the_floor(setup, setup.scaled(BUSY_TABLES), "off")
    return [cpu_figure(f"{conditions}, pictures off", *runs, most=3)]


async def with_pictures(setup):
    """No name is drawn again until hundreds of others have been, so little can be reused."""
    conditions, *runs = await _against_the_floor(setup, ILLUSTRATED_TABLES, "always")
    return picture_figures(f"{conditions}, with pictures", *runs)


async def against_few(setup):
    """As many actions are in flight at every size, so that as many share each commit."""
    few, *many = (setup.scaled(size) for size in (BUSY_TABLES, *MANY_TABLES))
    bot = partial(_running_bot, setup, pictures="off")
    contenders = [(bot, size, max(size, min(many))) for size in (few, *many)]
    few_runs, *many_runs = await _alternate(contenders, warm_up=few, at_once=few)
    return [
        cpu_figure(
            f"{size:,} personal tables of new players",
            few_runs,
            runs,
            most=MOST_AGAINST_FEW,
            against=f"{few} tables",
        )
        for size, runs in zip(many, many_runs, strict=True)
    ]


async def _against_the_floor(setup, at_once, pictures):
    size, bot = setup.scaled(NEWCOMERS), partial(_running_bot, setup, pictures=pictures)
    contenders = [(running_floor, size, size), (bot, size, size)]
    runs = await _alternate(contenders, warm_up=setup.scaled(BUSY_TABLES), at_once=at_once)
    return f"{size:,} new players of {ROUNDS_EACH} rounds each", *runs


def _running_bot(setup, players, *, pictures):
    return running_bot(
        setup, players, checkout=ROOT, player_class=PersonalPlayer, PICTURES=pictures
    )


async def _alternate(contenders, *, warm_up, at_once):
    """Each contender is what starts its rig, its tables in play, and its players in one run."""

    async def play(players, tally, *, in_play, count):
        newcomers = [players.pop() for _ in range(count)]
        await take_turns(
            newcomers, tally, in_play=in_play, at_once=at_once, rounds_each=ROUNDS_EACH
        )

    async with AsyncExitStack() as stack:
        rigs, runs = [], [[] for _ in contenders]
        for start, _, count in contenders:
            rigs.append(await stack.enter_async_context(start(warm_up + REPEATS * count)))
            await measure(rigs[-1], partial(play, in_play=warm_up, count=warm_up))
        for _ in range(REPEATS):
            for rig, its_runs, (_, size, count) in zip(rigs, runs, contenders, strict=True):
                its_runs.append(await measure(rig, partial(play, in_play=size, count=count)))
                print(f"  {rig.module}, {size:,} tables: {its_runs[-1]}")
    return runs
