"""The one reader of a table's stored JSON. It returns every released version as the latest."""

import json
from collections import Counter
from typing import TYPE_CHECKING, Any

from blackjack import Move
from bot.storage.database import NewerFormat

if TYPE_CHECKING:
    from bot.storage.tables import TableRow

VERSION = 2


def read(row: "TableRow") -> dict[str, Any]:
    state: dict[str, Any] = json.loads(row.state)
    version = state.get("version", 1)
    if version > VERSION:
        raise NewerFormat(f"Table {row.id}", version, VERSION)
    return _from_version_1(state) if version == 1 else state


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


def stakes_cents(row: "TableRow") -> Counter[int]:
    """What each account has on a stored table, worked out without the game."""
    state = read(row)
    half_bets = {Move.DOUBLE: 2, Move.SPLIT: 2, Move.INSURE: 1}
    stakes: Counter[int] = Counter()
    for seat in state["seats"]:
        moves = [one["move"] for one in state.get("moves", ()) if one["seat"] == seat["number"]]
        raised = sum(half_bets.get(move, 0) for move in moves)
        stakes[seat["account"]] = seat.get("bet_cents", 0) * (2 + raised) // 2
    return stakes
