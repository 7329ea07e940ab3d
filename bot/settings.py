"""Settings, from the environment and then `.env`.

No message quotes a value: a token or password pasted in the wrong place must not reach a log.
"""

import difflib
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args
from urllib.parse import urlsplit

from blackjack.rules import PRESETS
from bot.envfile import read_env_file, read_value
from bot.language import locales
from bot.services.servers.settings import CLOCK_RANGE, Pictures, ServerSettings
from bot.storage.drivers import postgres_url

EXIT_BAD_SETTINGS = 78  # EX_CONFIG in sysexits.h

_MAX_SHARDS = 65_536
_MAX_LINK_LENGTH = 300
_SQLITE = "sqlite:///"
_QUOTES = "\"'“”‘’"
_WIPING_HOSTS = {
    "RAILWAY_PROJECT_ID": "Railway wipes it at every deploy: attach a volume",
    "RENDER": "Render wipes it at every deploy: add a disk",
    "FLY_APP_NAME": "Fly.io wipes it at every deploy: mount a volume",
    "HOLECARD_IN_CONTAINER": "it goes when the container is replaced: mount a volume",
}
"""Keyed by a variable that the host sets. Our Dockerfile sets the last."""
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
    default_rules: str = ServerSettings.default_rules
    turn_seconds: int = ServerSettings.turn_seconds
    bet_seconds: int = ServerSettings.bet_seconds
    pictures: str = ServerSettings.pictures
    heartbeat_url: str | None = field(default=None, repr=False)
    warnings: tuple[str, ...] = ()
    """What the host should know of these settings, though the bot can start with them."""
    languages: tuple[str, ...] | None = None
    """The catalogues to offer beside English. None means all."""
    privacy_url: str | None = None
    support_url: str | None = None


class BadSettings(Exception):
    """Every problem with the settings, a line each."""


class _BadValue(Exception):
    """The rest of a sentence that begins with the setting's name."""


def load_settings(
    *, need_token: bool, environ: Mapping[str, str] | None = None, env_file: Path = Path(".env")
) -> Settings:
    """Read and check every setting. An empty value stands for the default."""
    saved, problems = read_env_file(env_file)
    environ = os.environ if environ is None else environ
    given = saved | {name: read_value(environ[name]) for name in SETTING_NAMES if name in environ}
    texts = {name: text for name in SETTING_NAMES if (text := _unquote(given.get(name, "")))}
    warnings = list(_keep_misnamed_database(environ, texts))
    problems += _misspellings(saved, texts, env_file)
    if need_token and "DISCORD_TOKEN" not in texts:
        problems.append(_NO_TOKEN)

    values: dict[str, Any] = {}
    for name, parse in _PARSERS.items():
        if name in texts:
            try:
                values[name] = parse(texts[name])
            except (_BadValue, postgres_url.BadUrl) as error:
                problems.append(f"{name} {error}.")
    problems += _conflicts(texts, values)
    if problems:
        raise BadSettings("\n".join(problems))
    url = values.get("DATABASE_URL", Settings.database_url)
    warnings += database_url_warnings(url, "DATABASE_URL")
    if values.pop("ALLOW_EPHEMERAL_SQLITE", "no") == "no":
        warnings += _warn_if_not_on_a_volume(url, environ)
    fields = {name.removeprefix("DISCORD_").lower(): value for name, value in values.items()}
    return Settings(**fields, warnings=tuple(warnings))


def database_url_problem(url: str) -> str | None:
    """A sentence on what is wrong with a database URL, if anything. It never quotes the URL."""
    try:
        _database_url(url)
    except (_BadValue, postgres_url.BadUrl) as error:
        return f"The database URL {error}."
    return None


def database_url_warnings(url: str, name: str) -> list[str]:
    """What is ignored in a URL that has no problem."""
    return [] if url.startswith(_SQLITE) else list(postgres_url.read_url(url).warnings(name))


