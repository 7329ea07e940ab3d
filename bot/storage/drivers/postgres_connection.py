"""Connecting to PostgreSQL, directly or through a pooler such as PgBouncer.

A pooler refuses settings at start-up, and may give each transaction another server session. So
through one, every transaction brings its own settings and no statement is prepared by name.
"""

import os
import re
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import asyncpg

from bot.storage.database import StorageError, UnusableDatabase
from bot.storage.drivers.postgres_url import PostgresUrl

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

_SETTINGS = {
    "lock_timeout": "1500ms",
    # A frozen process must not keep its row locks for ever.
    "idle_in_transaction_session_timeout": "20s",
}
_MISCONFIGURED = (
    asyncpg.InvalidCatalogNameError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidParameterValueError,
    asyncpg.SyntaxOrAccessError,
    asyncpg.CantChangeRuntimeParamError,
    ValueError,
)
# PgBouncer gives all its refusals one code, and asyncpg reports a lack of TLS as a broken socket.
_MISCONFIGURED_WORDS = re.compile(
    "authentication failed|no such (user|database)|not allowed|unsupported startup|SSL required"
    "|rejected SSL upgrade"
)


async def open_pool(url: PostgresUrl, size: int, seconds: float) -> tuple[asyncpg.Pool, str | None]:
    """The pool and, through a pooler, the statement that each transaction must begin with."""
    settings = _SETTINGS | url.server_settings
    local_settings = _set_locally(settings)
    try:
        arguments = _tls_arguments(url) | {
            "host": url.hosts or None,
            "port": url.ports or None,
            "timeout": seconds,
            "server_settings": url.start_up,
            "statement_cache_size": 0,
        }
        direct = await _is_direct(arguments, local_settings) and not url.names_a_pooler
        if direct:
            arguments |= {"server_settings": url.start_up | settings, "statement_cache_size": 256}
        # With a minimum, asyncpg would wake a database that sleeps, and fill the log in an outage.
        pool = await asyncpg.create_pool(min_size=0, max_size=size, reset=_skip_reset, **arguments)
    except (*FAILURES, ValueError) as error:
        if isinstance(error, _MISCONFIGURED) or _MISCONFIGURED_WORDS.search(str(error)):
            reason = str(error).rstrip(".")
            raise UnusableDatabase(f"{url.location} cannot be used: {reason}.") from error
        raise StorageError(f"{url.location} cannot be reached: {error!r}") from error
    return pool, None if direct else local_settings


async def _is_direct(arguments: dict[str, Any], local_settings: str) -> bool:
    """A pooler gives its client a made-up process id, and not the server's."""
    connection = await asyncpg.connect(command_timeout=arguments["timeout"], **arguments)
    try:
        await connection.execute(f"BEGIN; {local_settings}")  # A bad setting fails here.
        process_id = await connection.fetchval("SELECT pg_backend_pid()")
        await connection.execute("ROLLBACK")
        return bool(process_id == connection.get_server_pid())
    finally:
        connection.terminate()


async def _skip_reset(_: asyncpg.Connection) -> None:
    """Nothing outlives a transaction here, so the pool's reset would be a wasted round trip."""


def _set_locally(settings: dict[str, str]) -> str:
    def literal(text: str) -> str:
        return "E'" + re.sub(r"['\\]", r"\g<0>\g<0>", text) + "'"

    calls = [f"set_config({literal(name)}, {literal(to)}, true)" for name, to in settings.items()]
    return f"SELECT {', '.join(calls)}"


def _tls_arguments(url: PostgresUrl) -> dict[str, Any]:
    """asyncpg's arguments, with the certificates that the server is checked against."""
    options = dict(url.driver_options)
    for name in ("sslcert", "sslcrl", "sslkey", "sslrootcert"):
        if options.get(name, "system") != "system" and not os.access(options[name], os.R_OK):
            raise ValueError(f"the file that its {name} names cannot be read")
    if "sslcert" in options and "sslrootcert" not in options and not _has_key(options):
        options["sslrootcert"] = options.pop("sslcert")  # That is Prisma's name for it.

    arguments: dict[str, Any] = {}
    root = options.get("sslrootcert") or _libpq_file("PGSSLROOTCERT", "root.crt")
    if options.get("sslmode") == "verify-full" and root in (None, "system"):
        if bundle := ssl.get_default_verify_paths().cafile:
            options["sslrootcert"] = bundle
        elif options.keys() & {"sslcert", "sslcrl", "ssl_min_protocol_version"}:
            raise ValueError("on this system, sslrootcert must name a file")
        else:
            arguments["ssl"] = True  # Windows keeps its certificates in a store.
    return arguments | {"dsn": f"postgresql://?{urlencode(options)}"}


def _has_key(options: dict[str, str]) -> bool:
    key = options.get("sslkey") or _libpq_file("PGSSLKEY", "postgresql.key")
    return bool(key) or b"PRIVATE KEY" in Path(options["sslcert"]).read_bytes()


def _libpq_file(variable: str, name: str) -> str | None:
    usual = os.path.expanduser(f"~/.postgresql/{name}")  # noqa: PTH111  # A user may have no home.
    return os.environ.get(variable) or (usual if os.access(usual, os.R_OK) else None)
