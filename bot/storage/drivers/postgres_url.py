"""Reads a PostgreSQL URL as libpq, Prisma and SQLAlchemy write them.

asyncpg sends whatever option it does not know to the server, which refuses it. So each option is
sorted here: for asyncpg, for the server, for our own driver, or ignored with a warning.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

SCHEME = re.compile(r"postgres(?:ql)?(?:\+\w+)?://")

_URL = re.compile(
    # A password may hold / ? and #, unless the part before one could be a port.
    r"(?:(?P<user>[^:/?@\[]*)(?::(?P<password>(?!\d+(?:,[^/?@]*)?[/?#]|\[)[^@]*))?@)?"
    r"(?P<hosts>[^/?#@]*)(?:/(?P<dbname>[^?#@]*))?(?:\?(?P<query>[^#]*))?"
)
_HOST = re.compile(
    r"(?P<socket>/.*?)(?::(?P<socket_port>[0-9]+))?"
    r"|(?P<bare_ipv6>[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)"
    r"|(?:\[(?P<ipv6>[0-9a-fA-F:.]+(?:%\w+)?)\]|(?P<name>[^:\[\]]*))(?::(?P<port>.*))?"
)
_NAME = re.compile(r"[a-z_][\w.-]*", re.ASCII)
_SWITCH = re.compile(r"(?:-c|--)(?P<name>[\w.-]+)=(?P<value>.*)", re.ASCII)
_MALFORMED = (
    "must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE; "
    "in a password, write @ as %40, / as %2F, ? as %3F, # as %23, [ as %5B and ] as %5D"
)

_SYNONYMS = {
    "currentschema": "schema",
    "database": "dbname",
    "prepared_statement_cache_size": "statement_cache_size",
    "timeout": "connect_timeout",
    "unix_sock": "host",
}
_FOR_ASYNCPG = {
    *("dbname", "gsslib", "krbsrvname", "passfile", "password", "service", "user"),
    *("sslcert", "sslcrl", "sslkey", "sslmode", "sslnegotiation", "sslpassword", "sslrootcert"),
    *("ssl_max_protocol_version", "ssl_min_protocol_version", "target_session_attrs"),
}
_FOR_THE_SERVER = {"jit", "role", "search_path", "statement_timeout", "timezone", "work_mem"}
_MAY_HOLD_AN_AT = {*_FOR_ASYNCPG, "application_name", "host", "role"}
_ABOUT_SECURITY = re.compile("ssl|tls|gss|auth|cert|scram|crypt|secur|channel_binding|require")
_YES = ("true", "1", "yes", "on")
_NO = ("false", "0", "no", "off")
_NO_DEMAND = ("disable", "allow", "prefer", *_NO)


class BadUrl(Exception):
    """The rest of a sentence that begins with the URL's name. It never quotes the URL."""


@dataclass(frozen=True, slots=True)
class PostgresUrl:
    location: str
    """Fit for a log."""
    hosts: list[str]
    ports: list[int]
    """One for each host, or one for all, or none."""
    driver_options: dict[str, str] = field(repr=False)
    """Under libpq's names, which asyncpg reads."""
    start_up: dict[str, str]
    """Sent on connecting: the application's name, and what a provider's proxy routes by."""
    server_settings: dict[str, str]
    schema: str | None
    connect_seconds: int | None
    max_connections: int | None
    names_a_pooler: bool
    ignored: list[str]
    unenforced: list[str]
    """Ignored, though they ask for security."""

    def warnings(self, name: str) -> Iterator[str]:
        if self.unenforced:
            yield (
                f"{name} asks for security that Holecard's driver cannot enforce, and it connects "
                f"without: {', '.join(self.unenforced)}. To be sure of the server, use "
                "sslmode=verify-full instead."
            )
        if self.ignored:
            yield f"{name} has options that Holecard ignores: {', '.join(self.ignored)}."


def read_url(url: str) -> PostgresUrl:
    scheme = SCHEME.match(url)
    parts = _URL.fullmatch(url, scheme.end()) if scheme else None
    if not (scheme and parts) or "%00" in url:
        raise BadUrl(_MALFORMED)
    named = {name: unquote(parts[name]) for name in ("user", "password", "dbname") if parts[name]}
    options = named | _options(parts["query"] or "")  # As in libpq, an option wins.
    hosts, ports = _addresses(parts["hosts"], options)
    _set_sslmode(options)
    settings, routing = _switches(options.pop("options", ""))
    if schema := options.pop("schema", None):
        settings["search_path"] = '"' + schema.replace('"', '""') + '"'
    fallback_name = options.pop("fallback_application_name", "holecard")
    start_up = {"application_name": options.pop("application_name", fallback_name)}
    uncached = options.pop("statement_cache_size", None) == "0"
    others = options.keys() - _FOR_ASYNCPG - _FOR_THE_SERVER
    others -= {"pgbouncer", "connect_timeout", "connection_limit"}
    unenforced = {
        name
        for name in others
        if _ABOUT_SECURITY.search(name) and options[name].lower() not in _NO_DEMAND
    }
    return PostgresUrl(
        location=_location(scheme[0], hosts, ports, options.get("dbname")),
        hosts=hosts,
        ports=ports,
        driver_options={name: options[name] for name in options if name in _FOR_ASYNCPG},
        start_up=start_up | ({"options": routing} if routing else {}),
        server_settings=settings | {one: options[one] for one in options if one in _FOR_THE_SERVER},
        schema=schema,
        connect_seconds=_positive(options, "connect_timeout"),
        max_connections=_positive(options, "connection_limit"),
        names_a_pooler=uncached or options.get("pgbouncer", "").lower() in _YES,
        ignored=sorted(others - unenforced),
        unenforced=sorted(unenforced),
    )


