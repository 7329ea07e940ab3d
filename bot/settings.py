"""Settings, from the environment and then `.env`.

No message quotes a value: a token or password pasted in the wrong place must not reach a log.
"""

import difflib
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from blackjack.rules import PRESETS
from bot.envfile import read_env_file

EXIT_BAD_SETTINGS = 78  # EX_CONFIG in sysexits.h

_MAX_SHARDS = 65_536
_SQLITE = "sqlite:///"
_QUOTES = "\"'“”‘’"
_NO_TOKEN = (
    "DISCORD_TOKEN is not set: get a token at https://discord.com/developers/applications "
    "(your application, Bot, Reset Token) and put DISCORD_TOKEN=your-token in a file named .env "
    "or in the environment."
)


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///data/holecard.db", repr=False)
    dev_guild_id: int | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    log_level: str = "INFO"
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    default_rules: str = "classic"
    turn_seconds: int = 45
    bet_seconds: int = 20
    pictures: str = "always"


class BadSettings(Exception):
    """Every problem with the settings, a line each."""


class _BadValue(Exception):
    """The rest of a sentence that begins with the setting's name."""


def load_settings(
    *, need_token: bool, environ: Mapping[str, str] | None = None, env_file: Path = Path(".env")
) -> Settings:
    """Read and check every setting. An empty value stands for the default."""
    saved, problems = read_env_file(env_file)
    given = {**saved, **(os.environ if environ is None else environ)}
    texts = {name: text for name in SETTING_NAMES if (text := _unwrap(given.get(name, "")))}
    problems += _misspellings(saved, texts, env_file)
    if need_token and "DISCORD_TOKEN" not in texts:
        problems.append(_NO_TOKEN)

    values: dict[str, Any] = {}
    for name, parse in _PARSERS.items():
        if name in texts:
            try:
                values[name] = parse(texts[name])
            except _BadValue as error:
                problems.append(f"{name} {error}.")
    problems += _conflicts(texts, values)
    if problems:
        raise BadSettings("\n".join(problems))
    return Settings(**{_FIELDS[name]: values[name] for name in _FIELDS if name in values})


def database_url_problem(url: str) -> str | None:
    """A sentence on what is wrong with a database URL, if anything. It never quotes the URL."""
    try:
        _database_url(url)
    except _BadValue as error:
        return f"The database URL {error}."
    return None


def _unwrap(text: str) -> str:
    """Docker's --env-file and hosts' dashboards pass on the quotes and spaces around a value."""
    text = text.strip()
    if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return text[1:-1].strip()
    return text


def _misspellings(saved: Mapping[str, str], texts: Mapping[str, str], path: Path) -> Iterator[str]:
    """A slip in DATABASE_URL would otherwise start everyone afresh in a new SQLite file."""
    unset = [name for name in _PARSERS if name not in texts]
    for name in saved:
        if name not in SETTING_NAMES:
            for meant in difflib.get_close_matches(name, unset, n=1, cutoff=0.85):
                yield f"{name} in {path} is not a setting: write {meant}, or remove the line."


def _conflicts(texts: Mapping[str, str], values: Mapping[str, Any]) -> Iterator[str]:
    if "SHARD_IDS" in texts and "SHARD_COUNT" not in texts:
        yield "SHARD_IDS needs SHARD_COUNT: set it to the number of shards in all processes."
    count = values.get("SHARD_COUNT")
    if count and max(values.get("SHARD_IDS", [0])) >= count:
        yield f"SHARD_IDS must be from 0 to {count - 1}, one less than SHARD_COUNT."
    on_sqlite = texts.get("DATABASE_URL", _SQLITE).startswith(_SQLITE)
    if "DYNO" in texts and on_sqlite and not values.get("ALLOW_EPHEMERAL_SQLITE"):
        yield (
            "DATABASE_URL must name a PostgreSQL database on Heroku, which wipes a dyno's files, "
            "and so every bankroll in SQLite, at least once a day: add Heroku Postgres, "
            "or set ALLOW_EPHEMERAL_SQLITE=yes to accept the loss."
        )


