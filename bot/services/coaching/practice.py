"""Practice: each player has one open question, stored with their progress."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Self

from blackjack import CASINO, Move, Rules
from blackjack.coach import Cell, Strategy
from blackjack.drills import Drill, NothingToAsk, Progress, Question, Topic, Verdict, judge
from bot.services import refusals
from bot.services.caller import Caller
from bot.services.clock import LoopClock
from bot.services.coaching.grading import Coaching
from bot.services.coaching.mistakes import ANY_PRESET, MistakesDrill
from bot.services.coaching.own_rules import MINE, OwnRules
from bot.services.coaching.presses import note_press
from bot.services.limits import Limits
from bot.services.servers.settings_service import SettingsService
from bot.storage import mistakes, practice
from bot.storage.database import Database, NewerFormat, Transaction
from bot.storage.receipts import AlreadyApplied

STATE_VERSION = 2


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
    preset: str = ANY_PRESET
    """The rules that the player asked for. Mistakes may be from any."""

    def to_dict(self) -> dict[str, Any]:
        last = self.last_answer
        return {
            "topic": self.topic,
            "rules": self.question.rules.to_dict(),
            "question": self.question.to_dict(),
            "question_id": self.question_id,
            "last_answer": last and [last[0].to_dict(), last[1]],
            "last_rules": last and last[0].rules.to_dict(),
            "preset": self.preset,
            "score": [self.answered, self.right, self.streak],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        rules, last = Rules(**data["rules"]), data["last_answer"]
        last_rules = Rules(**data["last_rules"]) if data.get("last_rules") else rules
        answered, right, streak = data["score"]
        return cls(
            Topic(data["topic"]),
            Question.from_dict(rules, data["question"]),
            data["question_id"],
            last and (Question.from_dict(last_rules, last[0]), Move(last[1])),
            answered,
            right,
            streak,
            data.get("preset", rules.preset),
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
    differences_left: int = 0
    """Under the player's own rules, the squares that differ and that they do not know yet."""


@dataclass(frozen=True, slots=True)
class _Lesson:
    """One change to a player's practice, inside its transaction."""

    transaction: Transaction
    caller: Caller
    strategy: Strategy
    progress: Progress
    first: list[Cell]

    async def begin(self, topic: Topic, preset: str) -> Sitting:
        question = await self._ask(topic, preset)
        return Sitting(topic, question, self.caller.interaction_id, preset=preset)

    async def go_on(self, sitting: Sitting, verdict: Verdict) -> Sitting:
        asked, user_id = sitting.question, self.caller.user_id
        self.progress.record(verdict)
        if not verdict.correct:
            await mistakes.note(self.transaction, user_id, asked)
        elif self.progress.memories[verdict.cell].ever_missed:
            await mistakes.note_right_answer(self.transaction, user_id, asked)
        return replace(
            sitting,
            question=await self._ask(sitting.topic, sitting.preset, after=asked),
            question_id=self.caller.interaction_id,
            last_answer=(asked, verdict.move),
            answered=sitting.answered + 1,
            right=sitting.right + verdict.correct,
            streak=sitting.streak + 1 if verdict.correct else 0,
        )

    def still_teaches(self, sitting: Sitting) -> bool:
        """A mistake brings its own rules. Any other question goes when the drill's change."""
        return sitting.topic is Topic.MISTAKES or sitting.question.rules == self.strategy.rules

    def drill(self, topic: Topic) -> Drill:
        return Drill(self.strategy, self.progress, topic, self.first)

    async def mistakes_drill(self, preset: str) -> MistakesDrill:
        made = await mistakes.newest_first(self.transaction, self.caller.user_id)
        return MistakesDrill(made, preset, self.strategy, self.progress)

    async def _ask(self, topic: Topic, preset: str, after: Question | None = None) -> Question:
        dice = Random(self.caller.interaction_id)
        try:
            if topic is Topic.MISTAKES:
                return (await self.mistakes_drill(preset)).ask(dice, after)
            return self.drill(topic).ask(dice, after.cell if after else None)
        except NothingToAsk:
            if topic is Topic.MISTAKES:
                raise refusals.NoMistakes(preset=preset) from None
            raise refusals.NoSuchHands(kind=topic, preset=preset) from None


_Step = Callable[[_Lesson, Sitting | None], Awaitable[tuple[Sitting, bool]]]
"""Given the stored sitting, returns the one to store and whether the press was stale."""


