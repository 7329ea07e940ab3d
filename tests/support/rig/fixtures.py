import logging
from contextlib import aclosing

import pytest

from bot.storage.database import StorageError
from bot.storage.opening import open_database
from bot.storage.upkeep import schema
from tests.support.rig.rig import Rig


@pytest.fixture(scope="session")
def shared_sqlite_url(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('sessions')}/holecard.db"


@pytest.fixture(scope="session")
def shared_postgres_url(cluster):
    return cluster.create_database()


@pytest.fixture
def rig_url(request, database_kind):
    return request.getfixturevalue(f"shared_{database_kind}_url")


@pytest.fixture
async def rig_database(rig_url):
    """Emptied for each test: a new database would take longer than most of these tests do."""

    async def empty(transaction):
        for table in reversed(schema.table_names(len(schema.MIGRATIONS))):
            await transaction.run(f"DELETE FROM {table}")

    async with aclosing(await open_database(rig_url)) as opened:
        await opened.write(empty)
        yield opened


@pytest.fixture
async def rig(rig_database, caplog):
    """Afterwards the books must balance, and no error be logged but those that were injected."""
    rig = Rig(rig_database)
    await rig.add_bot()
    yield rig
    await rig.kill()
    assert await rig.faults_in_books() == []
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [caplog.handler.format(one) for one in errors if not _was_injected(one)] == []


@pytest.fixture
def channel(rig):
    return rig.new_channel()


def _was_injected(record):
    """Only the error boundary should meet one: a background job must deal with its own."""
    error = record.exc_info and record.exc_info[1]
    return (
        isinstance(error, StorageError) and "injected" in str(error) and "reference" in record.msg
    )
