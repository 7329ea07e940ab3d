import os
import re
import shlex
import shutil
import subprocess
import time

import pytest

from bot.settings import EXIT_BAD_SETTINGS

DAY_SECONDS = 24 * 60 * 60

needs_systemd = pytest.mark.skipif(
    not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed"
)


@pytest.fixture
def units(pytestconfig, tmp_path):
    """The units, with a program that only creates its FILE in place of the installed one."""
    program = tmp_path / "program"
    program.write_text('#!/bin/sh\ntouch "$2"\n')
    program.chmod(0o755)
    for unit in (pytestconfig.rootpath / "deploy").glob("holecard*"):
        text = unit.read_text().replace("/opt/holecard/bin/holecard", str(program))
        (tmp_path / unit.name).write_text(text)
    return tmp_path


def directive(unit, name):
    [value] = re.findall(f"^{name}=(.*)", unit.read_text(), re.MULTILINE)
    return value


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


@needs_systemd
def test_systemd_accepts_the_units_without_a_warning(units):
    result = analyze("verify", *units.glob("holecard*"))
    assert result.returncode == 0, result.stderr
    assert "holecard" not in result.stderr


@needs_systemd
@pytest.mark.parametrize("name", ["holecard.service", "holecard-backup.service"])
def test_systemd_rates_the_exposure_at_most_2_of_10(units, name):
    result = analyze("security", "--offline=true", "--threshold=20", units / name)
    assert result.returncode == 0, result.stdout + result.stderr


def test_bad_settings_are_not_retried(units):
    statuses = directive(units / "holecard.service", "RestartPreventExitStatus").split()
    assert statuses == [str(EXIT_BAD_SETTINGS)]


@needs_systemd
def test_a_backup_is_named_for_its_time_and_kept_14_days(units):
    backups = units / "backups"
    backups.mkdir()
    for name, days in {"holecard-a.db": 13.9, "holecard-b.db": 14.1, "mine.db": 99}.items():
        (backups / name).touch()
        os.utime(backups / name, (time.time() - days * DAY_SECONDS,) * 2)

    for step in ("ExecStart", "ExecStartPost"):
        command = directive(units / "holecard-backup.service", step)
        unescaped = command.replace("$$", "$").replace("%%", "%")
        subprocess.run(shlex.split(unescaped), cwd=units, check=True)

    new, *kept = sorted(path.name for path in backups.iterdir())
    assert re.fullmatch(r"holecard-\d{4}-\d\d-\d\dT\d{6}Z\.db", new)
    assert kept == ["holecard-a.db", "mine.db"]
