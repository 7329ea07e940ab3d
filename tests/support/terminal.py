import io
import os
import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.fixture
def session(monkeypatch, capsys):
    """Calls `play` with these comma-separated answers, and returns the lines printed."""

    def run(play, answers):
        monkeypatch.setattr("sys.stdin", io.StringIO(answers.replace(",", "\n") + "\n"))
        play()
        return capsys.readouterr().out.splitlines()

    return run


@pytest.fixture
def holecard_process():
    """Starts the real command, on pipes unless told otherwise, with no colour settings."""
    started = []

    def start(*words, environment=None, **streams):
        plain = {key: value for key, value in os.environ.items() if "COLOR" not in key}
        process = subprocess.Popen(
            [sys.executable, "-m", "bot", *words],
            cwd=ROOT,
            env=plain | {"TERM": "xterm"} | (environment or {}),
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()
