"""Copying a whole database into another, of either kind."""

from collections.abc import Callable

from bot.storage import schema
from bot.storage.database import Database, LongTransaction, UnusableDatabase, placeholders

ROWS_AT_A_TIME = 5_000

Progress = Callable[[str, int, int], None]
"""Told a table's name, the rows copied so far, and the rows in all."""


async def copy_database(source: Database, target: Database, progress: Progress) -> None:
    """Copy one snapshot in one transaction, so an interrupted copy leaves the target empty."""
    if source.location == target.location:
        raise UnusableDatabase(f"{target.location} is the database being copied: name another.")
    version = await schema.read_version(source)
    async with source.hold(write=False) as reading, target.hold(write=True) as writing:
        await _clear_unused(writing, target.location)
        await schema.migrate(writing, up_to=version)
        for table in schema.table_names(version):
            await _copy_table(reading, writing, table, progress)
        await schema.migrate(writing)


async def _clear_unused(writing: LongTransaction, location: str) -> None:
    """Drop the empty tables that a first start leaves. Refuse a target that has had players."""
    known = ["migrations", *schema.table_names(len(schema.MIGRATIONS))]
    present = [table for table in known if await writing.columns(table)]
    for table in present:
        bookkeeping = table in ("migrations", "meta")
        if not bookkeeping and await writing.run(f"SELECT 1 FROM {table} LIMIT 1"):
            raise UnusableDatabase(f"{location} already has data: copy into an empty database.")
    for table in reversed(present):
        await writing.change_schema(f"DROP TABLE {table}")


async def _copy_table(
    reading: LongTransaction, writing: LongTransaction, table: str, progress: Progress
) -> None:
    columns = await reading.columns(table)
    select, order = f"SELECT * FROM {table}", f"ORDER BY {columns[0]} LIMIT {ROWS_AT_A_TIME}"
    insert = f"INSERT INTO {table} VALUES ({placeholders(len(columns))})"
    ((total,),) = await reading.run(f"SELECT COUNT(*) FROM {table}")
    copied = 0
    rows = await reading.run(f"{select} {order}")
    while rows:
        await writing.run_many(insert, [tuple(row) for row in rows])
        copied += len(rows)
        progress(table, copied, total)
        rows = await reading.run(f"{select} WHERE {columns[0]} > $1 {order}", rows[-1][0])
    if columns[0] == "id":
        await writing.resume_numbering(table)
