"""The coach, kept off the event loop and out of the table's way."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from blackjack import RoundView, Rules, coach
from blackjack.record import Replay
from bot.services.clock import Background
from bot.services.shards import Shards
from bot.storage import rounds, stats
from bot.storage.database import Database, StorageError, T, Transaction
from bot.storage.rounds import StoredRound

log = logging.getLogger(__name__)

GRADED_AT_A_TIME = 50
MAX_WAITING = 2_000

_Losses = list[tuple[int, int, float, int]]
"""For each graded decision: its round, its account, and its cost in initial bets and in cents."""


class Coaching:
    def __init__(self, database: Database, background: Background, shards: Shards) -> None:
        self._database = database
        self._background = background
        self._shards = shards
        # A hint takes a millisecond, and must not queue behind a house edge or a batch of grades.
        self._hands = ThreadPoolExecutor(1, "coach-hands")
        self._rule_sets = ThreadPoolExecutor(1, "coach-rules")
        self._grades = ThreadPoolExecutor(1, "coach-grades")
        self._to_grade: list[StoredRound] = []
        self._grader: asyncio.Task[None] | None = None

    async def advise(self, view: RoundView, seat: int) -> coach.Advice:
        return await _on(self._hands, lambda: coach.advise(view, seat))

    async def review(self, stored: StoredRound, seat: int) -> list[coach.Grade]:
        grades = await _on(self._hands, lambda: coach.grade_round(Replay.of(stored.record)))
        return [grade for grade in grades if grade.decision.seat == seat]

    async def house_edge_percent(self, rules: Rules) -> float:
        return await _on(self._rule_sets, lambda: coach.house_edge_percent(rules))

    async def strategy_chart(self, rules: Rules) -> coach.Chart:
        return await _on(self._rule_sets, lambda: coach.strategy_chart(rules))

    def grade_soon(self, settled: StoredRound) -> None:
        if len(self._to_grade) < MAX_WAITING:  # Else `grade_missed` finds it.
            self._to_grade.append(settled)
        if self._grader is None or self._grader.done():
            self._grader = self._background.start(self._grade_waiting())

    async def grade_missed(self) -> None:
        """Take up the rounds whose grading a crash or an outage interrupted."""
        found = await self._database.read(rounds.ungraded)
        ours = [round_id for round_id, guild_id in found if self._shards.owns(guild_id)]
        while ours and not self._background.stopping:
            ids, ours = ours[:GRADED_AT_A_TIME], ours[GRADED_AT_A_TIME:]
            await self._grade(await self._database.read(partial(rounds.by_id, ids=ids)))

    def close(self) -> None:
        for threads in (self._hands, self._rule_sets, self._grades):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _grade_waiting(self) -> None:
        while self._to_grade and not self._background.stopping:
            batch = self._to_grade[:GRADED_AT_A_TIME]
            del self._to_grade[:GRADED_AT_A_TIME]
            try:
                await self._grade(batch)
            except StorageError as error:
                log.warning("Grading will be tried again within the hour: %s", error)

    async def _grade(self, batch: list[StoredRound]) -> None:
        if batch:
            losses = await _on(self._grades, lambda: _losses(batch))
            round_ids = [stored.id for stored in batch]
            await self._database.write(lambda tx: _store(tx, round_ids, losses), durable=False)


async def _on(threads: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, job)


def _losses(stored_rounds: list[StoredRound]) -> _Losses:
    return [
        (stored.id, stored.accounts[grade.decision.seat], grade.loss, grade.loss_cents)
        for stored in stored_rounds
        for grade in coach.grade_round(Replay.of(stored.record))
        if not grade.decision.hinted
    ]


async def _store(transaction: Transaction, round_ids: list[int], losses: _Losses) -> None:
    claimed = await rounds.claim_grading(transaction, round_ids)
    by_account = defaultdict(list)
    for round_id, account_id, bets, cents in losses:
        if round_id in claimed:
            by_account[account_id].append((bets, cents))
    for account_id in sorted(by_account):
        await stats.add_grades(transaction, account_id, by_account[account_id])
