"""The largest `/bank import`: `python -m benchmarks.imports [--postgres]`.

Each step is timed, with the longest that it keeps another write waiting, beside as long a time
with no import. The exit status is 1 if a wait is over the budget.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from contextlib import AsyncExitStack, aclosing

from benchmarks import crowd
from benchmarks.queries import OTHER_GUILD_ID, Server, elapsed_ms
from bot.services.bank.audit import audit
from bot.services.bank.importing.imports import Effect
from bot.services.caller import Person
from bot.storage import accounts
from bot.storage.history import Holding
from bot.storage.opening import open_database
from bot.ui.screens.export import export_page
from tests.support.postgres import Cluster

BUDGET_MS = 100
IDLE_SECONDS = 5
WRITE_EVERY_SECONDS = 0.01


def exported(user_ids, dice):
    holdings = [
        Holding(one, f"Player {at}", dice.randrange(10**7), 0, 0, 0)
        for at, one in enumerate(user_ids)
    ]
    return export_page(holdings).attachment.data


async def longest_wait_ms(database, account_id, job):
    """From when each write is due, so a busy event loop counts too."""

    async def write():
        await asyncio.sleep(WRITE_EVERY_SECONDS)
        await database.write(lambda tx: accounts.note_bet(tx, account_id, 100))

    longest = 0
    while not job.done():
        longest = max(longest, await elapsed_ms(write()) - WRITE_EVERY_SECONDS * 1000)
    return longest


async def measure(database, rows):
    server, dice = Server(database, rows), random.Random(1)
    imports, waits_ms = server.services.imports, []
    bystander = await server.services.bank.account(OTHER_GUILD_ID, Person(1, "Bystander"))

    async def timed(name, work):
        start, job = time.perf_counter(), asyncio.create_task(work)
        waits_ms.append(await longest_wait_ms(database, bystander.id, job))
        print(f"{name:<36}{time.perf_counter() - start:>8.1f}{waits_ms[-1]:>18.0f}")
        return await job

    print(f"{'':<36}{'seconds':>8}{'longest wait, ms':>18}")
    await timed("No import", asyncio.sleep(IDLE_SECONDS))
    user_ids = dice.sample(range(10**17, 14 * 10**17), rows)
    for whose, effect in ("new", Effect.OPENED), ("known", Effect.CHANGED):
        upload = imports.upload(server.caller(crowd.REGULAR), exported(user_ids, dice), "$")
        preview = await timed(f"Preview of {rows:,} {whose} players", upload)
        chosen = preview.upload_id, preview.column.index
        applying = imports.apply(server.caller(crowd.REGULAR), *chosen, lambda: asyncio.sleep(0))
        effects = await timed(f"Import of {rows:,} {whose} players", applying)
        assert effects[effect] + effects[Effect.SAME] == rows
    assert (await audit(database)).faults == []
    return max(waits_ms[1:]) <= BUDGET_MS


async def main(arguments):
    async with AsyncExitStack() as stack:
        if arguments.postgres:
            cluster = Cluster(fsync=True)
            stack.callback(cluster.close)
            cluster.start()
            url = cluster.create_database()
        else:
            # Not in /tmp, which is often in memory, where a sync costs nothing.
            folder = stack.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp"))
            url = f"sqlite:///{folder}/holecard.db"
        database = await stack.enter_async_context(aclosing(await open_database(url)))
        return 0 if await measure(database, arguments.players) else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="use a throw-away PostgreSQL")
    parser.add_argument("--players", type=int, default=100_000, help="rows in the file")
    sys.exit(asyncio.run(main(parser.parse_args())))
