"""Migrations that rebuild, drop and transform, and copies of what they leave."""

from contextlib import aclosing

import pytest

from bot.storage.database import StorageError
from bot.storage.opening import open_database, open_writable
from bot.storage.upkeep import copying, schema

FIRST = """
CREATE TABLE owners (id INTEGER PRIMARY KEY AUTOINCREMENT, dollars INTEGER NOT NULL) STRICT;
CREATE TABLE pets (
    owner_id INTEGER NOT NULL REFERENCES owners, age INTEGER, name TEXT NOT NULL,
    PRIMARY KEY (name, owner_id)
) STRICT;
CREATE TABLE unused (n INTEGER PRIMARY KEY) STRICT;
"""
REBUILD = """
CREATE TABLE towns (name TEXT PRIMARY KEY) STRICT;
INSERT INTO towns VALUES ('Reno');
CREATE TABLE new_owners (
    id INTEGER PRIMARY KEY AUTOINCREMENT, cents INTEGER NOT NULL, town TEXT REFERENCES towns
) STRICT;
INSERT INTO new_owners SELECT id, dollars * 100, 'Reno' FROM owners;
DROP TABLE owners;
ALTER TABLE new_owners RENAME TO owners;
DROP TABLE unused;
ALTER TABLE pets DROP COLUMN age;
"""
PETS = [(1, "Rex"), (3, "Rex"), (1, "Tom"), (3, "Tom")]


async def sql(database, statement):
    return [tuple(row) for row in await database.write(lambda tx: tx.run(statement))]


@pytest.fixture
async def old_url(database_url, monkeypatch):
    """Owners 1 and 3 have pets; owners 2 and 4 have been deleted."""
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, FIRST])
    async with aclosing(await open_database(database_url)) as database:
        await sql(database, "INSERT INTO owners (dollars) VALUES (1), (2), (3), (4)")
        await sql(database, "DELETE FROM owners WHERE id IN (2, 4)")
        await sql(database, f"INSERT INTO pets (owner_id, name) VALUES {str(PETS)[1:-1]}")
    return database_url


async def assert_rebuilt(database):
    owners = await sql(database, "SELECT * FROM owners ORDER BY id")
    assert owners == [(1, 100, "Reno"), (3, 300, "Reno")]
    assert await sql(database, "SELECT * FROM pets ORDER BY name, owner_id") == PETS
    assert await sql(database, "INSERT INTO owners (cents) VALUES (0) RETURNING id") == [(5,)]
    with pytest.raises(StorageError, match=r"(?i)foreign key"):
        await sql(database, "INSERT INTO pets VALUES (2, 'Stray')")


async def test_a_table_that_others_refer_to_can_be_rebuilt(old_url):
    schema.MIGRATIONS.append(REBUILD)
    async with aclosing(await open_database(old_url)) as database:
        await assert_rebuilt(database)
    ours = {"owners", "pets", "towns", "unused", "new_owners"}
    names = schema.table_names(len(schema.MIGRATIONS))
    assert [name for name in names if name in ours] == ["towns", "owners", "pets"]


@pytest.mark.parametrize("fault", ["OOPS", "DELETE FROM owners WHERE id = 3"])
async def test_a_rebuild_that_fails_or_strands_a_row_is_undone(old_url, fault):
    schema.MIGRATIONS.append(REBUILD + fault)
    with pytest.raises(StorageError):
        await open_database(old_url)
    schema.MIGRATIONS[-1] = REBUILD
    async with aclosing(await open_database(old_url)) as database:
        await assert_rebuilt(database)


@pytest.mark.parametrize("migrated", [False, True])
async def test_a_copy_follows_the_schema(old_url, migrated, request, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "ROWS_AT_A_TIME", 1)
    schema.MIGRATIONS.append(REBUILD)
    other_kind = f"sqlite:///{tmp_path}/copy.db"
    if old_url.startswith("sqlite"):
        other_kind = request.getfixturevalue("postgres_url")
    async with (
        aclosing(await (open_database if migrated else open_writable)(old_url)) as source,
        aclosing(await open_database(other_kind)) as target,
    ):
        await sql(target, "DELETE FROM towns")
        await copying.copy_database(source, target, lambda *_: None)
        await assert_rebuilt(target)


async def test_every_table_is_known_and_has_a_primary_key(sqlite_url):
    async with aclosing(await open_database(sqlite_url)) as database:
        keyed = await sql(
            database,
            "SELECT t.name, MAX(pk) > 0 FROM sqlite_schema t, pragma_table_info(t.name)"
            " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' GROUP BY t.name",
        )
    names = ["migrations", *schema.table_names(len(schema.MIGRATIONS))]
    assert dict(keyed) == dict.fromkeys(names, True)
