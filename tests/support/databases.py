"""Fixtures that give a test a database."""

import asyncio
import shutil
from contextlib import aclosing

import pytest

from bot.storage.opening import open_database, sqlite_path
from tests.support import postgres

EACH_KIND = ["sqlite", "postgres"]


def pytest_generate_tests(metafunc):
    wants_both = metafunc.definition.get_closest_marker("both_databases")
    if wants_both and "database_kind" in metafunc.fixturenames:
        metafunc.parametrize("database_kind", EACH_KIND)


@pytest.fixture
def database_kind():
    """What `rig` and `server` run on, unless the test is marked `both_databases`."""
    return "sqlite"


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


@pytest.fixture(params=EACH_KIND)
def database_url(request):
    """An empty database of each kind."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def database(database_url):
    async with aclosing(await open_database(database_url)) as opened:
        yield opened


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "holecard.db"

    async def migrate():
        await (await open_database(f"sqlite:///{path}")).aclose()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:  # Leaves the test's loop.
        runner.run(migrate())
    return path


@pytest.fixture
def migrated_sqlite_url(sqlite_url, migrated_file):
    """`sqlite_url` with its tables in place: a copy is quicker than the migrations."""
    shutil.copy(migrated_file, sqlite_path(sqlite_url))
    return sqlite_url
