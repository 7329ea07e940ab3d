"""The PostgreSQL driver."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Self

import asyncpg

from bot.storage.database import (
    LongTransaction,
    StorageError,
    T,
    UnusableDatabase,
    Work,
    storage_error,
)
from bot.storage.drivers.postgres_connection import FAILURES, open_pool
from bot.storage.drivers.postgres_rights import missing_right
from bot.storage.drivers.postgres_transaction import UNSYNCED, PostgresTransaction
from bot.storage.drivers.postgres_url import BadUrl, read_url

# Two processes overlap in a deploy, and Heroku's smallest plan allows 20 connections.
POOL_SIZE = 5
WORK_SECONDS = 10
CONNECT_SECONDS = 5
_BEGIN = "BEGIN"
_BEGIN_READING = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
_NO_LIMITS = (
    "SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0;"
    " SET LOCAL idle_in_transaction_session_timeout = 0"
)
_MIGRATION_LOCK = "SELECT pg_advisory_xact_lock(21)"


class PostgresDatabase:
    """A small pool, which replaces a lost connection when it is next needed."""

    def __init__(
        self,
        pool: asyncpg.Pool,
        location: str,
        local_settings: str | None = None,
        schema: str | None = None,
    ) -> None:
        self.location = location
        self._pool = pool
        self._settings = [local_settings] if local_settings else []
        self._schema = schema
        # First come, first served, which the pool's own queue is not.
        self._turns = asyncio.Semaphore(pool.get_max_size())

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            read = read_url(url)
        except BadUrl as error:
            raise UnusableDatabase(f"The database URL {error}.") from None
        size = min(read.max_connections or POOL_SIZE, POOL_SIZE)
        pool, settings = await open_pool(read, size, read.connect_seconds or CONNECT_SECONDS)
        return cls(pool, read.location, settings, read.schema)

    async def check_rights(self, tables: Sequence[str], *, migrating: bool) -> None:
        """Refuse a user who could not write to these tables, or could not migrate them."""
        statement = await self.write(
            lambda tx: missing_right(tx, self._schema, tables, migrating=migrating)
        )
        if statement:
            raise UnusableDatabase(
                f"{self.location} does not let this user write. "
                f"Connect to it as its owner or administrator, and run: {statement};"
            )

    async def read(self, work: Work[T]) -> T:
        return await self._transact(work, _BEGIN_READING)

    async def write(self, work: Work[T], *, durable: bool = True) -> T:
        settings = [] if durable else [UNSYNCED]
        try:
            return await self._transact(work, _BEGIN, *settings)
        except StorageError as error:
            if not isinstance(error.__cause__, asyncpg.UniqueViolationError):
                raise
        # Another transaction was inserting the same key. A second try sees its row.
        return await self._transact(work, _BEGIN, *settings)

    @asynccontextmanager
    async def hold(self, *, write: bool) -> AsyncIterator[LongTransaction]:
        begin = _BEGIN if write else _BEGIN_READING
        async with self._transaction(begin, _NO_LIMITS, seconds=None) as transaction:
            if write:
                await transaction.run(_MIGRATION_LOCK)
                if self._schema:
                    await transaction.create_schema_if_missing(self._schema)
            yield transaction
            await transaction.restore_references()

    async def size_bytes(self) -> int:
        sql = "SELECT pg_database_size(current_database())"
        ((size,),) = await self.read(lambda tx: tx.run(sql))
        return int(size)

    async def scrub(self) -> None:
        """Autovacuum does this in its own time."""

    async def aclose(self) -> None:
        with suppress(*FAILURES):
            async with asyncio.timeout(1):
                await self._pool.close()
        self._pool.terminate()

    async def _transact(self, work: Work[T], begin: str, *settings: str) -> T:
        async with self._transaction(begin, *settings, seconds=WORK_SECONDS) as transaction:
            return await work(transaction)

    @asynccontextmanager
    async def _transaction(
        self, begin: str, *settings: str, seconds: float | None
    ) -> AsyncIterator[PostgresTransaction]:
        try:
            async with asyncio.timeout(seconds), self._turns, self._pool.acquire() as connection:
                transaction = PostgresTransaction(connection, begin, [*self._settings, *settings])
                try:
                    try:
                        yield transaction
                        await transaction.commit()
                    except Exception:
                        with suppress(*FAILURES):
                            await connection.execute("ROLLBACK")
                        raise
                except asyncio.CancelledError:
                    connection.terminate()  # A server that has gone silent would not roll back.
                    raise
        except FAILURES as error:
            raise storage_error(error) from error
