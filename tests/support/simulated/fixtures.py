import pytest

from tests.support.simulated.server import simulated_server


@pytest.fixture
async def server(sqlite_url):
    async with simulated_server(sqlite_url) as running:
        yield running


@pytest.fixture
async def either(database_url):
    """A server on each kind of database, for tests that depend on the SQL."""
    async with simulated_server(database_url) as running:
        yield running
