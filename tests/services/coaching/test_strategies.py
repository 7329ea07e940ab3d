"""No admin's rules hold up anyone else. Waits are counted in cells solved, not timed."""

import asyncio
import threading
from contextlib import closing

import pytest

from blackjack import CASINO, CLASSIC, Move
from blackjack.coach import cells_of, solve_cell, strategy_for
from blackjack.record import write_record
from bot.services.clock import Background, LoopClock
from bot.services.coaching import strategies
from bot.services.coaching.grading import Coaching
from bot.services.shards import Shards
from bot.storage.rounds import StoredRound
from tests.support.game import deal, play

BUSY, OTHER = 1, 2
NINE = [CASINO.changed({"decks": decks}) for decks in (1, 2, 3, 4, 5, 7, 8)]
NINE += [CASINO.changed({"blackjack_pays": pays}) for pays in ("6:5", "1:1")]


class Solving:
    """Counts the admin's cells, and answers them from the casino's, which costs nothing."""

    def __init__(self):
        self.admins_cells = 0
        self.running = threading.Event()
        self.running.set()

    def __call__(self, rules, cell):
        if rules.preset == "classic":
            return solve_cell(rules, cell)
        self.running.wait()
        self.admins_cells += 1
        return strategy_for(CASINO).cells[cell]


@pytest.fixture
def solving(monkeypatch):
    strategy_for(CASINO), strategy_for(CLASSIC)
    solving = Solving()
    monkeypatch.setattr(strategies, "solve_cell", solving)
    yield solving
    solving.running.set()


@pytest.fixture
async def coaching():
    with closing(Coaching(None, Background(LoopClock()), Shards())) as coaching:
        yield coaching


async def try_nine_rule_sets(coaching):
    edges = asyncio.gather(*(coaching.house_edge_percent(rules, BUSY) for rules in NINE))
    await asyncio.sleep(0)
    return edges


@pytest.mark.parametrize(
    "ask",
    [
        lambda coaching: coaching.strategy(CLASSIC, OTHER),
        lambda coaching: coaching.strategy(CLASSIC, BUSY),
        lambda coaching: coaching.house_edge_percent(CLASSIC, OTHER),
    ],
    ids=["another server's player", "the same server's player", "another server's admin"],
)
async def test_a_new_chart_takes_turns_with_an_admins_nine(coaching, solving, ask):
    edges = await try_nine_rule_sets(coaching)
    await ask(coaching)
    assert solving.admins_cells < 2 * len(cells_of(CLASSIC))
    await edges
    assert solving.admins_cells == 9 * len(cells_of(CASINO))


async def test_known_charts_hints_and_grades_do_not_wait_at_all(coaching, solving):
    known = await coaching.strategy(CLASSIC, OTHER)
    solving.running.clear()
    edges = await try_nine_rule_sets(coaching)
    game = deal("10 6", house="10 9", rules=NINE[0])
    async with asyncio.timeout(30):
        assert await coaching.strategy(CLASSIC, BUSY) is known
        assert await coaching.chart_move(game.view(), 1) is Move.SURRENDER
        record = write_record(play(game, "surrender"), bytes(32), "")
        (grade,) = await coaching.review(StoredRound(1, BUSY, 1, record, {}, {}), 1)
    assert (grade.correct, solving.admins_cells) == (True, 0)
    solving.running.set()
    await edges


async def test_only_the_strategies_used_last_are_kept(solving, monkeypatch):
    monkeypatch.setattr(strategies, "KEPT_STRATEGIES", 2)
    with closing(strategies.Strategies()) as kept:
        first, second, _, _ = [await kept.get(NINE[place], BUSY) for place in (0, 1, 0, 2)]
        assert await kept.get(NINE[0], BUSY) is first
        assert await kept.get(NINE[1], BUSY) is not second
