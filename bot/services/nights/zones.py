"""Time zones as people name them: by IANA name, or by its city."""

import difflib
import unicodedata
from functools import cache
from importlib.resources import files

from bot.services import refusals

MOST_SUGGESTED = 25
_LIKENESS = 0.75
# They are refused, since they are ambiguous or ignore summer time, but usually mean these.
_ABBREVIATIONS = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Sao_Paulo": "brt",
    "Europe/London": "gmt bst uk",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}


def zone_named(text: str) -> str:
    """The IANA name that `text` plainly means."""
    if zone := _by_spelling().get(_plain(text)):
        return zone
    raise refusals.UnknownZone(zones_like(text)[:3])


def zones_like(text: str) -> list[str]:
    """The best first: an abbreviation's, cities that begin so, names that hold it, near misses."""
    typed = _plain(text)
    if not typed:
        return [*_ABBREVIATIONS, "UTC"]
    spellings = _by_spelling()
    found = [zone for zone, short in _ABBREVIATIONS.items() if typed in short.split()]
    if not found:
        found += [zone for one, zone in spellings.items() if one.startswith(typed)]
        found += [zone for one, zone in spellings.items() if typed in one]
    if not found and not any(map(str.isdigit, typed)):  # `UTC+2` is not a misspelt `UTC`.
        # Names in one region are all alike, so the city decides.
        near = difflib.get_close_matches(_city(typed), spellings, cutoff=_LIKENESS)
        found = [spellings[one] for one in near]
    return list(dict.fromkeys(found))[:MOST_SUGGESTED]


@cache
def _by_spelling() -> dict[str, str]:
    """Cities, then full names. `Etc/GMT+2` and its like are left out: their sign is reversed."""
    data = files("tzdata")
    lines = (data / "zoneinfo" / "zone.tab").read_text(encoding="utf-8").splitlines()
    current = [line.split("\t")[2] for line in lines if not line.startswith("#")]
    every = (data / "zones").read_text(encoding="utf-8").split()
    names = [name for name in every if "/" in name and not name.startswith("Etc/")]
    cities = {_city(_plain(name)): name for name in sorted(current, key=_city)}
    return cities | {_plain(name): name for name in sorted([*names, "UTC"])}


def _city(name: str) -> str:
    return name.rpartition("/")[2]


def _plain(text: str) -> str:
    """`sao paulo`, for `São_Paulo`."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("_", " "))
    return " ".join("".join(one for one in letters if not unicodedata.combining(one)).split())
