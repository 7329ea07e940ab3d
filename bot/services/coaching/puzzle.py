"""The daily puzzle: each player's one attempt at each day's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

from blackjack import CASINO, Move
from blackjack.drills import PUZZLE_LENGTH, Question, Verdict, daily_puzzle, judge
from blackjack.drills.puzzle import EDITION
from bot.services import refusals
from bot.services.caller import DIRECT_MESSAGES, Caller
from bot.services.clock import Clock, day_of
from bot.services.coaching import puzzle_board
from bot.services.coaching.grading import Coaching
from bot.services.coaching.presses import note_press
from bot.storage import mistakes, practice, puzzles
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
    in_server: bool = False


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
        return await self._change(caller, day, lambda attempt, _: _finished(attempt, day))

    async def share(self, caller: Caller, day: int) -> PuzzleView:
        """The result, to be posted in the caller's channel, which gets it only once."""

        def step(attempt: Attempt, _: Sequence[Question]) -> Attempt:
            if caller.channel_id in _finished(attempt, day).shared_in:
                raise refusals.AlreadyShared
            return replace(attempt, shared_in=(*attempt.shared_in, caller.channel_id))

        return await self._change(caller, day, step)

    async def note_not_shared(self, caller: Caller, day: int) -> None:
        """Discord would not take the post, so the player may try again."""

        async def work(transaction: Transaction) -> None:
            if attempt := await puzzles.lock(transaction, caller.user_id, day):
                others = tuple(one for one in attempt.shared_in if one != caller.channel_id)
                await puzzles.write(transaction, caller.user_id, replace(attempt, shared_in=others))

        await self._database.write(work)

    async def _change(self, caller: Caller, day: int | None, step: _Step) -> PuzzleView:
        strategy = await self._coaching.strategy(CASINO)
        today = day_of(self._clock.now())

        async def work(transaction: Transaction) -> PuzzleView:
            stored = await _attempt(transaction, caller.user_id, day or today, today)
            stored = replace(stored, last_press_id=note_press(caller, stored.last_press_id))
            questions = daily_puzzle(strategy, stored.day, stored.edition)
            changed = step(stored, questions)
            attempt = changed or stored
            await puzzles.write(transaction, caller.user_id, attempt)
            moves = attempt.moves
            verdicts = tuple(judge(strategy, *one) for one in zip(questions, moves, strict=False))
            if moves != stored.moves and not verdicts[-1].correct:
                await practice.note_missed_cell(transaction, caller.user_id, verdicts[-1].cell)
                await mistakes.note(transaction, caller.user_id, questions[len(stored.moves)])
            if len(stored.moves) < len(moves) == PUZZLE_LENGTH:
                await puzzle_board.note_finished(transaction, caller, strategy, attempt.day, today)

            answers = await puzzles.answers_by_day(transaction, caller.user_id)
            run = takewhile(lambda one: answers.get(one) == PUZZLE_LENGTH, count(attempt.day, -1))
            return PuzzleView(
                attempt.day,
                today,
                verdicts,
                questions[len(moves)] if len(moves) < PUZZLE_LENGTH else None,
                streak=len(list(run)),
                day_before_unfinished=0 < answers.get(attempt.day - 1, 0) < PUZZLE_LENGTH,
                stale=changed is None,
                in_server=caller.guild_id != DIRECT_MESSAGES,
            )

        return await self._database.write(work)


def _finished(attempt: Attempt, day: int) -> Attempt:
    if attempt.day != day or len(attempt.moves) < PUZZLE_LENGTH:
        raise refusals.NothingToShare
    return attempt


async def _attempt(transaction: Transaction, user_id: int, day: int, today: int) -> Attempt:
    """The player's attempt on that day. If they began none, today's."""
    if attempt := await puzzles.lock(transaction, user_id, day):
        return attempt
    await puzzles.begin(transaction, user_id, today, EDITION)
    return await _attempt(transaction, user_id, today, today)
