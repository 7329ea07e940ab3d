"""What each player has changed of the casino rules, for their own practice."""

import json
from collections.abc import Mapping

from blackjack.rules import RuleValue
from bot.storage.database import NewerFormat, Transaction

VERSION = 1


async def read(transaction: Transaction, user_id: int) -> dict[str, RuleValue]:
    rows = await transaction.run("SELECT chosen FROM own_rules WHERE user_id = $1", user_id)
    return _decode(rows[0][0]) if rows else {}


async def lock(transaction: Transaction, user_id: int) -> dict[str, RuleValue]:
    ((chosen,),) = await transaction.run(
        "INSERT INTO own_rules VALUES ($1, $2)"
        " ON CONFLICT (user_id) DO UPDATE SET user_id = own_rules.user_id RETURNING chosen",
        user_id,
        _encode({}),
    )
    return _decode(chosen)


async def write(transaction: Transaction, user_id: int, chosen: Mapping[str, RuleValue]) -> None:
    """After `lock`. A player who has changed nothing is not stored."""
    if not chosen:
        await erase(transaction, user_id)
        return
    sql = "UPDATE own_rules SET chosen = $2 WHERE user_id = $1"
    await transaction.run(sql, user_id, _encode(chosen))


async def erase(transaction: Transaction, user_id: int) -> None:
    await transaction.run("DELETE FROM own_rules WHERE user_id = $1", user_id)


def _encode(chosen: Mapping[str, RuleValue]) -> str:
    return json.dumps({"version": VERSION, **chosen}, separators=(",", ":"))


def _decode(text: str) -> dict[str, RuleValue]:
    chosen = dict(json.loads(text))
    if (version := chosen.pop("version")) > VERSION:
        raise NewerFormat("A player's own rules", version, VERSION)
    return chosen
