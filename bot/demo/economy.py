"""What the demo needs for trying an admin's tools: a newcomer, and a file to import."""

from collections.abc import Sequence
from datetime import timedelta

import simcord

_STRANGERS = 175928847299117063, 175928847299117064


def make_regulars(env: simcord.Env, members: Sequence[simcord.MemberActor]) -> None:
    """SimCord's members have all only just joined."""
    for member in members:
        stored = env.backend.get_guild(member.guild.id).members[member.id]
        stored.joined_at = (env.now() - timedelta(days=400)).isoformat()


def other_bots_file(members: Sequence[simcord.MemberActor]) -> tuple[str, bytes]:
    """It has two columns of amounts, so that the import asks which."""
    user_ids = *(member.id for member in members), *_STRANGERS
    rows = (f"'{one},{place * 1250},{place * 40}" for place, one in enumerate(user_ids, start=1))
    return "old-bot.csv", "\n".join(["user_id,cash,bank", *rows, ""]).encode()
