"""Real PostgreSQL, reached as hosts reach it: by providers' URLs, TLS and PgBouncer."""

import asyncio
from contextlib import aclosing
from urllib.parse import quote

import asyncpg
import pytest

from bot.storage.database import Standalone, StorageError, UnusableDatabase
from bot.storage.opening import open_database
from bot.storage.upkeep import schema
from tests.support import postgres
from tests.support.storage import contents, open_account, sql, tamper

pytestmark = pytest.mark.slow


async def ask(url, statement):
    async with aclosing(await open_database(url)) as database:
        ((answer,),) = await sql(database, statement)
        return answer


@pytest.fixture(scope="module")
def secure():
    """The URL of a database that offers TLS, and its certificate."""
    if not postgres.available():
        pytest.skip("PostgreSQL is not installed")
    cluster = postgres.Cluster()
    certificate = cluster.offer_tls()
    cluster.start()
    yield cluster.create_database().replace("127.0.0.1", "localhost"), certificate
    cluster.close()


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require&channel_binding=require",
        "connect_timeout=10",
        "pgbouncer=true&connection_limit=1&pool_timeout=0",
        "schema=public",
        "sslmode=require&supa=base-pooler.x",
        "ssl=require&prepared_statement_cache_size=0",
        "keepalives=1&gssencmode=disable&client_encoding=latin1&target_session_attrs=read-write",
        "sslmode=verify-full&sslrootcert={certificate}",
        "sslaccept=strict&sslcert={certificate}",
    ],
)
async def test_a_providers_url_connects_with_tls(secure, query):
    url, certificate = secure
    url = f"{url}?{query.format(certificate=certificate)}"
    assert await ask(url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")


@pytest.mark.parametrize("query", ["sslmode=verify-full", "sslaccept=strict", "sslrootcert=system"])
async def test_a_certificate_is_checked_against_the_systems(secure, monkeypatch, query):
    url, certificate = secure
    with pytest.raises(UnusableDatabase, match="certificate verify failed"):
        await ask(f"{url}?{query}", "SELECT 1")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert await ask(f"{url}?{query}", "SELECT 1") == 1


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmode=require", "SSL"),
        ("ssl=true", "SSL"),
        ("sslmode=sometimes", "sslmode"),
        ("sslmode=verify-ca&sslrootcert=missing.crt", "sslrootcert"),
        ("options=-cwork_mem=lots", "work_mem"),
        ("options=-cno_such=1", "no_such"),
    ],
)
async def test_an_option_that_cannot_be_met_is_a_bad_setting(postgres_url, query, cause):
    with pytest.raises(UnusableDatabase, match=cause):
        await open_database(f"{postgres_url}?{query}")


@pytest.mark.parametrize("password", [":hunter2", ""])
async def test_a_wrong_or_missing_password_is_a_bad_setting(postgres_url, password):
    with pytest.raises(UnusableDatabase, match="password") as caught:
        await open_database(postgres_url.replace("postgres@", f"guarded{password}@"))
    assert "hunter2" not in str(caught.value)


async def test_a_connection_limit_is_kept(postgres_url):
    async with aclosing(await open_database(f"{postgres_url}?connection_limit=2")) as database:
        statement = "SELECT pg_backend_pid() FROM pg_sleep(0.01)"
        answers = await asyncio.gather(*(sql(database, statement) for _ in range(10)))
    assert len({process_id for ((process_id,),) in answers}) == 2


async def test_a_schema_is_created_and_holds_everything(any_route_url):
    own = f"{any_route_url}?schema={quote('Card Room')}"
    async with aclosing(await open_database(own)) as database:
        await open_account(database)
    assert await ask(own, "SELECT COUNT(*) FROM accounts") == 1
    assert await ask(any_route_url, "SELECT COUNT(*) FROM accounts") == 0


async def test_two_that_migrate_at_once_both_open(any_route_url):
    first, second = await asyncio.gather(*(open_database(any_route_url) for _ in range(2)))
    async with aclosing(first), aclosing(second):
        await asyncio.gather(*(open_account((first, second)[n % 2], n) for n in range(20)))
        assert await schema.read_version(first) == len(schema.MIGRATIONS)
        assert await sql(second, "SELECT COUNT(*) FROM players") == [(20,)]


async def test_every_transaction_has_its_limits_and_is_all_or_nothing(any_route_url):
    async def fail_after_writing(transaction):
        await transaction.run("INSERT INTO meta VALUES ($1, $2)", "half", "done")
        await transaction.run("SELECT 1 / 0")

    async with aclosing(await open_database(any_route_url)) as database:
        for durable in (True, False, True):  # The first prepares the statements.
            with pytest.raises(StorageError, match="division by zero"):
                await database.write(fail_after_writing, durable=durable)
        with pytest.raises(StorageError, match="read-only"):
            await database.read(fail_after_writing)
        assert await sql(database, "SELECT value FROM meta WHERE name = 'half'") == []
        assert await sql(database, "SHOW lock_timeout") == [("1500ms",)]
        assert await sql(database, "SHOW synchronous_commit") == [("on",)]


async def test_pgbouncers_other_clients_get_none_of_our_settings(pooled_url):
    await ask(f"{pooled_url}?schema=ours", "SELECT 1")
    await tamper(pooled_url, "CREATE TABLE theirs AS SELECT current_setting('lock_timeout') AS t")
    assert await ask(pooled_url, "SELECT t FROM public.theirs") == "0"


