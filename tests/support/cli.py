import asyncio
from typing import NamedTuple

import pytest

from bot.cli import main
from bot.settings import SETTING_NAMES


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def holecard(tmp_path, monkeypatch, capsys):
    """Run a command in an empty folder, with only the settings given."""
    monkeypatch.chdir(tmp_path)

    async def run(*words, **settings):
        with monkeypatch.context() as patch:
            for name in SETTING_NAMES:
                patch.delenv(name, raising=False)
            for name, value in settings.items():
                patch.setenv(name, value)
            status = await asyncio.to_thread(main, words)
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(params=["to sqlite", "to postgres"])
def target_url(request, tmp_path):
    """A second empty database of each kind."""
    if request.param == "to sqlite":
        return f"sqlite:///{tmp_path}/elsewhere/copy.db"
    return request.getfixturevalue("cluster").create_database()
