"""Timing a stretch of play, and comparing two rigs fairly."""

import statistics
import time
from dataclasses import dataclass

from benchmarks.load.players import BrokenRun, Tally
from benchmarks.load.rig import BotRig


@dataclass(frozen=True)
class Run:
    tally: Tally
    seconds: float
    cpu_seconds: float
    driver_cpu_seconds: float
    requests: int

    @property
    def cpu_ms_per_action(self):
        return self.cpu_seconds * 1000 / self.tally.actions

    @property
    def actions_per_second(self):
        return self.tally.actions / self.seconds

    @property
    def requests_per_action(self):
        return self.requests / self.tally.actions

    def __str__(self):
        """If the driver is using a whole core, it and not the bot is setting the pace."""
        return (
            f"{self.tally.actions:,} actions, {self.actions_per_second:.0f} a second, "
            f"{self.cpu_ms_per_action:.2f} ms each; cores used: "
            f"{self.cpu_seconds / self.seconds:.2f}, and by the driver "
            f"{self.driver_cpu_seconds / self.seconds:.2f}"
        )


async def measure(rig, play):
    """Time `play(players, tally)`, with all the work that it leaves the bot to do afterwards."""
    tally, process, has_books = Tally(), rig.process, isinstance(rig, BotRig)
    await rig.catch_up()
    settled_before = await rig.rounds_settled() if has_books else 0
    requests_before, cpu_before = rig.requests, process.cpu_seconds
    started_at, driver_cpu_before = time.monotonic(), time.process_time()

    await play(rig.players, tally)
    seconds, cpu_at_last_answer = time.monotonic() - started_at, process.cpu_seconds
    driver_cpu_seconds = time.process_time() - driver_cpu_before
    await rig.catch_up()
    cpu_after = process.cpu_seconds

    if has_books and (settled := await rig.rounds_settled() - settled_before) != tally.rounds:
        raise BrokenRun(f"players finished {tally.rounds} rounds, but {settled} were stored")
    seconds += cpu_after - cpu_at_last_answer
    requests = rig.requests - requests_before
    return Run(tally, seconds, cpu_after - cpu_before, driver_cpu_seconds, requests)


async def alternate(rigs, play, *, repeats=7):
    """The runs of each named rig. They take turns, so that drift falls on all alike."""
    for rig in rigs.values():
        await measure(rig, play)  # To warm up.
    runs = {name: [] for name in rigs}
    for _ in range(repeats):
        for name, rig in rigs.items():
            runs[name].append(await measure(rig, play))
            print(f"  {name}: {runs[name][-1]}")
    return runs.values()


def median(runs, figure):
    return statistics.median(getattr(run, figure) for run in runs)
