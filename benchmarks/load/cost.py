"""CPU per action and actions a second, against the floor under the same load."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial

from benchmarks.load.players import PersonalPlayer, Player, flat_out
from benchmarks.load.rig import running_bot, running_floor
from benchmarks.load.runs import alternate, median
from benchmarks.report import Figure

BUSY_TABLES = 100
ILLUSTRATED_TABLES = 10
"""Few enough that no picture is dropped."""
GENTLE_PAUSE_SECONDS = 0.015
KINDS = {"/bet": Player, "/blackjack": PersonalPlayer}
"""At /bet's table, Play again also posts a message and folds the last. The floor only edits."""


async def busy(setup):
    play = partial(flat_out, rounds=setup.scaled(600, least=BUSY_TABLES))
    floor, bots = await _compare(setup, BUSY_TABLES, play, PICTURES="off")
    figures = []
    for kind, runs in bots.items():
        conditions = f"{kind}, pictures off, {BUSY_TABLES} busy tables"
        floor_rate, rate = (median(one, "actions_per_second") for one in (floor, runs))
        figures += [
            cpu_figure(conditions, floor, runs, most=2.5),
            Figure(
                f"Actions a second, {conditions}",
                f"{rate / floor_rate:.2f} × ({rate:,.0f} against {floor_rate:,.0f})",
                "at least 0.43 × the floor",
                rate / floor_rate >= 0.43,
            ),
            _requests(conditions, runs),
        ]
    return figures


async def gentle(setup):
    """One action at a time with a pause after it, so that no two share a commit."""

    async def play(players, tally):
        (player,) = players
        while tally.actions < setup.scaled(200, least=50) or player.in_round:
            await player.act(tally)
            await asyncio.sleep(GENTLE_PAUSE_SECONDS)

    floor, bots = await _compare(setup, 1, play, PICTURES="off")
    return [
        cpu_figure(f"{kind}, pictures off, one action at a time", floor, runs, most=3)
        for kind, runs in bots.items()
    ]


async def illustrated(setup):
    play = partial(flat_out, rounds=setup.scaled(200, least=30))
    floor, bots = await _compare(setup, ILLUSTRATED_TABLES, play, PICTURES="always")
    figures = []
    for kind, runs in bots.items():
        conditions = f"{kind}, with pictures, {ILLUSTRATED_TABLES} busy tables"
        figures += picture_figures(conditions, floor, runs)
    # The ratio is higher here than at the busy tables even so, which is no fault of the pictures.
    floor, bots = await _compare(setup, ILLUSTRATED_TABLES, play, PICTURES="off")
    return figures + [
        cpu_figure(f"{kind}, the same without pictures", floor, runs, most=None)
        for kind, runs in bots.items()
    ]


async def _compare(setup, tables, play, **environment):
    """The floor's runs, and the bot's at each kind of table."""
    async with AsyncExitStack() as stack:
        rigs = {"floor": await stack.enter_async_context(running_floor(tables))}
        for kind, player_class in KINDS.items():
            bot = running_bot(setup, tables, player_class=player_class, **environment)
            rigs[kind] = await stack.enter_async_context(bot)
        floor, *bots = await alternate(rigs, play)
    return floor, dict(zip(KINDS, bots, strict=True))


def cpu_figure(conditions, baseline, runs, *, most, against="the floor"):
    baseline_ms, bot_ms = (median(one, "cpu_ms_per_action") for one in (baseline, runs))
    name, ratio = f"CPU per action, {conditions}", bot_ms / baseline_ms
    measured = f"{ratio:.2f} × ({bot_ms:.2f} ms against {baseline_ms:.2f})"
    if most is None:
        return Figure(name, measured)
    return Figure(name, measured, f"at most {most} × {against}", ratio <= most)


def picture_figures(conditions, floor, runs):
    dropped = sum(run.tally.actions - run.tally.pictures for run in runs)
    return [
        cpu_figure(conditions, floor, runs, most=4),
        Figure("  pictures dropped, which would flatter it", f"{dropped}", "0", dropped == 0),
    ]


def _requests(conditions, runs):
    requests = median(runs, "requests_per_action")
    return Figure(f"Requests per action of any kind, {conditions}", f"{requests:.2f}")
