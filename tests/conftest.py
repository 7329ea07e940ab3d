import os
from contextlib import aclosing

import pytest

from bot.storage.opening import open_database
from tests.support import postgres

pytest_plugins = [
    "tests.support.cli",
    "tests.support.processes.fixtures",
    "tests.support.rig.fixtures",
    "tests.support.simulated.fixtures",
    "tests.support.terminal",
]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("HOLECARD_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, but HOLECARD_NO_SKIPS is set: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def cluster():
    if not postgres.available():
        pytest.skip("PostgreSQL is not installed")
    cluster = postgres.Cluster(fsync=False)
    cluster.start()
    yield cluster
    cluster.close()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/holecard.db"


@pytest.fixture
def postgres_url(cluster):
    return cluster.create_database()


def _behind_pgbouncer(cluster, mode):
    if not postgres.PGBOUNCER:
        pytest.skip("PgBouncer is not installed")
    with cluster.pgbouncer(mode) as port:
        yield postgres.through(port, cluster.create_database())


@pytest.fixture(params=["session", "transaction"])
def pooled_url(request, cluster):
    """An empty database behind PgBouncer, in each mode."""
    yield from _behind_pgbouncer(cluster, request.param)


@pytest.fixture(params=["direct", "session", "transaction"])
def any_route_url(request, cluster):
    if request.param == "direct":
        yield cluster.create_database()
    else:
        yield from _behind_pgbouncer(cluster, request.param)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """An empty database of each kind."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def database(database_url):
    async with aclosing(await open_database(database_url)) as opened:
        yield opened
