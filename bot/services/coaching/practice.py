"""Practice: each player has one open question, stored with their progress."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, Self

from blackjack import Move, Rules
from blackjack.coach import Strategy
from blackjack.drills import Drill, NothingToAsk, Progress, Question, Topic, Verdict, judge
from bot.services import refusals
from bot.services.caller import Caller
from bot.services.coaching.grading import Coaching
from bot.services.coaching.presses import note_press
from bot.services.servers.settings_service import SettingsService
from bot.storage import practice
from bot.storage.database import Database, NewerFormat, Transaction
from bot.storage.receipts import AlreadyApplied

STATE_VERSION = 1


@dataclass(frozen=True, slots=True)
class Sitting:
    """The questions since the player last started practising."""

    topic: Topic
    question: Question
    question_id: int
    """The id of the interaction that asked it, so no two questions share one."""
    last_answer: tuple[Question, Move] | None = None
    answered: int = 0
    right: int = 0
    streak: int = 0

    def to_dict(self) -> dict[str, Any]:
        last = self.last_answer
        return {
            "topic": self.topic,
            "rules": self.question.rules.to_dict(),
            "question": self.question.to_dict(),
            "question_id": self.question_id,
            "last_answer": last and [last[0].to_dict(), last[1]],
            "score": [self.answered, self.right, self.streak],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        rules, last = Rules(**data["rules"]), data["last_answer"]
        return cls(
            Topic(data["topic"]),
            Question.from_dict(rules, data["question"]),
            data["question_id"],
            last and (Question.from_dict(rules, last[0]), Move(last[1])),
            *data["score"],
        )


@dataclass(slots=True)
class _State:
    progress: Progress = field(default_factory=Progress)
    sitting: Sitting | None = None
    last_press_id: int = 0

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": STATE_VERSION,
            "progress": self.progress.to_dict(),
            "sitting": self.sitting and self.sitting.to_dict(),
            "last_press_id": self.last_press_id,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        if not data:
            return cls()
        if data["version"] > STATE_VERSION:
            raise NewerFormat("A player's practice", data["version"], STATE_VERSION)
        progress, sitting = Progress.from_dict(data["progress"]), Sitting.from_dict(data["sitting"])
        return cls(progress, sitting, data["last_press_id"])


@dataclass(frozen=True, slots=True)
class PracticeView:
    sitting: Sitting
    verdict: Verdict | None
    """On the sitting's last answer."""
    mistakes_left: int | None
    """Only while practising mistakes."""
    stale: bool
    """Whether the press was on a question that is no longer open, and so counted for nothing."""


_Step = Callable[[Drill, Sitting | None], tuple[Sitting, bool]]
"""Given the stored sitting, returns the one to store and whether the press was stale."""


class Practice:
    def __init__(self, database: Database, settings: SettingsService, coaching: Coaching) -> None:
        self._database = database
        self._settings = settings
        self._coaching = coaching

    async def start(self, caller: Caller, topic: Topic, preset: str) -> PracticeView:
        return await self._change(
            caller, topic, preset, lambda drill, _: (_new_sitting(caller, drill), False)
        )

    async def answer(
        self, caller: Caller, topic: Topic, preset: str, question_id: int, move: Move
    ) -> PracticeView:
        def step(drill: Drill, sitting: Sitting | None) -> tuple[Sitting, bool]:
            wanted = topic, drill.strategy.rules
            if sitting is None or (sitting.topic, sitting.question.rules) != wanted:
                return _new_sitting(caller, drill), True
            if sitting.question_id != question_id or move not in sitting.question.moves:
                return sitting, True
            return _answered(caller, drill, sitting, move), False

        return await self._change(caller, topic, preset, step)

    async def progress(self, caller: Caller, preset: str) -> Drill:
        """What the player knows of this chart. Looking stores nothing."""

        async def work(transaction: Transaction) -> Progress:
            state = _State.from_dict(await practice.read(transaction, caller.user_id))
            note_press(caller, state.last_press_id)  # A shorter verdict moves this button up.
            for cell in await practice.table_mistakes(transaction, caller.user_id):
                state.progress.record_mistake(cell)
            return state.progress

        return Drill(await self._strategy(caller, preset), await self._database.read(work))

    async def _strategy(self, caller: Caller, preset: str) -> Strategy:
        rules = (await self._settings.get(caller.guild_id)).rules[preset]
        return await self._coaching.strategy(rules, caller.guild_id)

    async def _change(self, caller: Caller, topic: Topic, preset: str, step: _Step) -> PracticeView:
        strategy = await self._strategy(caller, preset)

        async def work(transaction: Transaction) -> PracticeView:
            state = _State.from_dict(await practice.lock(transaction, caller.user_id))
            if state.sitting and state.sitting.question_id == caller.interaction_id:
                raise AlreadyApplied
            state.last_press_id = note_press(caller, state.last_press_id)
            for cell in await practice.take_table_mistakes(transaction, caller.user_id):
                state.progress.record_mistake(cell)
            drill = Drill(strategy, state.progress, topic)
            sitting, stale = step(drill, state.sitting)
            state.sitting = sitting
            await practice.write(transaction, caller.user_id, state.to_dict())
            verdict = judge(strategy, *sitting.last_answer) if sitting.last_answer else None
            left = len(drill.weak_spots()) if topic is Topic.MISTAKES else None
            return PracticeView(sitting, verdict, left, stale)

        try:
            return await self._database.write(work)
        except NothingToAsk:
            if topic is Topic.MISTAKES:
                raise refusals.NoMistakes(preset=preset) from None
            raise refusals.NoSuchHands(kind=topic, preset=preset) from None


def _new_sitting(caller: Caller, drill: Drill) -> Sitting:
    return Sitting(drill.topic, drill.ask(Random(caller.interaction_id)), caller.interaction_id)


def _answered(caller: Caller, drill: Drill, sitting: Sitting, move: Move) -> Sitting:
    verdict = judge(drill.strategy, sitting.question, move)
    drill.progress.record(verdict)
    return Sitting(
        drill.topic,
        drill.ask(Random(caller.interaction_id), after=verdict.cell),
        caller.interaction_id,
        last_answer=(sitting.question, move),
        answered=sitting.answered + 1,
        right=sitting.right + verdict.correct,
        streak=sitting.streak + 1 if verdict.correct else 0,
    )
