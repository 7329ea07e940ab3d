"""What a server's admins have set, to and from the database.

A change to its keys or their meaning raises `VERSION`, and adds a step to `decode`.
"""

from collections.abc import Mapping
from typing import Any

from bot.services.servers.settings import Pace
from bot.storage.database import NewerFormat

VERSION = 3


def encode(chosen: Mapping[str, Any]) -> dict[str, Any]:
    return {**chosen, "version": VERSION}


def decode(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Fields of `ServerSettings`, from any released version."""
    chosen = dict(stored)
    version = chosen.pop("version", 1)
    if version > VERSION:
        raise NewerFormat("A server's list of settings", version, VERSION)
    if version == 1 and "rule_changes" in chosen:
        by_preset = chosen["rule_changes"].items()
        chosen["rule_changes"] = {preset: _only_chosen(keys) for preset, keys in by_preset}
    if "pace" in chosen:
        chosen["pace"] = Pace(chosen["pace"])
    if "channels" in chosen:
        chosen["channels"] = tuple(chosen["channels"])
    return chosen


def _only_chosen(keys: dict[str, Any]) -> dict[str, Any]:
    """Version 1 stored `double_after_split` as off whenever doubling or splitting was."""
    implied = keys.get("double") is False or keys.get("split_hands") == 1
    return {key: keys[key] for key in keys if not (implied and key == "double_after_split")}
