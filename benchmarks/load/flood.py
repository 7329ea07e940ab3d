"""One very large server sends the costliest commands as fast as it can, while others play."""

import asyncio
import re
import time
from functools import partial
from itertools import cycle, product
from pathlib import Path

from discord import Permissions

from benchmarks import crowd
from benchmarks.load.crowd import deadline_figure, waits
from benchmarks.load.players import Tally, flat_out, paced
from benchmarks.load.rig import running_bot
from benchmarks.report import Figure
from tests.support.standin.people import Player
from tests.support.standin.world import Guild, User

A_SECOND = 300
SECONDS = 30
MEMBERS = 50_000
FLOODERS = 100
"""Enough that the server's limits hold them back, and not their own."""
OTHER_TABLES = 10
MOST_MB = 200


async def flood(setup):
    members, seconds = setup.scaled(MEMBERS, least=1000), setup.scaled(SECONDS, least=5)
    fill = partial(crowd.fill, players=members, rounds=members)
    async with running_bot(setup, OTHER_TABLES, overloaded=True, fill=fill) as rig:
        await flat_out(rig.players, Tally(), rounds=30)  # To warm up.
        admins, tally = _admins(rig.standin), Tally()
        sent, _ = await asyncio.gather(
            _send(admins, seconds), paced(rig.players, tally, every_seconds=1, turns=seconds)
        )
        await rig.catch_up()
        peak_mb = _peak_mb(rig.process)
    name = f"Other servers, while one of {members:,} players sends {A_SECOND} commands a second"
    late = sum(one.missed for one in sent)
    refused = sum("Try again" in str(one.answer.data) for one in sent if one.answer)
    return [
        deadline_figure(name, tally),
        Figure("  wait for the table", waits(tally)),
        Figure("  the flood's own commands", f"{len(sent):,}: {refused:,} refused, {late} late"),
        Figure("  memory, at most", f"{peak_mb:.0f} MB", f"under {MOST_MB} MB", peak_mb < MOST_MB),
    ]


def _peak_mb(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def _admins(standin):
    """The crowded server's first players, of whom the very first is last on every board."""
    guild = Guild(standin, crowd.GUILD_ID)
    standin.gateway.announce(guild.id, "GUILD_CREATE", guild.payload())
    channel = guild.channel()
    users = (User(crowd.user_id(n), "Admin", Permissions.all()) for n in range(1, FLOODERS + 1))
    return [Player(standin, user, channel) for user in users]


def _commands():
    """Each change of rules needs a new chart."""
    keys = "decks", "split_hands", "hits_soft_17", "surrender"
    for values in cycle(product(range(1, 9), (2, 3, 4), (True, False), (True, False))):
        yield "odds", {"rules": "casino"}
        yield "stats", {}
        yield "leaderboard", {}
        yield "history", {}
        yield "practice", {}
        yield "bank export", {}
        yield "settings rules", {"preset": "casino", **dict(zip(keys, values, strict=True))}


async def _send(admins, seconds):
    """By the clock, so that a slow bot is offered no less."""
    sent, start = [], time.monotonic()
    turns = zip(range(A_SECOND * seconds), cycle(admins), _commands(), strict=False)
    for number, admin, (command, options) in turns:
        await asyncio.sleep(start + number / A_SECOND - time.monotonic())
        sent.append(admin.slash(command, **options))
    return await asyncio.gather(*sent)
