"""A connection to a SQLite file, and what is said when the file cannot be used."""

import asyncio
import os
import re
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import aiosqlite

from bot.storage.database import (
    DamagedDatabase,
    Row,
    StorageError,
    T,
    UnusableDatabase,
    storage_error,
)

# A write can wait this long twice, for the batch before it and for its own, within Discord's 3 s.
BUSY_SECONDS = 0.8
PATIENT_BUSY_SECONDS = 10
_OLDEST_SQLITE = (3, 37)  # STRICT tables.
# After the page size come two version bytes, which are 2 in WAL mode.
_HEADER_WITHOUT_WAL = re.compile(b"SQLite format 3\0..\1\1", re.DOTALL)
_connected_to: set[Path] = set()
_DAMAGED = "{} is damaged or not a database ({})"


def check_library() -> None:
    """An older SQLite would call a sound file damaged."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(
            f"This Python uses SQLite {sqlite3.sqlite_version}, and Holecard needs 3.37 or later: "
            "upgrade the system (Debian 12 and Ubuntu 22.04 will do), install a Python that brings "
            "its own SQLite, such as conda's, or use PostgreSQL."
        )


@lru_cache(maxsize=512)
def in_dialect(sql: str) -> str:
    """There are no row locks to ask for, since a write has the whole database to itself."""
    return re.sub(r"\$(\d+)", r"?\1", sql).replace("GREATEST(", "MAX(").replace(" FOR UPDATE", "")


class Connection(aiosqlite.Connection):
    """Adds `call`, for which aiosqlite has only the private `_execute` and `_conn`.

    Its public methods cross to the thread once for each statement, and a Hit's writes then take
    five times the CPU (0.5 ms against 0.1).
    """

    async def open(self) -> None:
        await self

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run `function(sqlite_connection, *arguments)` on this connection's thread."""
        try:
            result: T = await self._execute(function, self._conn, *arguments)  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            raise storage_error(error) from error
        return result


async def connect(path: Path, mode: str, pragmas: Sequence[str]) -> Connection:
    check_library()
    if path not in _connected_to:  # Reading the file by hand would drop this process's locks on it.
        _check_log_is_its_own(path)
        _connected_to.add(path)
    # If aiosqlite opened the file and failed, its thread could outlive the event loop.
    try:
        opened = await asyncio.to_thread(_open_file, path, mode, pragmas)
    except sqlite3.Error as error:
        raise _opening_error(path, error) from error
    connection = Connection(lambda: opened, iter_chunk_size=64)
    await connection.open()
    return connection


def _check_log_is_its_own(path: Path) -> None:
    """SQLite applies any log that it finds, even to a backup, which is never in WAL mode."""
    log = Path(f"{path}-wal")
    with suppress(OSError), Path(path).open("rb") as file:  # Connecting names any other problem.
        if log.stat().st_size and _HEADER_WITHOUT_WAL.match(file.read(20)):
            raise UnusableDatabase(
                f"{log} was left by the database that {path.name} replaced, and would undo or "
                "damage it: move that file away, then try again."
            )


def _open_file(path: Path, mode: str, pragmas: Sequence[str]) -> sqlite3.Connection:
    # SQLite takes no host in a URI, so the server of a Windows share goes in the path.
    uri = re.sub("^file://(?!/)", "file:////", f"{path.as_uri()}?mode={mode}")
    connection = sqlite3.connect(
        uri, PATIENT_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    deadline = time.monotonic() + PATIENT_BUSY_SECONDS
    while True:
        try:
            for pragma in (*pragmas, f"busy_timeout={BUSY_SECONDS * 1000:.0f}"):
                connection.execute(f"PRAGMA {pragma}")
            return connection
        except sqlite3.Error as error:
            # When two processes switch a file to WAL mode together, SQLite fails one at once.
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                connection.close()
                raise
            time.sleep(0.02)


def _opening_error(path: Path, error: sqlite3.Error) -> Exception:
    if error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR")):
        return StorageError(f"{path}: {error}")
    if path.is_dir():
        return UnusableDatabase(f"{path} cannot be opened, since it is a folder: name a file.")
    if error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
        if path.exists() and not os.access(path.parent, os.W_OK):
            return read_only(path, "its folder")
        return UnusableDatabase(f"{path} cannot be opened ({error}): check its permissions.")
    if re.search("SQLITE_CORRUPT|SQLITE_NOTADB|file format", f"{error.sqlite_errorname} {error}"):
        return DamagedDatabase(_DAMAGED.format(path, error))
    return UnusableDatabase(f"{path} cannot be opened ({error}).")


def read_only(path: Path, part: str) -> UnusableDatabase:
    return UnusableDatabase(
        f"{path} is read-only, since {part} is not writable: check the owner, the permissions, "
        "and how the disk is mounted."
    )


def fetch(connection: sqlite3.Connection, sql: str, values: Row = ()) -> list[Row]:
    return connection.execute(in_dialect(sql), values).fetchall()


def check_file(connection: sqlite3.Connection, path: Path, every_page: bool) -> None:
    try:
        tables = {name for (name,) in fetch(connection, "SELECT name FROM sqlite_schema")}
        finding = fetch(connection, "PRAGMA quick_check(1)")[0][0] if every_page else "ok"
    except sqlite3.Error as error:
        raise _opening_error(path, error) from error
    if finding != "ok":
        raise DamagedDatabase(_DAMAGED.format(path, finding.splitlines()[-1]))
    if tables and "migrations" not in tables:
        raise UnusableDatabase(f"{path} belongs to another program: choose another DATABASE_URL.")
