import pytest

from tests.support.rig.schedule import ScheduledNight


@pytest.fixture
def server(server, monkeypatch):
    """SimCord would wait in real time for each edit of a tournament's message."""
    monkeypatch.setattr("bot.services.tournaments.live.EDIT_SECONDS", 0)
    return server


@pytest.fixture
def night(channel):
    return ScheduledNight(channel)
