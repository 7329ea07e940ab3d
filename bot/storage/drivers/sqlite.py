"""The SQLite driver.

Handing a statement to aiosqlite's thread costs more than running it, so a whole transaction is
handed over at once, and the writes that arrive during one commit share the next commit's sync.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

from bot.storage.database import (
    LongTransaction,
    Row,
    StorageError,
    T,
    UnusableDatabase,
    Work,
    storage_error,
)
from bot.storage.drivers.sqlite_connection import (
    BUSY_SECONDS,
    Connection,
    check_file,
    connect,
    fetch,
    in_dialect,
)

MAX_BATCH = 200
# Reading every page of a larger file would delay a restart; `holecard check` reads any size.
MAX_BYTES_CHECKED_AT_START = 128 * 2**20
SCRUB_RETRY_SECONDS = 5

_HOLD_WAIT_SECONDS = 120
_USUAL_WAIT = f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}"
_WRITER_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",
)

_Outcome = tuple[Any, Exception | None]
"""What a write returned, or what it raised."""


class _Write(NamedTuple):
    work: Work[Any]
    durable: bool
    outcome: asyncio.Future[_Outcome]


class _OnThread:
    """A transaction for work that is already on the connection's thread: it never suspends."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: Any) -> Sequence[Row]:
        return fetch(self._connection, sql, values)

    def complete(self, work: Work[T]) -> T:
        """Run the coroutine without an event loop: its first step is also its last."""
        try:
            work(self).__await__().send(None)
        except StopIteration as finished:
            result: T = finished.value
            return result
        raise RuntimeError("work may await nothing but its transaction")


