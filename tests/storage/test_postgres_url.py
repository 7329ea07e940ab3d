"""URLs as libpq, Prisma, SQLAlchemy and the providers write them."""

from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.storage.drivers.postgres_url import BadUrl, read_url

BASE = "postgresql://ann:hunter2@db.example/cards"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1)


@pytest.mark.parametrize(
    ("url", "hosts", "ports"),
    [
        ("postgres://", [], []),
        ("postgresql+asyncpg://u@h:6543/d", ["h"], [6543]),
        ("postgresql://[::1]:5433,two/d", ["::1", "two"], [5433, 5432]),
        ("postgresql://%2Frun%2Fpostgresql/d", ["/run/postgresql"], []),
        ("postgresql://u@localhost:5433/d?host=/cloudsql/a", ["/cloudsql/a"], [5433]),
        ("postgresql://u@/d?host=/cloudsql/app:region:db", ["/cloudsql/app:region:db"], []),
        ("postgresql+psycopg2://u@/d?host=one:1&host=two:2", ["one", "two"], [1, 2]),
        ("postgresql:///d?host=one,::1&port=5433", ["one", "::1"], [5433]),
        ("postgresql://name/d?hostaddr=192.0.2.1", ["192.0.2.1"], []),
        ("postgresql://h:5432/d?user=ann@corp", ["h"], [5432]),
    ],
)
def test_addresses(url, hosts, ports):
    read = read_url(url)
    assert (read.hosts, read.ports) == (hosts, ports)


@pytest.mark.parametrize(
    ("query", "mode"),
    [
        ("sslmode=require", "require"),
        ("ssl=true", "require"),
        ("ssl=false", "disable"),
        ("ssl=verify-full", "verify-full"),
        ("ssl=true&sslmode=verify-ca", "verify-ca"),
        ("ssl=true&sslmode=prefer", "require"),
        ("ssl=false&sslmode=require", "require"),
        ("requiressl=1", "require"),
        ("sslmode=no-verify", "require"),
        ("sslmode=require&sslaccept=strict", "verify-full"),
        ("sslmode=require&sslaccept=accept_invalid_certs", "require"),
        ("sslrootcert=system", "verify-full"),
    ],
)
def test_every_way_of_asking_for_tls_is_honoured(query, mode):
    read = read_url(f"{BASE}?{query}")
    assert read.driver_options["sslmode"] == mode
    assert list(read.warnings("URL")) == []


@pytest.mark.parametrize(
    "option",
    [
        "channel_binding=require",
        "gssencmode=require",
        "require_auth=scram-sha-256",
        "requirepeer=postgres",
        "sslcertmode=require",
        "sslcrldir=/etc/crl",
        "sslidentity=client.p12",
        "sslmdoe=verify-full",
    ],
)
def test_security_that_cannot_be_enforced_gets_a_warning_of_its_own(option):
    security, rest = read_url(f"{BASE}?keepalives=1&{option}&gssdelegation=0").warnings("URL")
    assert "security" in security
    assert option.partition("=")[0] in security
    assert rest == "URL has options that Holecard ignores: gssdelegation, keepalives."


@pytest.mark.parametrize(
    ("query", "server_settings", "routing"),
    [
        ("schema=My%22Cards", {"search_path": '"My""Cards"'}, None),
        ("search_path=a,b", {"search_path": "a,b"}, None),
        ("options=-c%20search_path%3Da", {"search_path": "a"}, None),
        ("options=-c+jit%3Doff+--work-mem=8MB", {"jit": "off", "work_mem": "8MB"}, None),
        ("options=-csearch_path=a,%5C%20b", {"search_path": "a, b"}, None),
        ("options=endpoint%3Dep-1%20-cjit=off", {"jit": "off"}, "endpoint=ep-1"),
    ],
)
def test_settings_for_the_server(query, server_settings, routing):
    read = read_url(f"{BASE}?{query}")
    assert (read.server_settings, read.start_up.get("options")) == (server_settings, routing)


@pytest.mark.parametrize("password", ["a#b", "a?b=c", "a/b+c=", "a[b]", "100%", "a:b", "#1"])
def test_a_password_that_other_drivers_take_unescaped(password):
    read = read_url(f"postgresql://ann:{password}@db.example:5432/cards")
    assert read.driver_options["password"] == password
    assert read.location == "postgresql://db.example:5432/cards"


@seeded
@given(user=texts, password=texts, database=texts, port=st.integers(1, 65_535), late=st.booleans())
def test_whatever_is_escaped_is_read_back(user, password, database, port, late):
    parts = {"user": user, "password": password, "dbname": database}
    user, password, database = (quote(part, safe="") for part in parts.values())
    read = read_url(
        f"postgres://h:{port}?user={user}&password={password}&dbname={database}"
        if late
        else f"postgres://{user}:{password}@h:{port}/{database}"
    )
    assert (read.driver_options, read.hosts, read.ports) == (parts, ["h"], [port])


pieces = st.lists(st.sampled_from([*"@/?#[]:%&=,+ 1", "%40", "a", "ssl=", "5432"]), max_size=5)


@seeded
@given(before=pieces.map("".join), after=pieces.map("".join), query=st.sampled_from(["", "?a=b"]))
def test_an_unescaped_password_is_read_whole_or_refused_and_never_shown(before, after, query):
    try:
        read = read_url(f"postgres://ann:{before}hunter{after}@db.example/cards{query}")
    except BadUrl as refusal:
        shown = str(refusal)
    else:
        assert read.location == "postgres://db.example/cards"
        shown = f"{read!r} {list(read.warnings('URL'))}"
    assert "hunter" not in shown


OPTIONS = [
    "host",
    "port",
    "hostaddr",
    "options",
    "ssl",
    "sslmode",
    "schema",
    "connect_timeout",
    "x",
]


@seeded
@given(
    authority=pieces.map("".join),
    options=st.lists(st.tuples(st.sampled_from(OPTIONS), pieces.map("".join) | texts), max_size=4),
)
def test_any_text_gives_addresses_or_a_refusal(authority, options):
    query = "&".join(f"{name}={value}" for name, value in options)
    try:
        read = read_url(f"postgresql://{authority}?{query}")
    except BadUrl as refusal:
        assert str(refusal).startswith("must ")  # noqa: PT017
    else:
        assert all(read.hosts)
        assert len(read.ports) in (0, 1, len(read.hosts))
