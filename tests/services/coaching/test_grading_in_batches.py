import asyncio
from unittest.mock import Mock

from bot.services.clock import Background, LoopClock
from bot.services.coaching.grading import Coaching


async def test_a_lone_round_is_graded_at_once_and_those_behind_it_together(monkeypatch):
    batches, background = [], Background(LoopClock())
    coaching = Coaching(Mock(), background, Mock())

    async def grade(batch):
        batches.append(batch)
        await asyncio.sleep(0)

    monkeypatch.setattr(coaching, "_grade", grade)
    coaching.grade_soon("first")
    await asyncio.sleep(0)
    assert batches == [["first"]]

    coaching.grade_soon("second")
    await asyncio.sleep(0)  # The first batch ends here.
    coaching.grade_soon("third")
    await background.idle()
    assert batches == [["first"], ["second", "third"]]
