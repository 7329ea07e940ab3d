"""This checkout against another, such as the last release: CPU per action, and idle memory."""

import statistics
from functools import partial

from benchmarks.load.cost import BUSY_TABLES, KINDS, cpu_figure
from benchmarks.load.players import flat_out
from benchmarks.load.rig import running_bot
from benchmarks.load.runs import alternate
from benchmarks.report import Figure
from tests.support import ROOT

MOST = 1.1
IDLE_STARTS = 3
"""The first may have to compile the code, which takes memory."""


async def other_checkout(setup):
    """Both run in this Python, with its packages. Only SQLite's CPU has a target."""
    if not setup.beside:
        return [Figure("Against another checkout", "not measured: add --beside FOLDER")]
    checkouts = setup.beside.resolve(), ROOT
    tables = min(setup.scaled(BUSY_TABLES), BUSY_TABLES)
    play = partial(flat_out, rounds=setup.scaled(600))
    most, figures = None if setup.cluster else MOST, []
    for kind, player_class in KINDS.items():
        bot = partial(running_bot, setup, tables, player_class=player_class, PICTURES="off")
        async with bot(checkout=checkouts[0]) as other, bot(checkout=checkouts[1]) as this:
            runs = await alternate({f"{kind}, the other": other, f"{kind}, this one": this}, play)
        conditions = f"{kind}, pictures off, {tables} busy tables, against {checkouts[0].name}"
        figures.append(cpu_figure(conditions, *runs, most=most, against="the other"))
    return [*figures, await _idle_memory(setup, checkouts)]


async def _idle_memory(setup, checkouts):
    sizes_mb = [], []
    for _ in range(IDLE_STARTS):
        for checkout, its_sizes_mb in zip(checkouts, sizes_mb, strict=True):
            async with running_bot(setup, 1, checkout=checkout) as rig:
                await rig.catch_up()
                its_sizes_mb.append(rig.process.rss_bytes / 1e6)
    other_mb, this_mb = map(statistics.median, sizes_mb)
    measured = f"{this_mb / other_mb:.2f} × ({this_mb:.1f} MB against {other_mb:.1f})"
    return Figure(f"Memory, idle, against {checkouts[0].name}", measured)