def _keep_misnamed_database(environ: Mapping[str, str], texts: dict[str, str]) -> Iterator[str]:
    """Version 1 took a comment in the environment for part of the file's name."""
    written, meant = _unquote(environ.get("DATABASE_URL", "")), texts.get("DATABASE_URL")
    file = written.removeprefix(_SQLITE)
    if meant and written != meant and written.startswith(_SQLITE) and os.path.isfile(file):  # noqa: PTH113
        texts["DATABASE_URL"] = written
        right = meant.removeprefix(_SQLITE)
        yield (
            f'The database is in a file with a comment in its name, "{file}". To fix that, stop '
            f'the bot and rename it to "{right}", and likewise its -wal and -shm files if it has '
            "them. If that name is taken by an older database, first choose which of them to keep."
        )


def _warn_if_not_on_a_volume(url: str, environ: Mapping[str, str]) -> Iterator[str]:
    fate = next((fate for name, fate in _WIPING_HOSTS.items() if environ.get(name)), None)
    if fate and url.startswith(_SQLITE):
        path = Path(url.removeprefix(_SQLITE)).resolve()
        nearest = next(place for place in (path, *path.parents) if os.access(place, os.F_OK))
        if nearest.stat().st_dev == Path(path.anchor).stat().st_dev:
            yield (
                f"Every bankroll will be lost, because {path} is not on a volume and {fate} and "
                "point DATABASE_URL at a file on it, or use PostgreSQL."
            )


def _unquote(text: str) -> str:
    """Remove quotes that python-dotenv leaves: a second pair, or two that do not match."""
    text = text.strip()
    is_quoted = len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES
    return text[1:-1].strip() if is_quoted else text


def _misspellings(saved: Mapping[str, str], texts: Mapping[str, str], path: Path) -> Iterator[str]:
    """A typo in DATABASE_URL would otherwise start everyone afresh in a new SQLite file."""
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
    if "DYNO" in texts and on_sqlite and values.get("ALLOW_EPHEMERAL_SQLITE") != "yes":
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
    elif postgres_url.SCHEME.match(url):
        postgres_url.read_url(url)
    else:
        raise _BadValue(
            "must look like sqlite:///data/holecard.db or postgresql://USER:PASSWORD@HOST/DATABASE"
        )
    return url


def _web_address(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        is_one_word = url.isprintable() and " " not in url
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_one_word:
            return url
    raise _BadValue("must be a whole web address, starting with https:// or http://")


def _link(url: str) -> str:
    if len(url) > _MAX_LINK_LENGTH:
        raise _BadValue(f"must have at most {_MAX_LINK_LENGTH} characters, to fit in /help")
    return _web_address(url)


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


def _shard_ids(text: str) -> tuple[int, ...]:
    ids: set[int] = set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", text.strip("[], "))):
        match = re.fullmatch("([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not span:
            raise _BadValue("must list shard numbers and rising ranges, as in 0,1 or 0-3,8")
        ids.update(span)
    return tuple(sorted(ids))


def _languages(text: str) -> tuple[str, ...] | None:
    """Takes a catalogue's code or a locale that it serves, such as `es-419` or `pt_br`."""
    codes = {code.lower(): code for code in (locales.SOURCE, *locales.installed())}
    names = re.findall(r"[^\s,;\[\]\"'“”‘’]+", text.lower().replace("_", "-"))
    if names == ["all"]:
        return None
    chosen = {codes.get(name) or codes.get(name.partition("-")[0], "") for name in names}
    if not chosen or "" in chosen:
        raise _BadValue(f"must be all, or a list of some of {', '.join(codes.values())}")
    return tuple(sorted(chosen - {locales.SOURCE}))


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
    "HEARTBEAT_URL": _web_address,
    "DEFAULT_RULES": _choice(*PRESETS),
    "TURN_SECONDS": _number(*CLOCK_RANGE),
    "BET_SECONDS": _number(*CLOCK_RANGE),
    "PICTURES": _choice(*get_args(Pictures)),
    "LANGUAGES": _languages,
    "PRIVACY_URL": _link,
    "SUPPORT_URL": _link,
    "ALLOW_EPHEMERAL_SQLITE": _choice("yes", "no"),
}
SETTING_NAMES = (*_PARSERS, "DYNO")
