"""`Connection.call` uses two private members of aiosqlite. These fail if they change."""

import sqlite3
import threading

import pytest

from bot.storage.database import StorageError
from bot.storage.drivers.sqlite_connection import connect, fetch


@pytest.fixture
async def connection(tmp_path):
    opened = await connect(tmp_path / "any.db", "rwc", [])
    yield opened
    await opened.close()


async def test_a_call_has_the_thread_and_connection_of_aiosqlites_own_statements(connection):
    await connection.create_function("thread", 0, lambda: str(threading.get_ident()))
    ((thread,),) = await connection.execute_fetchall("SELECT thread()")
    assert thread != str(threading.get_ident())
    assert await connection.call(fetch, "SELECT thread(), $1", [7]) == [(thread, 7)]
    assert await connection.call(type) is sqlite3.Connection


async def test_a_call_raises_what_its_function_raised(connection):
    with pytest.raises(StorageError, match="no such table"):
        await connection.call(fetch, "SELECT * FROM absent")
    with pytest.raises(ZeroDivisionError):
        await connection.call(lambda _: 1 / 0)
