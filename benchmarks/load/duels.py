"""What waiting duels cost in memory."""

import asyncio

from benchmarks.load.cost import ILLUSTRATED_TABLES
from benchmarks.load.players import BrokenRun
from benchmarks.load.rig import running_bot
from benchmarks.report import Figure

MOST_MB = 10
DUELS_TO_FILL_CACHES = 1000
DUELS_PER_SERVER = 50
PLAYED_EVERY = 5


async def waiting(setup):
    """Against the same process once it is warm. In one of five, the challenger has played."""
    count, warm = setup.scaled(10_000), setup.scaled(DUELS_TO_FILL_CACHES)
    async with running_bot(setup, 1, PICTURES="off") as rig:
        guilds = [rig.standin.guild() for _ in range(1 + (warm + count) // DUELS_PER_SERVER)]
        channels = [guilds[number // DUELS_PER_SERVER].channel() for number in range(warm + count)]
        await _leave_waiting(channels[:warm])
        await rig.catch_up()
        before_mb = rig.process.rss_bytes / 1e6
        await _leave_waiting(channels[warm:])
        await rig.catch_up()
        added_mb = rig.process.rss_bytes / 1e6 - before_mb
        found = await rig.count("SELECT COUNT(*) FROM duels WHERE accepted_at > 0 AND due_at > 0")
        if found != warm + count:
            raise BrokenRun(f"only {found} of {warm + count} duels are waiting")
    name, measured = (
        f"Memory added by {count:,} waiting duels",
        f"{added_mb:.1f} MB, to {before_mb:.0f}",
    )
    return [Figure(name, measured, f"at most {MOST_MB} MB", added_mb <= MOST_MB)]


async def _leave_waiting(channels):
    remaining = enumerate(channels)

    async def arrange():
        for number, channel in remaining:
            ann, bo = channel.player("Ann"), channel.player("Bo")
            card = await ann.slash("challenge", player=bo.user, rounds=1).reply()
            card = await bo.press("Accept", card).reply()
            if number % PLAYED_EVERY == 0:
                table = await ann.press("Play", card).reply()
                for label in ("Bet 100", "No insurance", "Stand"):
                    if table.button(label):
                        table = await ann.press(label, table).reply()

    await asyncio.gather(*(arrange() for _ in range(ILLUSTRATED_TABLES)))
