"""A table's row, and the one reader of its JSON, which returns any version as the latest."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from blackjack import Move
from bot.storage.database import NewerFormat

VERSION = 3


@dataclass(frozen=True, slots=True)
class TableRow:
    channel_id: int
    guild_id: int
    version: int
    revision: int
    is_open: int
    round_id: int
    last_round_id: int | None
    state: str
    own_id: int | None = None
    """None for a channel's shared table."""
    is_private: int = 0
    due_at: int | None = None
    """When a hand that waits without a clock is timed out."""

    @property
    def id(self) -> int:
        return self.channel_id if self.own_id is None else self.own_id


def read(row: TableRow) -> dict[str, Any]:
    state: dict[str, Any] = json.loads(row.state)
    version = state.get("version", 1)
    if version > VERSION:
        raise NewerFormat(f"Table {row.id}", version, VERSION)
    for upgrade in (_from_version_1, _from_version_2)[version - 1 :]:
        state = upgrade(state)
    return state


def _from_version_1(state: dict[str, Any]) -> dict[str, Any]:
    """Its moves name no revision, and so count as shown."""
    picked = {"default_rules": state.get("preset"), "pace": state.get("pace")}
    return state | {
        "seating": "anyone",
        "picks": {default: (value, 0) for default, value in picked.items() if value},
        "visits": [
            (seat["account"], seat["bet_cents"]) for seat in state["seats"] if "bet_cents" in seat
        ],
        "secret_revision": state.get("showdown_revision") or 1,
    }


def _from_version_2(state: dict[str, Any]) -> dict[str, Any]:
    owners = "heat" if "series" in state else "personal"
    kinds = {"anyone": "shared", "owner": owners, "invited": "final"}
    return state | {"kind": kinds[state["seating"]]}


def stakes_cents(row: TableRow) -> Counter[int]:
    """What each account has on a stored table, worked out without the game."""
    state = read(row)
    half_bets = {Move.DOUBLE: 2, Move.SPLIT: 2, Move.INSURE: 1}
    stakes: Counter[int] = Counter()
    for seat in state["seats"]:
        moves = [one["move"] for one in state.get("moves", ()) if one["seat"] == seat["number"]]
        raised = sum(half_bets.get(move, 0) for move in moves)
        stakes[seat["account"]] = seat.get("bet_cents", 0) * (2 + raised) // 2
    return stakes
