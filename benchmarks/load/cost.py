"""CPU per action and actions a second, against the floor under the same load."""

import asyncio
from functools import partial

from benchmarks.load.players import flat_out
from benchmarks.load.rig import running_bot, running_floor
from benchmarks.load.runs import alternate, median
from benchmarks.report import Figure

BUSY_TABLES = 100
ILLUSTRATED_TABLES = 10
"""Few enough that no picture is dropped."""
GENTLE_PAUSE_SECONDS = 0.015


async def busy(setup):
    play = partial(flat_out, rounds=setup.scaled(1000, least=BUSY_TABLES))
    floor, bot = await _compare(setup, BUSY_TABLES, play, repeats=5, PICTURES="off")
    floor_rate, rate = (median(runs, "actions_per_second") for runs in (floor, bot))
    return [
        _cpu(f"pictures off, {BUSY_TABLES} busy tables", floor, bot, most=3),
        Figure(
            f"Actions a second, pictures off, {BUSY_TABLES} busy tables",
            f"{rate / floor_rate:.2f} × ({rate:,.0f} against {floor_rate:,.0f})",
            "at least 0.33 × the floor",
            rate / floor_rate >= 0.33,
        ),
        _requests("pictures off", bot),
    ]


async def gentle(setup):
    """One action at a time with a pause after it, so that no two share a commit."""

    async def play(players, tally):
        (player,) = players
        while tally.actions < setup.scaled(200, least=50) or player.in_round:
            await player.act(tally)
            await asyncio.sleep(GENTLE_PAUSE_SECONDS)

    floor, bot = await _compare(setup, 1, play, repeats=3, PICTURES="off")
    return [_cpu("pictures off, one action at a time", floor, bot, most=3)]


async def illustrated(setup):
    play = partial(flat_out, rounds=setup.scaled(250, least=30))
    floor, bot = await _compare(setup, ILLUSTRATED_TABLES, play, repeats=3, PICTURES="always")
    dropped = sum(run.tally.actions - run.tally.pictures for run in bot)
    return [
        _cpu(f"with pictures, {ILLUSTRATED_TABLES} busy tables", floor, bot, most=12),
        Figure("  pictures dropped, which would flatter it", f"{dropped}", "0", dropped == 0),
        _requests("with pictures", bot),
    ]


async def _compare(setup, tables, play, *, repeats, **environment):
    async with running_floor(tables) as floor, running_bot(setup, tables, **environment) as bot:
        return await alternate({"floor": floor, "bot": bot}, play, repeats=repeats)


def _cpu(conditions, floor, bot, *, most):
    floor_ms, bot_ms = (median(runs, "cpu_ms_per_action") for runs in (floor, bot))
    return Figure(
        f"CPU per action, {conditions}",
        f"{bot_ms / floor_ms:.2f} × ({bot_ms:.2f} ms against {floor_ms:.2f})",
        f"at most {most} × the floor",
        bot_ms / floor_ms <= most,
    )


def _requests(conditions, runs):
    requests = median(runs, "requests_per_action")
    return Figure(f"Requests per action of any kind, {conditions}", f"{requests:.2f}")
