import pytest

from tests.support.rig.tournament import Night


@pytest.fixture
def night(channel):
    return Night(channel)