async def test_pgbouncers_refusal_of_a_password_is_a_bad_setting(pooled_url):
    with pytest.raises(UnusableDatabase, match="password"):
        await open_database(pooled_url.replace(quote(postgres.PASSWORD, safe=""), "hunter2"))


async def test_an_error_is_raised_by_the_statement_that_caused_it(any_route_url):
    async def work(transaction):
        for name in ("first", "twice", "twice", "after"):
            await transaction.run("INSERT INTO meta VALUES ($1, $2)", name, "value")
            passed.append(name)

    async with aclosing(await open_database(f"{any_route_url}?connection_limit=1")) as database:
        for _ in range(2):  # The second finds its statements prepared.
            passed = []
            with pytest.raises(StorageError, match="duplicate key"):
                await database.write(work)
            assert passed == ["first", "twice"] * 2  # A duplicate key is tried once more.
            assert await sql(database, "SELECT 1 FROM meta WHERE name = 'first'") == []


async def test_a_pipeline_still_runs_a_transaction(postgres_url):
    from bot.storage.postgres_pipeline import UNSYNCED, Pipeline

    connection = await asyncpg.connect(postgres_url)
    await connection.execute("CREATE TABLE notes (text TEXT)")
    pipeline = Pipeline(connection, "BEGIN", [UNSYNCED])
    await pipeline.run("INSERT INTO notes VALUES ($1)", "kept")
    assert await pipeline.run("SHOW synchronous_commit") == [("off",)]
    await pipeline.commit()
    await connection.close()
    assert await contents(postgres_url) == {"notes": [("kept",)]}


@pytest.mark.parametrize("name", ["", "Zoë 🂡", "'); DROP TABLE meta; --", "$2 \\N"])
async def test_a_write_keeps_its_values(any_route_url, name):
    async with aclosing(await open_database(any_route_url)) as database:
        await sql(database, "INSERT INTO servers VALUES ($1, $2, $3)", -(2**63), name, None)
        found = await sql(database, "SELECT guild_id, settings, removed_at FROM servers")
        assert found == [(-(2**63), name, None)]


async def test_work_that_is_never_answered_gives_up_its_connection(postgres_url, monkeypatch):
    async with aclosing(await open_database(f"{postgres_url}?connection_limit=1")) as database:
        with monkeypatch.context() as patch:
            patch.setattr("bot.storage.drivers.postgres.WORK_SECONDS", 0.2)
            with pytest.raises(StorageError, match="TimeoutError"):
                await sql(database, "SELECT pg_sleep(5)")
        assert await sql(database, "SELECT $1::bigint", 1) == [(1,)]


async def test_text_that_is_not_unicode_is_a_storage_error(any_route_url):
    async with aclosing(await open_database(any_route_url)) as database:
        with pytest.raises(StorageError):
            await sql(database, "INSERT INTO meta VALUES ('name', $1)", "\ud83d")


async def test_a_standalone_statement_leaves_the_rest_all_or_nothing(postgres_url):
    async def work(transaction):
        await transaction.run(Standalone("INSERT INTO meta VALUES ('alone', '')"))
        await transaction.run("INSERT INTO meta VALUES ('after', '')")
        await transaction.run("SELECT 1")
        raise LookupError

    async with aclosing(await open_database(f"{postgres_url}?connection_limit=1")) as database:
        with pytest.raises(LookupError):
            await database.write(work, durable=False)
        assert await sql(database, "SELECT name FROM meta WHERE value = ''") == [("alone",)]
        assert await sql(database, "SHOW synchronous_commit") == [("on",)]


@pytest.mark.parametrize(("durable", "synced"), [(True, "on"), (False, "off")])
async def test_a_standalone_write_is_synced_only_if_durable(any_route_url, durable, synced):
    statement = Standalone("INSERT INTO meta VALUES ($1, '') RETURNING name")
    async with aclosing(await open_database(any_route_url)) as database:
        await tamper(any_route_url, NOTE_SYNC_AT_COMMIT)
        assert await database.write(lambda tx: tx.run(statement, "a"), durable=durable) == [("a",)]
        assert await sql(database, "SELECT * FROM synced") == [(synced,)]


NOTE_SYNC_AT_COMMIT = """
    CREATE TABLE synced (setting TEXT);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO synced SELECT current_setting('synchronous_commit'); RETURN NULL; END $$;
    CREATE CONSTRAINT TRIGGER note AFTER INSERT ON meta INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION note();
"""
WRITE = "UPDATE meta SET value = $1"


@pytest.mark.parametrize(
    ("query", "statements", "trips"),
    [
        ("", ["SELECT $1::text"], 3),
        ("", [WRITE] * 3, 5),
        ("", [], 0),
        ("", [Standalone(f"{WRITE} RETURNING 1")], 1),
        ("?pgbouncer=true", ["SELECT $1::text"], 4),
    ],
)
async def test_only_statements_beginning_and_committing_cost_round_trips(
    cluster, postgres_url, query, statements, trips
):
    async def work(transaction):
        for statement in statements:
            await transaction.run(statement, "value")

    async with postgres.counting_replies(cluster.port) as (port, speakers):
        url = postgres_url.replace(f":{cluster.port}/", f":{port}/") + query
        async with aclosing(await open_database(url)) as database:
            await database.write(work)
            speakers.clear()
            await database.write(work)
            assert speakers.count("server") == trips
