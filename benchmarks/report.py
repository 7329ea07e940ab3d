"""Figures, their targets, and the table in which they are printed."""

import os
import platform
import re
import sqlite3
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    """One without a target is there to explain the others."""

    name: str
    measured: str
    target: str = ""
    met: bool = True

    @property
    def verdict(self):
        return ("met" if self.met else "MISSED") if self.target else ""


def hardware():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory_gb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1e9
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
        f"{memory_gb:.0f} GB, Linux {platform.release()}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}; load average {os.getloadavg()[0]:.1f}"
    )


def stolen_seconds():
    """CPU time that a virtual machine has wanted since it started, and not been given."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def table(figures):
    """In Markdown, to be pasted into the docs."""
    rows = [("Figure", "Measured", "Target", "Verdict")]
    rows += [(one.name, one.measured, one.target, one.verdict) for one in figures]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
