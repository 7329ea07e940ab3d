"""The daily puzzle: each player's one attempt at each day's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

from blackjack import CASINO, Move
from blackjack.drills import PUZZLE_LENGTH, Question, Verdict, daily_puzzle, judge
from bot.services import refusals
from bot.services.caller import Caller
from bot.services.clock import Clock, day_of
from bot.services.coaching.grading import Coaching
from bot.services.coaching.presses import note_press
from bot.storage import puzzles
from bot.storage.database import Database, Transaction
from bot.storage.puzzles import Attempt


@dataclass(frozen=True, slots=True)
class PuzzleView:
    """Days count from 1970, in UTC."""

    day: int
    today: int
    verdicts: tuple[Verdict, ...]
    question: Question | None
    """None once all are answered."""
    streak: int
    """Days in a row, up to this one, whose puzzles the player finished."""
    day_before_unfinished: bool
    stale: bool
    """Whether the press was on a question that is no longer open, and so counted for nothing."""


_Step = Callable[[Attempt, Sequence[Question]], Attempt | None]
"""Given the stored attempt and its questions, returns the one to store, or None if stale."""


class Puzzles:
    def __init__(self, database: Database, clock: Clock, coaching: Coaching) -> None:
        self._database = database
        self._clock = clock
        self._coaching = coaching

    async def open(self, caller: Caller, day: int | None = None) -> PuzzleView:
        """Today's puzzle, or that of an earlier day on which the player began it."""
        return await self._change(caller, day, lambda attempt, _: attempt)

    async def answer(self, caller: Caller, day: int, place: int, move: Move) -> PuzzleView:
        """`place` counts the day's questions from 0."""

        def step(attempt: Attempt, questions: Sequence[Question]) -> Attempt | None:
            is_open = (day, place) == (attempt.day, len(attempt.moves)) and place < PUZZLE_LENGTH
            if is_open and move in questions[place].moves:
                return replace(attempt, moves=(*attempt.moves, move))
            return None

        return await self._change(caller, day, step)

    async def result(self, caller: Caller, day: int) -> PuzzleView:
        def step(attempt: Attempt, _: Sequence[Question]) -> Attempt:
            if attempt.day != day or len(attempt.moves) < PUZZLE_LENGTH:
                raise refusals.NothingToShare
            return attempt

        return await self._change(caller, day, step)

    async def _change(self, caller: Caller, day: int | None, step: _Step) -> PuzzleView:
        strategy = await self._coaching.strategy(CASINO)
        today = day_of(self._clock.now())

        async def work(transaction: Transaction) -> PuzzleView:
            stored = await _attempt(transaction, caller.user_id, day or today, today)
            stored = replace(stored, last_press_id=note_press(caller, stored.last_press_id))
            questions = daily_puzzle(strategy, stored.day)
            changed = step(stored, questions)
            attempt = changed or stored
            await puzzles.write(transaction, caller.user_id, attempt)

            answers = await puzzles.answers_by_day(transaction, caller.user_id)
            run = takewhile(lambda one: answers.get(one) == PUZZLE_LENGTH, count(attempt.day, -1))
            moves = attempt.moves
            return PuzzleView(
                attempt.day,
                today,
                tuple(judge(strategy, *answer) for answer in zip(questions, moves, strict=False)),
                questions[len(moves)] if len(moves) < PUZZLE_LENGTH else None,
                streak=len(list(run)),
                day_before_unfinished=0 < answers.get(attempt.day - 1, 0) < PUZZLE_LENGTH,
                stale=changed is None,
            )

        return await self._database.write(work)


async def _attempt(transaction: Transaction, user_id: int, day: int, today: int) -> Attempt:
    """The player's attempt on that day. If they began none, today's."""
    if attempt := await puzzles.lock(transaction, user_id, day):
        return attempt
    await puzzles.begin(transaction, user_id, today)
    return await _attempt(transaction, user_id, today, today)
