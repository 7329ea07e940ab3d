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
    """How many migrations the database has had. A newer, damaged or foreign one is refused."""
    async with database.hold(write=False) as transaction:
        has_migrations = bool(await transaction.columns("migrations"))
        version = await _version(transaction)
        known = table_names(version or len(MIGRATIONS))
        present = [table for table in known if await transaction.columns(table)]
    if version > len(MIGRATIONS) and present:
        raise UnusableDatabase(
            f"{database.location} was written by a newer Holecard (its schema is version "
            f"{version}; this one knows {len(MIGRATIONS)}): upgrade Holecard."
        )
    # Migrating is atomic, so a database of ours has either a version and tables, or neither.
    if not (version and present) and (has_migrations or present):
        raise UnusableDatabase(
            f"{database.location} belongs to another program: give Holecard a database of its own."
        )
    if version and (missing := [table for table in known if table not in present]):
        raise UnusableDatabase(
            f"{database.location} is damaged (it has no table {missing[0]}): restore a backup."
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
    if await transaction.columns("migrations") != ["version"]:
        return 0
    ((version,),) = await transaction.run("SELECT MAX(version) FROM migrations")
    return version if isinstance(version, int) else 0
