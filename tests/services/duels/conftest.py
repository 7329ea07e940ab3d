import pytest

from tests.support.rig.duel import Match


@pytest.fixture
def match(channel):
    return Match(channel)
