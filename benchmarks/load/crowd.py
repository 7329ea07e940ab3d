"""Many tables with pictures, each acting by the clock: a steady evening, and far too much."""

from functools import partial

from benchmarks.load.cost import ILLUSTRATED_TABLES
from benchmarks.load.players import flat_out, paced
from benchmarks.load.rig import running_bot
from benchmarks.load.runs import measure
from benchmarks.report import Figure

TABLES = 1000
EVERY_SECONDS = 10
OVERLOAD = 1.5


async def steady(setup):
    async with running_bot(setup, setup.scaled(TABLES, least=ILLUSTRATED_TABLES)) as rig:
        await _picture_rate(rig, rounds=30)  # To warm up.
        turns = setup.scaled(6, least=2)
        run = await measure(rig, partial(paced, every_seconds=EVERY_SECONDS, turns=turns))
    name = f"{len(rig.players):,} tables acting every {EVERY_SECONDS} s, with pictures"
    most_ms = 150 if setup.cluster else 100
    in_time = run.tally.wait_ms(99) < most_ms
    return [
        deadline_figure(name, run.tally),
        Figure("  wait for the table", waits(run.tally), f"p99 under {most_ms} ms", in_time),
        _dropped(run.tally),
    ]


async def overload(setup):
    """Offers more actions than can be illustrated. There are always enough tables to keep it up."""
    async with running_bot(setup, TABLES, overloaded=True) as rig:
        await _picture_rate(rig, rounds=30)  # To warm up.
        offered = OVERLOAD * await _picture_rate(rig, rounds=setup.scaled(200, least=50))
        every_seconds = TABLES / offered
        turns = max(round(setup.scaled(20) / every_seconds), 1)
        run = await measure(rig, partial(paced, every_seconds=every_seconds, turns=turns))
    rates = f"{offered:.0f} offered, {run.actions_per_second:.0f} done"
    return [
        deadline_figure(f"Overload, {OVERLOAD} × what pictures allow", run.tally),
        Figure("  actions a second", rates),
        Figure("  wait for the table", waits(run.tally)),
        _dropped(run.tally),
    ]


async def _picture_rate(rig, *, rounds):
    def play(players, tally):
        return flat_out(players[:ILLUSTRATED_TABLES], tally, rounds=rounds)

    return (await measure(rig, play)).actions_per_second


def deadline_figure(name, tally):
    missed = tally.missed_deadlines
    return Figure(name, f"{missed} of {tally.actions:,} late", "none misses 3 s", missed == 0)


def waits(tally):
    return "p50 {:.0f}, p99 {:.0f}, worst {:.0f} ms".format(*map(tally.wait_ms, (50, 99, 100)))


def _dropped(tally):
    return Figure("  pictures dropped", f"{tally.share_without_picture:.1%}")
