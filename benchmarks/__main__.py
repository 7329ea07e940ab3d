"""Measure speed and memory against their targets. The exit status is 1 if one is missed."""

import argparse
import asyncio
import math
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.load import (
    beside,
    cost,
    crowd,
    duels,
    flood,
    history,
    memory,
    newcomers,
    practice,
    pruning,
    requests,
    restart,
)
from benchmarks.load import postgres as on_postgres
from benchmarks.load.rig import Setup
from benchmarks.report import Figure, hardware, stolen_seconds, table
from tests.support import postgres

LOADS = {
    "busy": cost.busy,
    "newcomers": newcomers.without_pictures,
    "newcomers-illustrated": newcomers.with_pictures,
    "growth": newcomers.against_few,
    "beside": beside.other_checkout,
    "gentle": cost.gentle,
    "illustrated": cost.illustrated,
    "requests": requests.per_press,
    "postgres": on_postgres.against_sqlite,
    "trips": on_postgres.round_trips,
    "practice": practice.answers,
    "crowd": crowd.steady,
    "overload": crowd.overload,
    "flood": flood.flood,
    "memory": memory.live_tables,
    "waiting": memory.waiting_hands,
    "duels": duels.waiting,
    "endurance": memory.endurance,
    "restart": restart.restarts,
    "history": history.tenfold,
    "pruning": pruning.during_play,
}
PROGRAMS = ("coach", "edges", "imports", "learning", "pictures", "queries")
"""These print tables of their own."""
NAMES = (*LOADS, *PROGRAMS)


def parse_options():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; by default all")
    add("--postgres", action="store_true", help="use a throw-away PostgreSQL, not SQLite")
    add("--scale", type=float, default=1.0, help="shrink the work, as in 0.1, for a quick look")
    add("--profile", type=Path, metavar="FOLDER", help="save py-spy's samples of each bot there")
    add("--beside", type=Path, metavar="FOLDER", help="another checkout, for the part `beside`")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in NAMES]:
        parser.error(f"no benchmark is named {unknown[0]}: choose from {', '.join(NAMES)}")
    if not 0 < options.scale < math.inf:
        parser.error("--scale must be a number above 0")
    if options.beside and not (options.beside / "bot" / "__main__.py").exists():
        parser.error(f"--beside needs a checkout of Holecard, and {options.beside} is not one")
    if options.postgres and not postgres.available():
        parser.error("--postgres needs PostgreSQL's server programs: install them")
    if options.profile and not shutil.which("py-spy"):
        parser.error("--profile needs py-spy on PATH: pip install py-spy")
    if sys.platform != "linux":
        parser.error("CPU time and memory are read from /proc, so this needs Linux")
    return options


def run(name, setup):
    if name in LOADS:
        return asyncio.run(LOADS[name](setup))
    command = [sys.executable, "-m", f"benchmarks.{name}"]
    if name in ("imports", "queries"):
        command.append(f"--players={setup.scaled(100_000, least=1000)}")
        command += ["--postgres"] if setup.cluster else []
    if name == "edges":
        command.append(str(setup.scaled(100_000, least=2000)))
    status = subprocess.run(command).returncode
    return [Figure(f"benchmarks.{name}, above", f"exit status {status}", "0", status == 0)]


def main():
    options = parse_options()
    sys.stdout.reconfigure(line_buffering=True)
    database = "PostgreSQL, whose own CPU and memory are left out" if options.postgres else "SQLite"
    heading = f"{hardware()}\nScale {options.scale:g}, on {database}"
    print(heading)
    figures = []
    with ExitStack() as stack:
        cluster = None
        if options.postgres:
            cluster = stack.enter_context(closing(postgres.Cluster(fsync=True)))
            cluster.start()
        setup = Setup(options.scale, cluster, options.profile, options.beside)
        try:
            for name in options.names or NAMES:
                print(f"\n{name}")
                started_at, stolen_before = time.monotonic(), stolen_seconds()
                figures += run(name, setup)
                seconds, stolen = time.monotonic() - started_at, stolen_seconds() - stolen_before
                print(f"  took {seconds:.0f} s; other machines took {stolen:.0f} s of its CPU")
        finally:  # A late failure should not cost the figures before it.
            print(f"\n{heading}\n\n{table(figures)}")
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
