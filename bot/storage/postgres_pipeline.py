"""A PostgreSQL transaction in few round trips.

A statement that returns no rows is not waited for, but sent ahead of the next one that is. asyncpg
cannot do that itself, but it passes over replies that it did not ask for. If an earlier statement
fails, the server skips the rest, and asyncpg raises the error for the one that it is waiting for.
"""

import struct
from collections.abc import Sequence
from functools import cache
from types import NoneType
from typing import Any

import asyncpg

from bot.storage.database import Row, Standalone

# SET LOCAL would warn outside a BEGIN, and a row from this would be taken for the next statement's.
UNSYNCED = "SELECT WHERE set_config('synchronous_commit', 'off', true) IS NULL"
_NULL = struct.pack("!i", -1)


class Pipeline:
    """It begins with its first statement. It cannot be used through a pooler."""

    def __init__(self, connection: asyncpg.Connection, begin: str, settings: list[str]) -> None:
        self._connection = connection
        self._begin = begin
        self._settings = settings
        self._begun = False
        self._held: list[bytes] = []

    async def run(self, sql: str, *values: Any) -> Sequence[Row]:
        if not self._begun:
            self._begun = not isinstance(sql, Standalone)
            opening = [self._begin, *self._settings] if self._begun else self._settings
            self._held += map(_opening_messages, opening)
        if self._begun and _can_be_held(sql, values):
            self._held.append(_messages(sql, values))
            return ()
        return await self._fetch(str(sql), values)  # asyncpg takes no subclass of str.

    async def commit(self) -> None:
        if self._begun:  # Not by `execute`, which the server would not answer after a failure.
            await self._fetch("COMMIT", ())

    async def _fetch(self, sql: str, values: Row) -> Sequence[Row]:
        if self._held and not self._connection.is_closed():  # If it is, `fetch` says so.
            self._connection._transport.write(b"".join(self._held))
            self._held = []
        rows: Sequence[Row] = await self._connection.fetch(sql, *values)
        return rows


def _can_be_held(sql: str, values: Row) -> bool:
    writes = sql.startswith(("INSERT ", "UPDATE ", "DELETE "))
    plain = all(type(value) in (int, str, NoneType) for value in values)
    return writes and plain and "RETURNING" not in sql.upper()


@cache
def _opening_messages(sql: str) -> bytes:
    return _messages(sql, ())


def _messages(sql: str, values: Row) -> bytes:
    """Parse, Bind and Execute, with the values as text. A Sync would ask for a reply."""
    parameters = struct.pack("!h", len(values)) + b"".join(map(_parameter, values))
    bodies = {
        b"P": b"\0%b\0\0\0" % sql.encode(),
        b"B": bytes(4) + parameters + bytes(2),
        b"E": bytes(5),
    }
    return b"".join(kind + struct.pack("!i", 4 + len(body)) + body for kind, body in bodies.items())


def _parameter(value: int | str | None) -> bytes:
    if value is None:
        return _NULL
    text = str(value).encode(errors="surrogatepass")  # For the server to refuse.
    return struct.pack("!i", len(text)) + text
