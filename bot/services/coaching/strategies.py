"""Working out strategies, a second each, so that nobody waits for another's queue of them."""

import asyncio
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary

from cachetools import LRUCache

from blackjack import Rules
from blackjack.coach import Cell, SolvedCell, Strategy, cells_of, solve_cell
from blackjack.coach.position import rules_of_play
from blackjack.coach.strategy import KEPT_STRATEGIES

CELLS_AT_A_TIME = 1
"""The thread competes with the event loop for the interpreter. Between cells it waits for the loop,
so the busier that is, the less the thread takes."""


class Strategies:
    """Each queue works on one strategy at a time, and the queues take turns, a cell each."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "coach-rules")
        self._kept: LRUCache[Rules, Strategy] = LRUCache(KEPT_STRATEGIES)
        self._queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __contains__(self, rules: Rules) -> bool:
        return rules_of_play(rules) in self._kept

    async def get(self, rules: Rules, queue: Hashable) -> Strategy:
        rules = rules_of_play(rules)
        if rules not in self._kept:
            async with self._queues.setdefault(queue, asyncio.Lock()):
                if rules not in self._kept:
                    self._kept[rules] = await self._work_out(rules)
        return self._kept[rules]

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _work_out(self, rules: Rules) -> Strategy:
        loop, cells, solved = asyncio.get_running_loop(), cells_of(rules), []
        for start in range(0, len(cells), CELLS_AT_A_TIME):
            some = cells[start : start + CELLS_AT_A_TIME]
            solved += await loop.run_in_executor(self._thread, _solve, rules, some)
        return Strategy(rules, solved)


def _solve(rules: Rules, cells: list[Cell]) -> list[SolvedCell]:
    return [solve_cell(rules, cell) for cell in cells]
