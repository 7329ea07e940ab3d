"""The coach, kept off the event loop and out of the table's way."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from blackjack import Decision, Move, Phase, RoundView, Rules, coach
from blackjack.coach.grading import grade_decision
from blackjack.drills import Question, Verdict, judge
from blackjack.record import Replay
from bot.services.clock import Background
from bot.services.coaching.strategies import Strategies
from bot.services.shards import Shards
from bot.storage import mistakes, practice, rounds, stats, weeks
from bot.storage.database import Database, StorageError, T, Transaction
from bot.storage.rounds import StoredRound

log = logging.getLogger(__name__)

GRADED_AT_A_TIME = 50
MAX_WAITING = 2_000
_GATHERING_SECONDS = 0.25


class _Mark(NamedTuple):
    """A graded decision. A correct one cost nothing; a mistake is asked again, except insurance."""

    round_id: int
    account_id: int
    week: int
    cost_bets: float = 0
    cost_cents: int = 0
    missed: Question | None = None


class Coaching:
    def __init__(self, database: Database, background: Background, shards: Shards) -> None:
        self._database = database
        self._background = background
        self._shards = shards
        # A hint takes a millisecond, and must not queue behind a house edge or a batch of grades.
        self._hands = ThreadPoolExecutor(1, "coach-hands")
        self._strategies = Strategies()
        self._grades = ThreadPoolExecutor(1, "coach-grades")
        self._to_grade: list[StoredRound] = []
        self._grader: asyncio.Task[None] | None = None

    async def advise(self, view: RoundView, seat: int) -> coach.Advice:
        return await _on(self._hands, lambda: coach.advise(view, seat))

    async def chart_move(self, view: RoundView, seat: int) -> Move:
        return await _on(self._hands, lambda: coach.chart_move(view, seat))

    async def review(
        self, stored: StoredRound, seat: int, *, automatic: bool = False
    ) -> list[coach.Grade]:
        replay = Replay.of(stored.record)
        return await _on(self._hands, lambda: coach.grade_round(replay, seat, automatic=automatic))

    async def strategy(self, rules: Rules, guild_id: int | None = None) -> coach.Strategy:
        return await self._strategies.get(rules, queue=("players", guild_id))

    async def own_strategy(self, rules: Rules, guild_id: int) -> coach.Strategy:
        """For a player's own rules, which hold up nobody who is learning the server's."""
        return await self._strategies.get(rules, queue=("own rules", guild_id))

    def has_solved(self, rules: Rules) -> bool:
        return rules in self._strategies

    async def judge(self, question: Question, move: Move, guild_id: int | None = None) -> Verdict:
        """Under the question's own rules."""
        job = partial(judge, await self.strategy(question.rules, guild_id), question, move)
        return await _on(self._hands, job) if question.situation else job()

    async def strategy_chart(self, rules: Rules) -> coach.Chart:
        return (await self.strategy(rules)).chart

    async def house_edge_percent(self, rules: Rules, guild_id: int | None = None) -> float:
        """For an admin trying out rules, who holds up neither other servers nor their players."""
        return (await self._strategies.get(rules, queue=("admins", guild_id))).house_edge_percent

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
        self._strategies.close()
        for threads in (self._hands, self._grades):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _grade_waiting(self) -> None:
        while self._to_grade and not self._background.stopping:
            batch = self._to_grade[:GRADED_AT_A_TIME]
            del self._to_grade[:GRADED_AT_A_TIME]
            try:
                await self._grade(batch)
            except StorageError as error:
                log.warning("Grading will be tried again within the hour: %s", error)
            # The bot is busy, and each batch costs a hand-over to a thread and a write.
            if 0 < len(self._to_grade) < GRADED_AT_A_TIME:
                await asyncio.sleep(_GATHERING_SECONDS)

    async def _grade(self, batch: list[StoredRound]) -> None:
        if batch:
            marks = await _on(self._grades, lambda: _marks(batch))
            round_ids = [stored.id for stored in batch]
            await self._database.write(lambda tx: _store(tx, round_ids, marks), durable=False)


async def _on(threads: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, job)


def _marks(stored_rounds: list[StoredRound]) -> list[_Mark]:
    return [
        _mark(stored, view, decision)
        for stored in stored_rounds
        for view, decision in Replay.of(stored.record).steps()
        if not (decision.hinted or decision.automatic)
    ]


def _mark(stored: StoredRound, view: RoundView, decision: Decision) -> _Mark:
    """The chart's own move is always correct, so only the others need the exact cards."""
    seat = decision.seat
    correct = _Mark(stored.id, stored.accounts[seat], weeks.week_of(stored.settled_at or 0))
    if decision.move is not coach.chart_move(view, seat):
        grade = grade_decision(view, decision)
        if not grade.correct:
            missed = Question.at_table(view, seat) if view.phase is Phase.PLAYING else None
            return correct._replace(
                cost_bets=grade.loss, cost_cents=grade.loss_cents, missed=missed
            )
    return correct


async def _store(transaction: Transaction, round_ids: list[int], marks: list[_Mark]) -> None:
    claimed = await rounds.claim_grading(transaction, round_ids)
    by_account = defaultdict(list)
    for mark in marks:
        if mark.round_id in claimed:
            by_account[mark.account_id, mark.week].append(mark)
    for (account_id, week), theirs in sorted(by_account.items()):
        for missed in filter(None, (mark.missed for mark in theirs)):
            if user_id := await practice.note_table_mistake(transaction, account_id, missed.cell):
                await mistakes.note(transaction, user_id, missed)
        costs = [(mark.cost_bets, mark.cost_cents) for mark in theirs]
        await stats.add_grades(transaction, account_id, costs, week)
