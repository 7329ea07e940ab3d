"""From a DATABASE_URL to an open database."""

import asyncio
import logging
import os
from contextlib import aclosing
from pathlib import Path
from typing import TYPE_CHECKING

from bot.storage.database import Database, StorageError, UnusableDatabase
from bot.storage.drivers.sqlite import SqliteDatabase
from bot.storage.drivers.sqlite_connection import check_library, read_only
from bot.storage.upkeep import saved_copies, schema

if TYPE_CHECKING:
    from bot.storage.drivers.postgres import PostgresDatabase

log = logging.getLogger(__name__)

SQLITE_PREFIX = "sqlite:///"
RETRY_SECONDS = (1, 2, 4, 8, 15, *[30] * 9)
"""The pauses between tries to reach PostgreSQL at a start: five minutes in all."""


class MissingDatabase(UnusableDatabase):
    def __init__(self, location: object) -> None:
        super().__init__(f"There is no Holecard database at {location}: check DATABASE_URL.")
        self.location = str(location)


def sqlite_path(url: str) -> Path | None:
    if not url.startswith(SQLITE_PREFIX):
        return None
    return Path(url.removeprefix(SQLITE_PREFIX)).expanduser().resolve()


def check_creatable(url: str) -> None:
    if path := sqlite_path(url):
        folder = next((parent for parent in path.parents if parent.exists()), path.parents[-1])
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            if path.exists():
                raise read_only(path, "its folder")
            raise UnusableDatabase(f"{path} cannot be created: {folder} is not a writable folder.")


async def check_writable(url: str) -> None:
    """Refuse a database that a start could not create, migrate or write to. Changes nothing."""
    if path := sqlite_path(url):
        check_library()
        check_creatable(url)  # Even a file that exists needs its folder, for the log.
        if path.exists() and not os.access(path, os.W_OK):
            raise read_only(path, "the file")
        return
    async with aclosing(await _postgres(url)) as database:
        version = await schema.read_version(database)
        tables = ["migrations", *schema.table_names(version or len(schema.MIGRATIONS))]
        await database.check_rights(tables, migrating=version < len(schema.MIGRATIONS))


async def wait_for_database(url: str) -> None:
    """A provider may start the bot before its database, and give up after a few exits."""
    for seconds in RETRY_SECONDS:
        try:
            await check_writable(url)
            return
        except StorageError as error:
            log.warning("The database failed, and will be tried again in %g s: %s", seconds, error)
        await asyncio.sleep(seconds)


async def open_existing(url: str, *, thorough: bool = True) -> Database:
    """Open a database for reading, without creating or changing anything."""
    path = sqlite_path(url)
    if path is not None and not path.exists():
        raise MissingDatabase(path)
    database = await (SqliteDatabase.inspect(path, thorough=thorough) if path else _postgres(url))
    try:
        if await schema.read_version(database) == 0:
            raise MissingDatabase(database.location)
    except BaseException:
        await database.aclose()
        raise
    return database


async def open_writable(url: str) -> Database:
    """Open a database for writing, once it is known to be sound or new. It is not migrated."""
    await check_writable(url)
    try:
        await (await open_existing(url, thorough=False)).aclose()
    except MissingDatabase as missing:
        log.info("Creating a new database at %s", missing.location)
    path = sqlite_path(url)
    return await (SqliteDatabase.open(path) if path else _postgres(url))


async def open_database(url: str) -> Database:
    """Open a database for play, creating and migrating it as needed."""
    database = await open_writable(url)
    try:
        if await schema.needs_migrating(database):
            await _upgrade(database, sqlite_path(url))
    except BaseException:
        await database.aclose()
        raise
    return database


async def _upgrade(database: Database, path: Path | None) -> None:
    async with database.hold(write=True) as transaction:
        version = await schema.current_version(transaction)  # Another process may have been first.
        if 0 < version < len(schema.MIGRATIONS):
            log.info(
                "Upgrading the database from version %d to %d", version, len(schema.MIGRATIONS)
            )
            if path:
                saved = await asyncio.to_thread(saved_copies.save_before_upgrade, path)
                log.info("The old one is kept for %d days: %s", saved_copies.KEPT_DAYS, saved)
        await schema.migrate(transaction)


async def _postgres(url: str) -> "PostgresDatabase":
    from bot.storage.drivers.postgres import PostgresDatabase  # Saves memory on SQLite.

    return await PostgresDatabase.open(url)