def _options(query: str) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in filter(None, query.split("&")):
        written, has_value, value = pair.partition("=")
        name = _SYNONYMS.get(unquote(written).lower(), unquote(written).lower())
        # Otherwise this may be the end of a password, and what came before it is no host.
        if not (has_value and _NAME.fullmatch(name)) or (
            "@" in value and name not in _MAY_HOLD_AN_AT
        ):
            raise BadUrl(_MALFORMED)
        if value:
            value = unquote(value.replace("+", " ") if name == "options" else value)
            more_hosts = name == "host" and name in options  # SQLAlchemy repeats the option.
            options[name] = f"{options[name]},{value}" if more_hosts else value
    return options


def _addresses(authority: str, options: dict[str, str]) -> tuple[list[str], list[int]]:
    hosts, ports = _split_hosts([unquote(one) for one in authority.split(",")])
    if "host" in options:
        hosts, own_ports = _split_hosts(options.pop("host").split(","))
        ports = own_ports if any(own_ports) else ports
    if "hostaddr" in options and not (any(hosts) and "verify" in options.get("sslmode", "")):
        hosts = options.pop("hostaddr").split(",")  # A certificate is checked against the name.
    if "port" in options:
        ports = options.pop("port").split(",")
    numbers = [_port(port) for port in ports] if any(ports) else []
    if len(numbers) > 1 and len(numbers) != len(hosts):
        raise BadUrl("must give one port for all its hosts, or one for each")
    return [host or "localhost" for host in hosts] if any(hosts) else [], numbers


def _split_hosts(addresses: list[str]) -> tuple[list[str], list[str]]:
    hosts, ports = [], []
    for address in addresses:
        if not (match := _HOST.fullmatch(address)):
            raise BadUrl(_MALFORMED)
        hosts.append(match["socket"] or match["bare_ipv6"] or match["ipv6"] or match["name"])
        ports.append(match["port"] or match["socket_port"] or "")
    return hosts, ports


def _port(text: str) -> int:
    if not re.fullmatch("[0-9]{0,5}", text) or not 0 < (port := int(text or 5432)) < 2**16:
        raise BadUrl(_MALFORMED)
    return port


def _set_sslmode(options: dict[str, str]) -> None:
    """Turn the other ways of asking for TLS into `sslmode`."""
    for name in ("ssl", "requiressl"):
        if mode := options.pop(name, "").lower():
            mode = "require" if mode in _YES else "disable" if mode in _NO else mode
            if "sslmode" not in options or (options["sslmode"] in _NO_DEMAND and mode != "disable"):
                options["sslmode"] = mode
    if options.get("sslmode") == "no-verify":
        options["sslmode"] = "require"
    if options.get("sslaccept") == "strict" or options.get("sslrootcert") == "system":
        options["sslmode"] = "verify-full"
    if options.get("sslaccept") in ("strict", "accept_invalid_certs"):
        del options["sslaccept"]


def _switches(text: str) -> tuple[dict[str, str], str]:
    """The `-c name=value` settings in `options`, and its other words."""
    settings, others = {}, []
    for word in re.findall(r"(?:-c\s+)?(?:\\.|\S)+", text):
        switch = _SWITCH.fullmatch(re.sub(r"\\(.)", r"\1", re.sub(r"^-c\s+", "-c", word)))
        if switch:
            settings[switch["name"].replace("-", "_").lower()] = switch["value"]
        else:
            others.append(word)
    return settings, " ".join(others)


def _positive(options: dict[str, str], name: str) -> int | None:
    """Zero asks for no limit, and gets the driver's own."""
    if not re.fullmatch("-?[0-9]{1,9}", text := options.get(name, "0").strip()):
        raise BadUrl(f"must give {name} as a whole number")
    return int(text) if int(text) > 0 else None


def _location(scheme: str, hosts: list[str], ports: list[int], database: str | None) -> str:
    names = [f"[{host}]" if ":" in host else host.replace("/", "%2F") for host in hosts]
    each_port = ports * len(hosts) if len(ports) == 1 else ports
    addresses = [f"{name}:{port}" for name, port in zip(names, each_port, strict=False)] or names
    return f"{scheme}{','.join(addresses)}/{database or ''}"
