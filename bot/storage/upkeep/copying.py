"""Copying a whole database into another, of either kind."""

from collections.abc import Callable

from bot.storage.database import Database, LongTransaction, UnusableDatabase, placeholders
from bot.storage.upkeep import backups, schema

ROWS_AT_A_TIME = 5_000

Progress = Callable[[str, int, int], None]
"""Told a table's name, the rows copied so far, and the rows in all."""


async def copy_database(
    source: Database,
    target: Database,
    progress: Progress,
    *,
    migrate: bool = True,
    mark: bool = False,
) -> None:
    """Copy one snapshot in one transaction, so an interrupted copy leaves the target empty.

    The copy is brought up to date if `migrate`, and knows that it is a backup if `mark`.
    """
    if source.location == target.location:
        raise UnusableDatabase(f"{target.location} is the database being copied: name another.")
    version = await schema.read_version(source)
    async with source.hold(write=False) as reading, target.hold(write=True) as writing:
        await _clear_unused(writing, target.location)
        await schema.migrate(writing, up_to=version)
        for table in schema.table_names(version):
            await _copy_table(reading, writing, table, progress)
        if mark:
            await backups.mark_restored(writing)
        if migrate:
            await schema.migrate(writing)


async def _clear_unused(writing: LongTransaction, location: str) -> None:
    """Drop the empty tables that a first start leaves. Refuse a target that has had players."""
    version = await schema.current_version(writing)
    present = ["migrations", *schema.table_names(version)] if version else []
    for table in present:
        bookkeeping = table in ("migrations", "meta")
        if not bookkeeping and await writing.run(f"SELECT 1 FROM {table} LIMIT 1"):
            raise UnusableDatabase(f"{location} already has data: copy into an empty database.")
    for table in reversed(present):
        await writing.drop_table(table)


async def _copy_table(
    reading: LongTransaction, writing: LongTransaction, table: str, progress: Progress
) -> None:
    columns, key = await reading.columns(table), await reading.primary_key(table)
    select = f"SELECT {', '.join(columns)} FROM {table}"
    following = f"WHERE ({', '.join(key)}) > ({placeholders(len(key))})"
    order = f"ORDER BY {', '.join(key)} LIMIT {ROWS_AT_A_TIME}"
    insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({placeholders(len(columns))})"
    ((total,),) = await reading.run(f"SELECT COUNT(*) FROM {table}")
    copied = 0
    await writing.run(f"DELETE FROM {table}")  # Whatever a migration put there is in the source.
    rows = await reading.run(f"{select} {order}")
    while rows:
        await writing.run_many(insert, [tuple(row) for row in rows])
        copied += len(rows)
        progress(table, copied, total)
        last = [rows[-1][columns.index(column)] for column in key]
        rows = await reading.run(f"{select} {following} {order}", *last)
    await writing.resume_numbering(table, await reading.last_number(table))
