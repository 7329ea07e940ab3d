import pytest

from tests.support.simulated.server import simulated_server


@pytest.fixture
def server_url(request, database_kind):
    name = {"sqlite": "migrated_sqlite_url", "postgres": "postgres_url"}[database_kind]
    return request.getfixturevalue(name)


@pytest.fixture
async def server(server_url):
    async with simulated_server(server_url) as running:
        yield running


@pytest.fixture
async def either(database_url):
    """A server on each kind of database, for tests that depend on the SQL."""
    async with simulated_server(database_url) as running:
        yield running
