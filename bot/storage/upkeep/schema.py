"""Numbered migrations: `migrations/NNN_name.sql`, each applied once, in order.

All that are due run in one transaction. They are written in the SQL that both databases share,
with SQLite's types, and hold `;` and `--` only to end a statement and begin a comment. Every table
has a primary key. To rebuild one, even one that others refer to: create `new_x`, fill it with
`INSERT ... SELECT`, `DROP TABLE x`, `ALTER TABLE new_x RENAME TO x`, and create its indexes.
"""

import re
from graphlib import TopologicalSorter
from importlib.resources import files

from bot.storage.database import (
    DamagedDatabase,
    Database,
    LongTransaction,
    NewerFormat,
    UnusableDatabase,
)

_FOLDER = files("bot.storage") / "migrations"
MIGRATIONS = [
    re.sub(r"--.*", "", script.read_text(encoding="utf-8"))
    for script in sorted(_FOLDER.iterdir(), key=lambda script: script.name)
    if script.name.endswith(".sql")
]
_DEFINE = re.compile(r"(?:CREATE|ALTER) TABLE (\w+)")
_DROP = re.compile(r"DROP TABLE (\w+)")
_RENAME = re.compile(r"ALTER TABLE (\w+)\s+RENAME TO (\w+)")
_REFERENCE = re.compile(r"REFERENCES (\w+)")


async def read_version(database: Database) -> int:
    """How many migrations the database has had. A newer, damaged or foreign one is refused."""
    async with database.hold(write=False) as transaction:
        has_migrations = bool(await transaction.columns("migrations"))
        version = await current_version(transaction)
        known = table_names(version or len(MIGRATIONS))
        present = [table for table in known if await transaction.columns(table)]
    if version > len(MIGRATIONS) and present:
        raise NewerFormat(database.location, version, len(MIGRATIONS))
    # Migrating is atomic, so a database of ours has either a version and tables, or neither.
    if not (version and present) and (has_migrations or present):
        raise UnusableDatabase(
            f"{database.location} belongs to another program: give Holecard a database of its own."
        )
    if version and (missing := [table for table in known if table not in present]):
        raise DamagedDatabase(f"{database.location} is damaged (it has no table {missing[0]})")
    return version


async def needs_migrating(database: Database) -> bool:
    return await read_version(database) < len(MIGRATIONS)


async def migrate(transaction: LongTransaction, up_to: int | None = None) -> None:
    await transaction.change_schema(
        "CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY) STRICT"
    )
    applied = await current_version(transaction)
    for version, script in enumerate(MIGRATIONS[applied:up_to], start=applied + 1):
        # A rebuilt table must not hand out the ids of rows that were deleted from the old one.
        numbers = {name: await transaction.last_number(name) for name in table_names(version - 1)}
        for statement in _statements(script):
            if dropped := _DROP.match(statement):
                await transaction.drop_table(dropped[1])
            else:
                await transaction.change_schema(statement)
        for name in table_names(version):
            await transaction.resume_numbering(name, numbers.get(name, 0))
        await transaction.run("INSERT INTO migrations VALUES ($1)", version)


def table_names(version: int) -> list[str]:
    """The tables of a schema version, each after those it refers to."""
    parents: dict[str, list[str]] = {}
    for statement in _statements(";".join(MIGRATIONS[:version])):
        if dropped := _DROP.match(statement):
            del parents[dropped[1]]
        elif renamed := _RENAME.match(statement):
            old, new = renamed.groups()
            parents = {
                new if name == old else name: [new if one == old else one for one in referred]
                for name, referred in parents.items()
            }
        elif defined := _DEFINE.match(statement):
            parents.setdefault(defined[1], []).extend(_REFERENCE.findall(statement))
    others = {
        name: [one for one in referred if one != name and one in parents]
        for name, referred in parents.items()
    }
    return list(TopologicalSorter(others).static_order())


def _statements(script: str) -> list[str]:
    return [statement.strip() for statement in script.split(";") if statement.strip()]


async def current_version(transaction: LongTransaction) -> int:
    if await transaction.columns("migrations") != ["version"]:
        return 0
    ((version,),) = await transaction.run("SELECT MAX(version) FROM migrations")
    return version if isinstance(version, int) else 0
