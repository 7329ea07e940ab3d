import pytest

from tests.support.simulated import simulated_server


@pytest.fixture
async def server(sqlite_url):
    async with simulated_server(sqlite_url) as running:
        yield running