class _FromLoop:
    """A transaction on the event loop, which sends the thread one statement at a time."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: Any) -> Sequence[Row]:
        return await self._connection.call(fetch, sql, values)

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        await self._connection.call(sqlite3.Connection.executemany, in_dialect(sql), rows)

    async def columns(self, table: str) -> list[str]:
        return [name for (name,) in await self.run("SELECT name FROM pragma_table_info($1)", table)]

    async def primary_key(self, table: str) -> list[str]:
        sql = "SELECT name FROM pragma_table_info($1) WHERE pk > 0 ORDER BY pk"
        return [name for (name,) in await self.run(sql, table)]

    async def change_schema(self, statement: str) -> None:
        await self.run(statement)

    async def drop_table(self, table: str) -> None:
        await self.run(f"DROP TABLE {table}")

    async def last_number(self, table: str) -> int:
        rows = await self.run("SELECT seq FROM sqlite_sequence WHERE name = $1", table)
        return int(rows[0][0]) if rows else 0

    async def resume_numbering(self, table: str, after: int = 0) -> None:
        if after > await self.last_number(table):  # SQLite follows explicit ids by itself.
            await self.run("DELETE FROM sqlite_sequence WHERE name = $1", table)
            await self.run("INSERT INTO sqlite_sequence VALUES ($1, $2)", table, after)

    async def check_references(self) -> None:
        sql = 'SELECT "table", parent FROM pragma_foreign_key_check LIMIT 1'
        for table, parent in await self.run(sql):
            raise StorageError(f"a row of {table} refers to a missing row of {parent}")


def _end_hold(connection: sqlite3.Connection) -> None:
    connection.rollback()
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute(_USUAL_WAIT)


def _checkpoint(connection: sqlite3.Connection) -> bool:
    """Every write waits behind this, so it waits only for a read as short as the bot's own."""
    connection.execute("PRAGMA busy_timeout=5")
    try:
        ((is_busy, _, _),) = fetch(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
        return not is_busy
    finally:
        connection.execute(_USUAL_WAIT)


def _read(connection: sqlite3.Connection, work: Work[T]) -> T:
    with connection:  # Commits, or rolls back.
        connection.execute("BEGIN")
        return _OnThread(connection).complete(work)


def _write_batch(connection: sqlite3.Connection, batch: list[_Write]) -> list[_Outcome]:
    unsynced = not any(write.durable for write in batch)
    if unsynced:
        connection.execute("PRAGMA synchronous=NORMAL")
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            return [_try_write(connection, write.work) for write in batch]
    finally:
        if unsynced:
            connection.execute("PRAGMA synchronous=FULL")


def _try_write(connection: sqlite3.Connection, work: Work[Any]) -> _Outcome:
    connection.execute("SAVEPOINT work")
    try:
        outcome: _Outcome = _OnThread(connection).complete(work), None
    except Exception as error:
        if not connection.in_transaction:  # A full disk undoes the whole batch.
            raise
        connection.execute("ROLLBACK TO work")
        outcome = None, error
    connection.execute("RELEASE work")
    return outcome


class SqliteDatabase:
    def __init__(self, path: Path, reader: Connection, writer: Connection) -> None:
        self.location = str(path)
        self._reader = reader
        self._writer = writer
        self._waiting: list[_Write] = []
        self._committer: asyncio.Task[None] | None = None
        self._scrubber: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open for reading and writing, creating the file if need be."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():  # noqa: ASYNC240
                path.touch(mode=0o600)  # noqa: ASYNC240  # It holds the secrets of undealt rounds.
        except OSError as error:
            raise UnusableDatabase(f"{path} cannot be created: {error.strerror}.") from error
        writer = await connect(path, "rw", _WRITER_PRAGMAS)
        try:
            return cls(path, await connect(path, "rw", ["query_only=ON"]), writer)
        except BaseException:
            await writer.close()
            raise

    @classmethod
    async def inspect(cls, path: Path, *, thorough: bool) -> Self:
        """Open an existing file without changing a byte of it, and check it for damage."""
        # Read-write would fold a log into the file on closing; read-only would leave one behind.
        has_log = path.with_name(f"{path.name}-wal").exists()
        reader = await connect(path, "ro" if has_log else "rw", ["query_only=ON"])
        small = path.stat().st_size <= MAX_BYTES_CHECKED_AT_START  # noqa: ASYNC240
        try:
            await reader.call(check_file, path, thorough or small)
        except BaseException:
            await reader.close()
            raise
        return cls(path, reader, reader)

    async def read(self, work: Work[T]) -> T:
        return await self._reader.call(_read, work)

    async def write(self, work: Work[T], *, durable: bool = True) -> T:
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, durable, outcome))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        result, failure = await outcome
        if failure is not None:
            raise storage_error(failure) if isinstance(failure, sqlite3.Error) else failure
        return cast(T, result)

    @asynccontextmanager
    async def hold(self, *, write: bool) -> AsyncIterator[LongTransaction]:
        connection = self._writer if write else self._reader
        transaction = _FromLoop(connection)
        try:
            if write:
                # Another process may be migrating.
                await transaction.run(f"PRAGMA busy_timeout={_HOLD_WAIT_SECONDS * 1000}")
                # References are checked at the end, so that a table can be rebuilt.
                await transaction.run("PRAGMA foreign_keys=OFF")
            await transaction.run("BEGIN IMMEDIATE" if write else "BEGIN")
            yield transaction
            if write:
                await transaction.check_references()
            await transaction.run("COMMIT")
        finally:
            await connection.call(_end_hold)

    async def size_bytes(self) -> int:
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ((size,),) = await self._reader.call(fetch, sql)
        return int(size)

    async def scrub(self) -> None:
        """Empty the log: now or, if a backup is reading it, as soon as that has finished."""
        if not await self._empty_log() and (self._scrubber is None or self._scrubber.done()):
            self._scrubber = asyncio.create_task(self._empty_log_later())

    async def _empty_log(self) -> bool:
        with suppress(StorageError):
            return await self._writer.call(_checkpoint)
        return False

    async def _empty_log_later(self) -> None:
        emptied = False
        while not emptied:
            await asyncio.sleep(SCRUB_RETRY_SECONDS)
            emptied = await self._empty_log()

    async def aclose(self) -> None:
        if self._scrubber is not None:
            self._scrubber.cancel()
        if self._committer is not None:
            await asyncio.wait([self._committer])
        await self._reader.close()
        await self._writer.close()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            try:
                outcomes = await self._writer.call(_write_batch, batch)
            except Exception as error:
                outcomes = [(None, error)] * len(batch)
            for write, outcome in zip(batch, outcomes, strict=True):
                if not write.outcome.cancelled():
                    write.outcome.set_result(outcome)
