"""Looking things up in a very large server: `python -m benchmarks.queries [--postgres]`.

Each query is timed from the service call to the finished page, in turn with the same query on a
small database. Then the jobs that touch the whole server are timed, with the longest that they
keep another write waiting. The exit status is 1 if a query's median is over the budget.
"""

import argparse
import asyncio
import itertools
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, aclosing
from functools import partial

from benchmarks import crowd
from bot.app import Holecard
from bot.language import ENGLISH
from bot.services.caller import Caller, Person
from bot.settings import Settings
from bot.storage import accounts, servers
from bot.storage.database import StorageError
from bot.storage.leaderboards import PAGE_SIZE, WEEKLY_BOARDS, Board
from bot.storage.opening import open_database
from bot.ui.pictures import draw_bankroll
from bot.ui.screens.export import export_page
from bot.ui.screens.leaderboard import leaderboard_page
from bot.ui.screens.scores import history_page, stats_page
from tests.support.postgres import Cluster

BUDGET_MS = 20
REPEATS = 21
SMALL_PLAYERS = 100
ROUNDS_PER_PLAYER = 10
OTHER_GUILD_ID = 2 << 22

_interaction_ids = itertools.count(1)


class Server:
    def __init__(self, database, players):
        self.database = database
        self.players = players
        self.services = Holecard(Settings(shard_count=1), database).services

    def caller(self, account_id=crowd.REGULAR):
        person = Person(crowd.user_id(account_id), f"Player {account_id}")
        return Caller(
            interaction_id=next(_interaction_ids),
            person=person,
            guild_id=crowd.GUILD_ID,
            channel_id=1,
        )

    async def leaderboard(self, board, weekly, depth, asker):
        caller = self.caller(asker)
        await self.services.bank.recognise(caller)
        page = max(1, int(self.players * depth) // PAGE_SIZE - 1)
        if weekly:
            ranking = await self.services.archive.week_ranking(caller, page, board)
            assert ranking.last_champion or board is not Board.NET
        else:
            ranking = await self.services.archive.ranking(caller, board, page)
        assert len(ranking.standings) == PAGE_SIZE
        assert asker != crowd.REGULAR or ranking.own.rank == self.players
        return leaderboard_page(ranking, caller.user_id, ENGLISH)

    async def stats(self):
        career = await self.services.archive.career(crowd.GUILD_ID, crowd.user_id(crowd.REGULAR))
        chart = draw_bankroll(career.worth_over_time, 50_000)
        return stats_page("Player 1", career, chart, ENGLISH)

    async def history(self, page):
        history = await self.services.archive.history(self.caller(), page)
        assert history.movements
        return history_page(history, ENGLISH)

    async def export(self):
        holdings = await self.services.treasury.holdings(crowd.GUILD_ID)
        page = await asyncio.to_thread(export_page, holdings)
        return f"{len(page.attachment.data) / 1e6:.1f} MB"

    async def reset(self):
        return f"{await self.services.treasury.reset(self.caller(), None):,} bankrolls"

    async def purge(self):
        await self.database.write(lambda tx: servers.set_removed(tx, crowd.GUILD_ID, 0))
        await self.services.privacy.sweep({OTHER_GUILD_ID})
        return f"{len(await self.database.read(servers.removal_times))} server left"


def queries():
    all_time = [(board, False) for board in Board if board is not Board.PUZZLE]
    for board, weekly in (*all_time, *((board, True) for board in WEEKLY_BOARDS)):
        for name, depth, asker in (
            ("first page", 0, 2),
            ("asker last", 0, crowd.REGULAR),
            ("page at 10%", 0.1, 2),
            ("at the end", 1, 2),
            ("at the end, asker last", 1, crowd.REGULAR),
            ("halfway, asker last", 0.5, crowd.REGULAR),
        ):
            query = partial(
                Server.leaderboard, board=board, weekly=weekly, depth=depth, asker=asker
            )
            yield f"/leaderboard {board}{' week' * weekly}, {name}", query
    yield "/stats, with its chart", Server.stats
    yield "/history", partial(Server.history, page=1)
    yield "/history, page 10", partial(Server.history, page=10)


async def elapsed_ms(job):
    start = time.perf_counter()
    await job
    return (time.perf_counter() - start) * 1000


async def time_queries(large, small):
    """Print each query's times, and return whether all are within the budget."""
    print(f"{'':<52}{'median ms':>10}{'best ms':>9}{'small ms':>10}{'ratio':>7}")
    medians = []
    for name, query in queries():
        pairs = [
            (await elapsed_ms(query(large)), await elapsed_ms(query(small))) for _ in range(REPEATS)
        ]
        median, base = map(statistics.median, zip(*pairs, strict=True))
        over = f"  over {BUDGET_MS} ms" if median > BUDGET_MS else ""
        times = f"{median:>10.1f}{min(pairs)[0]:>9.1f}{base:>10.1f}"
        print(f"{name:<52}{times}{median / base:>7.1f}{over}")
        medians.append(median)
    return max(medians) <= BUDGET_MS


async def longest_wait(database, account_id, job):
    """Keep writing to an account until the job ends, as a player at a table would."""
    longest_ms, failures = 0, 0
    while not job.done():
        start = time.perf_counter()
        try:
            await database.write(lambda tx: accounts.note_bet(tx, account_id, 100))
        except StorageError:
            failures += 1
        longest_ms = max(longest_ms, (time.perf_counter() - start) * 1000)
        await asyncio.sleep(0.01)
    return f"{longest_ms:,.0f}" + (f" ({failures} failed)" if failures else "")


async def time_jobs(server):
    elsewhere = await server.services.bank.account(OTHER_GUILD_ID, Person(1, "Bystander"))
    print(f"\n{'':<22}{'seconds':>8}{'longest wait, ms: here':>26}{'elsewhere':>12}")
    jobs = {"/bank export": server.export, "/bank reset": server.reset, "purge": server.purge}
    for name, work in jobs.items():
        start, job = time.perf_counter(), asyncio.create_task(work())
        here, there = await asyncio.gather(
            *(longest_wait(server.database, account_id, job) for account_id in (2, elsewhere.id))
        )
        print(f"{name:<22}{time.perf_counter() - start:>8.1f}{here:>26}{there:>12}  {await job}")


async def main(arguments):
    async with AsyncExitStack() as stack:
        if arguments.postgres:
            cluster = Cluster(fsync=True)
            stack.callback(cluster.close)
            cluster.start()
            urls = [cluster.create_database(), cluster.create_database()]
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            urls = [f"sqlite:///{folder}/large.db", f"sqlite:///{folder}/small.db"]
        built = []
        for url, players in zip(urls, (arguments.players, SMALL_PLAYERS), strict=True):
            database = await stack.enter_async_context(aclosing(await open_database(url)))
            rounds = players * ROUNDS_PER_PLAYER
            seconds = await elapsed_ms(crowd.fill(database, players, rounds)) / 1000
            await crowd.settle_down(database, url)
            print(f"{players:,} players and {rounds:,} rounds, built in {seconds:.1f} s")
            built.append(Server(database, players))
        within_budget = await time_queries(*built)
        await time_jobs(built[0])
    return 0 if within_budget else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="use a throw-away PostgreSQL")
    parser.add_argument("--players", type=int, default=100_000, help="each has ten rounds")
    sys.exit(asyncio.run(main(parser.parse_args())))
