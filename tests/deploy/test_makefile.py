"""What `make` chooses to install and start, with a Python that records it and does neither."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")

RECORDER = f"""#!/bin/sh
if [ "$1" = -c ]; then exec '{sys.executable}' "$@"; fi
echo "$@" | sed 's/ --[a-z-]*//g' >> commands
"""
INSTALL_THE_BOT = "-m pip install -r requirements.txt"


@pytest.fixture
def clone(pytestconfig, tmp_path):
    for name in ("Makefile", "requirements.txt", "requirements-dev.txt"):
        shutil.copy(pytestconfig.rootpath / name, tmp_path)
    python = tmp_path / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(RECORDER)
    python.chmod(0o755)
    (tmp_path / ".venv/created").touch()
    return tmp_path


@pytest.fixture
def make_run(pytestconfig, clone):
    def commands(**settings):
        (clone / "commands").write_text("")
        env = {"PATH": os.environ["PATH"], "PYTHONPATH": str(pytestconfig.rootpath), **settings}
        subprocess.run(["make", "run"], cwd=clone, env=env, check=True)
        return (clone / "commands").read_text().splitlines()

    return commands


def test_the_demo_does_not_hide_bad_settings(make_run):
    assert make_run(TURN_SECONDS="soon") == [INSTALL_THE_BOT, "-m bot"]


def test_without_a_supported_python_make_says_which_to_install(clone):
    shutil.rmtree(clone / ".venv")
    result = subprocess.run(["make", "run", "PYTHON=false"], cwd=clone, capture_output=True)
    assert result.returncode != 0
    assert b"needs Python 3.11 to 3.14" in result.stderr