class Practice:
    """A `preset` may also be `MINE`. Only `Topic.MISTAKES` takes `ANY_PRESET`."""

    def __init__(
        self,
        database: Database,
        settings: SettingsService,
        coaching: Coaching,
        own_rules: OwnRules | None = None,
    ) -> None:
        self._database = database
        self._settings = settings
        self._coaching = coaching
        self._own_rules = own_rules or OwnRules(database, coaching, Limits(LoopClock()))

    async def start(self, caller: Caller, topic: Topic, preset: str) -> PracticeView:
        async def step(lesson: _Lesson, _: Sitting | None) -> tuple[Sitting, bool]:
            return await lesson.begin(topic, preset), False

        return await self._change(caller, preset, step)

    async def resume(self, caller: Caller, preset: str) -> PracticeView:
        """The sitting under way, if these rules allow it. Otherwise, one of all hands."""

        async def step(lesson: _Lesson, sitting: Sitting | None) -> tuple[Sitting, bool]:
            if sitting and lesson.still_teaches(sitting):
                return sitting, False
            return await lesson.begin(Topic.ALL, preset), False

        return await self._change(caller, preset, step)

    async def answer(
        self, caller: Caller, topic: Topic, preset: str, question_id: int, move: Move
    ) -> PracticeView:
        def is_open(sitting: Sitting) -> bool:
            return sitting.question_id == question_id and move in sitting.question.moves

        verdict: Verdict | None = None
        if topic is Topic.MISTAKES:  # Solving its rules takes too long to hold a lock for.
            stored = await self._database.read(lambda tx: practice.read(tx, caller.user_id))
            if (asked := _State.from_dict(stored).sitting) and is_open(asked):
                self._own_rules.count_if_unsolved(caller, asked.question.rules)
                verdict = await self._coaching.judge(asked.question, move, caller.guild_id)

        async def step(lesson: _Lesson, sitting: Sitting | None) -> tuple[Sitting, bool]:
            if sitting is None or sitting.topic is not topic or not lesson.still_teaches(sitting):
                return await lesson.begin(topic, preset), True
            if not is_open(sitting):
                return sitting, True
            judged = verdict or judge(lesson.strategy, sitting.question, move)
            return await lesson.go_on(sitting, judged), False

        return await self._change(caller, preset, step)

    async def progress(self, caller: Caller, preset: str) -> Drill:
        """What the player knows of this chart. Looking stores nothing."""

        async def work(transaction: Transaction) -> Progress:
            state = _State.from_dict(await practice.read(transaction, caller.user_id))
            note_press(caller, state.last_press_id)  # A shorter verdict moves this button up.
            for cell in await practice.table_mistakes(transaction, caller.user_id):
                state.progress.record_mistake(cell)
            return state.progress

        strategy, _ = await self._course(caller, preset)
        return Drill(strategy, await self._database.read(work))

    async def _course(self, caller: Caller, preset: str) -> tuple[Strategy, list[Cell]]:
        """The chart to learn, and the cells to begin with."""
        if preset == MINE:
            own = await self._own_rules.chart(caller)
            return own.strategy, [difference.cell for difference in own.differences]
        rules = (await self._settings.get(caller.guild_id)).rules[preset or CASINO.preset]
        return await self._coaching.strategy(rules, caller.guild_id), []

    async def _change(self, caller: Caller, preset: str, step: _Step) -> PracticeView:
        strategy, first = await self._course(caller, preset)

        async def work(transaction: Transaction) -> PracticeView:
            state = _State.from_dict(await practice.lock(transaction, caller.user_id))
            if state.sitting and state.sitting.question_id == caller.interaction_id:
                raise AlreadyApplied
            state.last_press_id = note_press(caller, state.last_press_id)
            for cell in await practice.take_table_mistakes(transaction, caller.user_id):
                state.progress.record_mistake(cell)
            lesson = _Lesson(transaction, caller, strategy, state.progress, first)
            sitting, stale = await step(lesson, state.sitting)
            state.sitting = sitting
            await practice.write(transaction, caller.user_id, state.to_dict())
            if sitting.topic is Topic.MISTAKES:
                left = (await lesson.mistakes_drill(sitting.preset)).left
                return PracticeView(sitting, None, left, stale)
            unknown = lesson.drill(sitting.topic).first_left() if first else 0
            return PracticeView(sitting, None, None, stale, unknown)

        view = await self._database.write(work)
        if last := view.sitting.last_answer:
            return replace(view, verdict=await self._coaching.judge(*last, caller.guild_id))
        return view
