"""What both database drivers offer.

Statements are written once, with `$1` parameters, in the SQL that SQLite and PostgreSQL share.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeVar

from bot import telemetry

T = TypeVar("T")
Row = Sequence[Any]


class StorageError(Exception):
    """The database failed. A write that raises this happened whole or not at all."""


def storage_error(cause: Exception) -> StorageError:
    """Count a driver's failure, and return what to raise for it."""
    telemetry.STORAGE_ERRORS.inc()
    return StorageError(str(cause) or type(cause).__name__)


class UnusableDatabase(Exception):
    """The database is missing, damaged or too new, and was left untouched."""


class DamagedDatabase(UnusableDatabase):
    def __init__(self, finding: str) -> None:
        super().__init__(f"{finding}: restore a backup.")
        self.finding = finding


class NewerFormat(UnusableDatabase):
    """Something stored was written by a later release. It is not read, and so not overwritten."""

    def __init__(self, what: str, version: int, known: int) -> None:
        super().__init__(
            f"{what} was written by a newer Holecard (its format is version {version}; "
            f"this one knows {known}): upgrade Holecard."
        )


class Standalone(str):
    """A statement that need not be undone with the rest of its transaction.

    If it comes first, the driver may commit it by itself, which saves two round trips.
    """


class Transaction(Protocol):
    async def run(self, sql: str, *values: Any) -> Sequence[Row]:
        """Run one statement and return its rows."""


class LongTransaction(Transaction, Protocol):
    async def run_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    async def columns(self, table: str) -> list[str]:
        """The table's column names in order; none if it does not exist."""

    async def primary_key(self, table: str) -> list[str]:
        """The names of the columns in the table's primary key, in the key's order."""

    async def change_schema(self, statement: str) -> None:
        """Run a statement from a migration, which is written in SQLite's dialect."""

    async def drop_table(self, table: str) -> None:
        """Rows may still refer to it, if another table has its name and keys by the commit."""

    async def last_number(self, table: str) -> int:
        """The highest id that the table has handed out, even if that row is gone; else 0."""

    async def resume_numbering(self, table: str, after: int = 0) -> None:
        """Make new ids follow `after`, and those that were inserted explicitly."""


Work = Callable[[Transaction], Awaitable[T]]
"""The body of a transaction. It may be run again, or on another thread, so it must await
nothing but its transaction and change nothing outside it."""


class Database(Protocol):
    location: str
    """Where it is, fit for a log: never a password."""

    async def read(self, work: Work[T]) -> T:
        """Run `work` against one consistent snapshot."""

    async def write(self, work: Work[T], *, durable: bool = True) -> T:
        """Run `work` atomically, and return once it is on disk. If it raises, nothing is kept.

        What can be worked out again need not be `durable`: a power cut may then undo it, whole.
        """

    def hold(self, *, write: bool) -> AbstractAsyncContextManager[LongTransaction]:
        """A transaction with no time limit, for migrations, audits and copies. Not for play."""

    async def size_bytes(self) -> int: ...

    async def scrub(self) -> None:
        """Remove what traces of deleted rows can be removed now."""

    async def aclose(self) -> None: ...


def placeholders(count: int) -> str:
    return ", ".join(f"${number}" for number in range(1, count + 1))
