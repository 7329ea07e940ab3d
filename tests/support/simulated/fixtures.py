import pytest

from tests.support.simulated.server import simulated_server


@pytest.fixture
async def server(migrated_sqlite_url):
    async with simulated_server(migrated_sqlite_url) as running:
        yield running


@pytest.fixture
async def either(database_url):
    """A server on each kind of database, for tests that depend on the SQL."""
    async with simulated_server(database_url) as running:
        yield running
