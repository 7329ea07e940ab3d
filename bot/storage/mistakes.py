"""Each player's mistakes, with the rules, cards and moves that they were made with."""

import json
from dataclasses import dataclass

from blackjack import Rules
from blackjack.coach import Cell
from blackjack.drills import Question
from bot.storage.database import NewerFormat, Transaction

QUESTION_VERSION = 1


@dataclass(frozen=True, slots=True)
class Mistake:
    decision: str
    preset: str
    cell: Cell
    stored_question: str
    """A player has hundreds, so only the one to be asked is read."""
    streak: int
    """Right answers since it was last made."""

    @property
    def question(self) -> Question:
        data = json.loads(self.stored_question)
        if data["version"] > QUESTION_VERSION:
            raise NewerFormat("A player's mistake", data["version"], QUESTION_VERSION)
        return Question.from_dict(Rules(**data["rules"]), data)

    def was_under(self, rules: Rules) -> bool:
        return self.decision.startswith(f"{_name_of(rules)} {self.cell.key} ")


def decision_of(question: Question) -> str:
    """Questions that share this have one answer on the chart, so only the latest is kept."""
    return " ".join((_name_of(question.rules), question.cell.key, *question.moves))


def _name_of(rules: Rules) -> str:
    """It names only the rules that differ from the preset, so a new rule key leaves it as it is."""
    departures = (f"{key}={value}" for key, value in sorted(rules.departures().items()))
    return " ".join((rules.preset, *departures))


async def note(transaction: Transaction, user_id: int, question: Question) -> None:
    data = {"version": QUESTION_VERSION, "rules": question.rules.to_dict(), **question.to_dict()}
    await transaction.run(
        "INSERT INTO mistakes VALUES ($1, $2, $3, $4, $5, 0,"
        " (SELECT COALESCE(MAX(number), 0) + 1 FROM mistakes WHERE user_id = $1))"
        " ON CONFLICT (user_id, decision)"
        " DO UPDATE SET question = excluded.question, streak = 0, number = excluded.number",
        user_id,
        decision_of(question),
        question.rules.preset,
        question.cell.key,
        json.dumps(data, separators=(",", ":"), ensure_ascii=False),
    )


async def note_right_answer(transaction: Transaction, user_id: int, question: Question) -> None:
    sql = "UPDATE mistakes SET streak = streak + 1 WHERE user_id = $1 AND decision = $2"
    await transaction.run(sql, user_id, decision_of(question))


async def newest_first(transaction: Transaction, user_id: int) -> list[Mistake]:
    rows = await transaction.run(
        "SELECT decision, preset, cell, question, streak FROM mistakes"
        " WHERE user_id = $1 ORDER BY number DESC, decision",
        user_id,
    )
    return [
        Mistake(decision, preset, Cell.from_key(cell), question, streak)
        for decision, preset, cell, question, streak in rows
    ]