def _token(text: str) -> str:
    token = re.sub(r"^bot\s+", "", text, flags=re.IGNORECASE)
    if not (token.isascii() and token.isprintable()):
        raise _BadValue("has a character that no token has: copy the token again, on one line")
    return token


def _database_url(url: str) -> str:
    if not url.isprintable():
        raise _BadValue("has a line break or an invisible character: type it again, on one line")
    if url.startswith(_SQLITE):
        path = url.removeprefix(_SQLITE)
        if not path or path.endswith(("/", "\\")) or path.startswith((":memory:", "~")):
            raise _BadValue(
                "must name a file, as in sqlite:///relative/path.db or sqlite:////absolute/path.db"
            )
    elif not url.startswith(("postgres://", "postgresql://")):
        raise _BadValue(
            "must look like sqlite:///data/holecard.db or postgresql://USER:PASSWORD@HOST/DATABASE"
        )
    elif not _is_well_formed(url):
        raise _BadValue(
            "must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE; "
            "in a password, write @ as %40, / as %2F, ? as %3F, # as %23, [ as %5B and ] as %5D"
        )
    return url


def _is_well_formed(url: str) -> bool:
    """Otherwise the driver takes part of a password for the host, and prints it in its error."""
    try:
        parts = urlsplit(url)
        options = parse_qs(parts.query, strict_parsing=True)
        hosts = parts.netloc.rpartition("@")[2].split(",")
        ports = [urlsplit(f"//{host}").port for host in hosts]
    except ValueError:
        return False
    stray_at = parts.netloc.count("@") > 1 or "@" in parts.path + "".join(options)
    return not (stray_at or "#" in url or 0 in ports)


def _number(low: int, high: int, wanted: str = "") -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,20}", text) and low <= int(text) <= high):
            raise _BadValue(f"must be {wanted or f'a whole number from {low} to {high}'}")
        return int(text)

    return parse


def _choice(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        for choice in choices:
            if choice.lower() == text.lower():
                return choice
        raise _BadValue(f"must be {', '.join(choices[:-1])} or {choices[-1]}")

    return parse


def _yes_or_no(text: str) -> bool:
    return _choice("yes", "no")(text) == "yes"


def _shard_ids(text: str) -> tuple[int, ...]:
    ids: set[int] = set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", text.strip("[], "))):
        match = re.fullmatch("([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not span:
            raise _BadValue("must list shard numbers and rising ranges, as in 0,1 or 0-3,8")
        ids.update(span)
    return tuple(sorted(ids))


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", text):
        raise _BadValue("must be an address with no port, such as 127.0.0.1 or 0.0.0.0")
    return text


_PARSERS: dict[str, Callable[[str], object]] = {
    "DISCORD_TOKEN": _token,
    "DATABASE_URL": _database_url,
    "DEV_GUILD_ID": _number(1, 2**63 - 1, "a server's id (right-click it, Copy Server ID)"),
    "SHARD_COUNT": _number(1, _MAX_SHARDS),
    "SHARD_IDS": _shard_ids,
    "LOG_LEVEL": _choice("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"),
    "METRICS_PORT": _number(1, 65_535),
    "METRICS_HOST": _host,
    "DEFAULT_RULES": _choice(*PRESETS),
    "TURN_SECONDS": _number(1, 300),
    "BET_SECONDS": _number(1, 300),
    "PICTURES": _choice("always", "showdown", "off"),
    "ALLOW_EPHEMERAL_SQLITE": _yes_or_no,
}
_FIELDS = {
    name: name.removeprefix("DISCORD_").lower()
    for name in _PARSERS
    if name != "ALLOW_EPHEMERAL_SQLITE"
}
SETTING_NAMES = (*_PARSERS, "DYNO")
