"""Whether PostgreSQL will let the bot do what a start does, asked without trying it."""

from collections.abc import Sequence

from bot.storage.database import StorageError, Transaction

_SESSION = """
    SELECT quote_ident(current_user), quote_ident(current_database()), current_schema(),
        current_setting('transaction_read_only') = 'on',
        has_database_privilege(current_database(), 'CREATE')
"""
_SCHEMA = """
    SELECT quote_ident($1), has_schema_privilege(oid, 'USAGE'), has_schema_privilege(oid, 'CREATE')
    FROM (SELECT 1) AS always LEFT JOIN pg_namespace ON nspname = $1::text
"""
_TABLES = """
    SELECT relname, pg_has_role(relowner, 'USAGE'),
        has_table_privilege(pg_class.oid, 'SELECT') AND has_table_privilege(pg_class.oid, 'INSERT')
        AND has_table_privilege(pg_class.oid, 'UPDATE')
        AND has_table_privilege(pg_class.oid, 'DELETE')
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname = $1 AND relname = ANY($2::text[])
"""


async def missing_right(
    transaction: Transaction, own_schema: str | None, tables: Sequence[str], *, migrating: bool
) -> str | None:
    """The statement that would let the bot start. It creates `own_schema` if it may."""
    ((user, database, current, is_read_only, may_add_schema),) = await transaction.run(_SESSION)
    if is_read_only:  # Worth trying again, since a standby may be promoted.
        raise StorageError("the server takes no writes: it is a standby, or set to read only")
    name = current or own_schema or await _first_in_search_path(transaction)
    ((schema, may_use, may_create),) = await transaction.run(_SCHEMA, name)
    if may_use is None:
        if not own_schema:
            return f"CREATE SCHEMA {schema} AUTHORIZATION {user}"
        return None if may_add_schema else f"GRANT CREATE ON DATABASE {database} TO {user}"
    if not may_use:
        return f"GRANT USAGE, CREATE ON SCHEMA {schema} TO {user}"
    found = await transaction.run(_TABLES, name, tables)
    if not all(may_write for _, _, may_write in found):
        return f"GRANT ALL ON ALL TABLES IN SCHEMA {schema} TO {user}"
    if not migrating:
        return None
    if others := [table for table, is_own, _ in found if not is_own]:  # Only an owner may alter.
        return "; ".join(f"ALTER TABLE {schema}.{table} OWNER TO {user}" for table in others)
    return None if may_create else f"GRANT CREATE ON SCHEMA {schema} TO {user}"


async def _first_in_search_path(transaction: Transaction) -> str:
    ((path,),) = await transaction.run("SELECT current_setting('search_path')")
    names = [name.strip(' "') for name in path.split(",")]
    return next((name for name in names if name not in ("$user", "")), "public")
