"""Whole databases: version 1's, and what one holds."""

import shutil
from contextlib import aclosing

from bot.storage.opening import open_existing, open_writable, sqlite_path
from bot.storage.upkeep import backups, schema
from bot.storage.upkeep.copying import copy_database
from tests.support import ROOT

VERSION_1 = ROOT / "tests" / "released" / "version-1.db"


async def put_version_1(url, tmp_path):
    """Make `url` the sample database as version 1 left it, in the middle of round 5."""
    path = sqlite_path(url) or tmp_path / "sample.db"
    shutil.copy(VERSION_1, path)
    if not sqlite_path(url):
        async with (
            aclosing(await open_existing(f"sqlite:///{path}")) as source,
            aclosing(await open_writable(url)) as target,
        ):
            await copy_database(source, target, lambda *_: None, migrate=False)


async def rows_of(url):
    """Every table's rows, less what the database notes about itself."""
    async with aclosing(await open_existing(url)) as database:
        tables = set(schema.table_names(await schema.read_version(database))) - {"meta"}
        async with database.hold(write=False) as reading:
            return {
                table: sorted(map(tuple, await reading.run(f"SELECT * FROM {table}")), key=repr)
                for table in tables
            }


async def is_marked(url):
    async with aclosing(await open_existing(url)) as database:
        return await database.read(backups.is_restored)


async def version_of(url):
    async with aclosing(await open_existing(url)) as database:
        return await schema.read_version(database)
