"""`holecard prune` on a million old rounds with gifts among them, while the same players play."""

import asyncio
import time

from benchmarks.load.players import BrokenRun, Tally, paced
from benchmarks.load.rig import running_bot
from benchmarks.report import Figure

ROUNDS = 1_000_000
PLAYERS = 50
EVERY_SECONDS = 2
BATCHES = 10
GIFTS_IN_A_ROW = 100
RECORD_BYTES = 600
LONG_AGO = 1_000_000_000

_NUMBERS = (
    "WITH RECURSIVE numbers(n) AS"
    " (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {})"
)
_ENTRIES = (
    "INSERT INTO entries (account_id, kind, balance_cents, held_cents, house_cents,"
    " worth_after_cents, other_account_id, made_at)"
)


async def during_play(setup):
    batch = setup.scaled(ROUNDS // BATCHES)
    async with running_bot(setup, PLAYERS, PICTURES="off") as rig:
        await rig.process.terminate()
        async with rig.database.hold(write=True) as transaction:
            for number in range(BATCHES):
                await _add_history(transaction, batch, LONG_AGO + number * batch)
        await rig.database.scrub()
        await rig.start()

        tally, started_at = Tally(), time.monotonic()
        prune = rig.standin.launch(rig.module, "prune", "--older-than=30", **rig.environment)
        while prune.running:  # A press that fails stops the run.
            await asyncio.gather(
                paced(rig.players, tally, every_seconds=EVERY_SECONDS, turns=1),
                asyncio.sleep(EVERY_SECONDS),
            )
        seconds = time.monotonic() - started_at
        left = await rig.count("SELECT COUNT(*) FROM entries WHERE kind IN ('gift', 'opening')")
        if await prune.exited() or left or f"dropped: {batch * BATCHES:,}" not in prune.log:
            raise BrokenRun(f"the prune did not finish:\n{prune.log}")
    late = tally.missed_deadlines
    waits = "p50 {:.0f}, p99 {:.0f}, worst {:.0f} ms".format(*map(tally.wait_ms, (50, 99, 100)))
    return [
        Figure(f"Pruning {batch * BATCHES:,} rounds with gifts among them", f"{seconds:.0f} s"),
        Figure("  presses meanwhile", f"{late} of {tally.actions:,} late", "none", late == 0),
        Figure("  wait for the table", waits),
    ]


async def _add_history(transaction, rounds, began_at):
    """Rounds that were all pushes, then gifts to and fro between two players. No balance moves."""
    ((first, guild_id),) = await transaction.run("SELECT MIN(id), MIN(guild_id) FROM accounts")
    await transaction.run(
        f"{_NUMBERS.format(rounds)} INSERT INTO rounds (guild_id, channel_id, record, settled_at)"
        f" SELECT {guild_id}, 0, '{'x' * RECORD_BYTES}', {began_at} + n FROM numbers"
    )
    staked = "(1000 - n % 2 * 2000)"
    await transaction.run(
        f"{_NUMBERS.format(2 * rounds)} {_ENTRIES} SELECT {first} + n / 2 % {PLAYERS},"
        " CASE WHEN n % 2 = 0 THEN 'stake' ELSE 'settlement' END,"
        f" -{staked}, {staked}, 0, 0, NULL, {began_at} + n / 2 FROM numbers"
    )
    given = "(100 - (n + n / 2) % 2 * 200)"
    await transaction.run(
        f"{_NUMBERS.format(2 * GIFTS_IN_A_ROW)} {_ENTRIES} SELECT {first} + n % 2, 'gift',"
        f" -{given}, 0, {given}, 0, {first} + 1 - n % 2, {began_at + rounds} + n / 2 FROM numbers"
    )
