"""Numbered migrations: `migrations/NNN_name.sql`, each applied once, in order."""

import re
from importlib.resources import files

from bot.storage.database import Database, LongTransaction, UnusableDatabase

_FOLDER = files("bot.storage") / "migrations"
MIGRATIONS = [
    re.sub(r"--.*", "", script.read_text(encoding="utf-8"))
    for script in sorted(_FOLDER.iterdir(), key=lambda script: script.name)
    if script.name.endswith(".sql")
]


async def read_version(database: Database) -> int:
    """How many migrations the database has had. One from a newer Holecard is refused."""
    async with database.hold(write=False) as transaction:
        version = await _version(transaction)
    if version > len(MIGRATIONS):
        raise UnusableDatabase(
            f"{database.location} was written by a newer Holecard (its schema is version "
            f"{version}; this one knows {len(MIGRATIONS)}): upgrade Holecard."
        )
    return version


async def migrate(transaction: LongTransaction, up_to: int | None = None) -> None:
    await transaction.change_schema(
        "CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY) STRICT"
    )
    applied = await _version(transaction)
    for version, script in enumerate(MIGRATIONS[applied:up_to], start=applied + 1):
        for statement in filter(str.strip, script.split(";")):
            await transaction.change_schema(statement)
        await transaction.run("INSERT INTO migrations VALUES ($1)", version)


def table_names(version: int) -> list[str]:
    """The tables of a schema version, each after those it refers to."""
    return re.findall(r"CREATE TABLE (\w+)", "".join(MIGRATIONS[:version]))


async def _version(transaction: LongTransaction) -> int:
    if not await transaction.columns("migrations"):
        return 0
    ((version,),) = await transaction.run("SELECT COALESCE(MAX(version), 0) FROM migrations")
    return int(version)
