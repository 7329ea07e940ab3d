import pytest

from tests.support.processes.host import Host
from tests.support.standin.driver import StandIn


@pytest.fixture
async def standin():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def host(standin, sqlite_url):
    return Host(standin, sqlite_url)


@pytest.fixture
def postgres_host(standin, postgres_url):
    return Host(standin, postgres_url)


@pytest.fixture
def each_host(standin, database_url):
    """The test runs once on each kind of database."""
    return Host(standin, database_url)
