"""A command whose reader has gone, as in `holecard check | head -1`, ends quietly."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.support.storage import tamper
from tests.support.stored import put_version_1

pytestmark = pytest.mark.slow


@pytest.fixture
def unread(tmp_path, sqlite_url):
    """Run a command with nobody reading its output. Returns its status and its errors."""

    def run(*words):
        settings = {"DISCORD_TOKEN": "not-a-token", "DATABASE_URL": sqlite_url}
        reading, writing = os.pipe()
        os.close(reading)
        with os.fdopen(writing) as output:
            done = subprocess.run(
                [sys.executable, "-m", "bot", *words],
                cwd=tmp_path,
                env={"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), **settings},
                stdout=output,
                stderr=subprocess.PIPE,
                text=True,
            )
        return done.returncode, done.stderr

    return run


@pytest.mark.parametrize("words", ["check", "--help", "odds --hand 16 --up 10"])
def test_nothing_is_said(unread, words):
    assert unread(*words.split()) == (0, "")


async def test_the_work_is_finished_and_the_status_is_true(unread, sqlite_url, tmp_path):
    await put_version_1(sqlite_url, tmp_path)
    await tamper(sqlite_url, "UPDATE accounts SET balance_cents = 1")
    assert unread("backup", "night.db") == (1, "")
    assert (tmp_path / "night.db").exists()
