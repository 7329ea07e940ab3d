"""How the tests are run: which are slow, in what order, and what a skip means."""

import gc
import os

import pytest
from hypothesis import is_hypothesis_test

PROCESS_FIXTURES = {"host", "standin"}
SLOW_FIXTURES = {"cluster", "holecard_process", *PROCESS_FIXTURES}
"""Each starts real processes."""
SLOW_FOLDERS = (
    "tests/benchmarks/",
    "tests/blackjack/coach/",
    "tests/blackjack/drills/",
    "tests/demo/",
    "tests/deploy/",
    "tests/services/coaching/",
)


@pytest.hookimpl(tryfirst=True)  # Before `-m` reads the marks.
def pytest_collection_modifyitems(items):
    for item in filter(_is_slow, items):
        item.add_marker(pytest.mark.slow)
    # Tests of the bot's process mostly wait, so they go first, while other work can fill the cores.
    items.sort(key=lambda item: PROCESS_FIXTURES.isdisjoint(item.fixturenames))


def _is_slow(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return (
        item.nodeid.startswith(SLOW_FOLDERS)
        or not SLOW_FIXTURES.isdisjoint(item.fixturenames)
        or any(isinstance(one, str) and one.endswith("postgres") for one in parameters)
        or is_hypothesis_test(item.obj)
    )


def pytest_collection_finish():
    """Spare the garbage collector everything that was imported, and run it less often."""
    gc.freeze()
    gc.set_threshold(20_000, 5, 5)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("HOLECARD_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, but HOLECARD_NO_SKIPS is set: {report.longrepr}"
    return report
