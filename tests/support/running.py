"""How the tests are run: which are slow, in what order, and what a skip means."""

import gc
import os

import pytest

SLOW_FIXTURES = {"cluster", "standin", "holecard_process"}
"""Each starts real processes."""


@pytest.hookimpl(tryfirst=True)  # Before `-m` reads the marks.
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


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
