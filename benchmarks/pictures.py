"""What pictures cost, against their budgets. Run as `python -m benchmarks.pictures`.

Times are CPU time. Tables come from seeded rounds, with new cards, bets and names each round, so
the caches miss as they would in play. The yardstick is encoding the same picture as an RGB PNG.
"""

import random
import resource
import statistics
import sys
import time
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image

from blackjack import CASINO
from blackjack.coach import strategy_chart
from bot.ui.pictures import draw_bankroll, draw_strategy, draw_table
from tests.support.scenes import random_round


def cpu_ms(work):
    start = time.thread_time()
    result = work()
    return (time.thread_time() - start) * 1000, result


def with_strangers(scene, seed):
    names = (f"{seed * 7 + seat.number} of the high rollers" for seat in scene.seats)
    seats = (replace(seat, name=name) for seat, name in zip(scene.seats, names, strict=True))
    return replace(scene, seats=tuple(seats))


def tables(seats, rounds):
    scenes = (with_strangers(s, seed) for seed in range(rounds) for s in random_round(seed, seats))
    return [partial(draw_table, scene) for scene in scenes]


def bankroll(seed):
    chance, cents, points = random.Random(seed), 50_000, []
    for minute in range(300):
        cents = max(0, cents + chance.randrange(-10_000, 11_000, 1000))
        points.append((1_767_225_600 + 60 * minute, cents))
    return partial(draw_bankroll, points, 50_000)


def report(name, draws, budget_ms=None, budget_kb=None):
    """Print a line, and say whether the median time and the largest file are within budget."""
    times, pictures = zip(*map(cpu_ms, draws), strict=True)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    sizes = [len(picture.png) / 1000 for picture in pictures]
    rgb = Image.open(BytesIO(pictures[-1].png)).convert("RGB")
    yardstick = statistics.median(cpu_ms(lambda: rgb.save(BytesIO(), "PNG"))[0] for _ in range(9))
    within = median <= (budget_ms or median) and max(sizes) <= (budget_kb or max(sizes))
    print(
        f"{name:<22}{median:>7.1f}{slow:>7.1f}{median / yardstick:>8.2f}"
        f"{statistics.median(sizes):>7.0f}{max(sizes):>8.0f}{'' if within else '  OVER BUDGET'}"
    )
    return within


def busy_bot():
    """Tables of every size, their moves interleaved."""
    draws = [draw for seats in range(1, 8) for draw in tables(seats, 120 // seats**2 + 4)]
    random.Random(0).shuffle(draws)
    return draws


def resident_mb():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 1e6


def meet_strangers(names):
    """Fill every cache: tables of all sizes, until that many names have been drawn."""
    for seed in range(names // 4):
        draw_table(with_strangers(next(random_round(seed, seed % 7 + 1)), seed))


def main():
    before = resident_mb()
    print(f"First picture: {cpu_ms(tables(1, 1)[0])[0]:.0f} ms")
    meet_strangers(10_000)
    print(f"Memory added by 10,000 names: {resident_mb() - before:.1f} MB")
    print(f"{'':<22}{'ms':>7}{'p95':>7}{'÷ RGB':>8}{'KB':>7}{'most KB':>8}")
    strategy = partial(draw_strategy, strategy_chart(CASINO), CASINO)
    within = [
        report("One seat", tables(1, 400), budget_ms=5, budget_kb=32),
        report("Three seats", tables(3, 80)),
        report("Seven seats", tables(7, 40), budget_ms=10),
        report("Mixed tables", busy_bot()),
        report("Bankroll, 300 points", [bankroll(seed) for seed in range(100)]),
        report("Strategy", [strategy] * 20),
    ]
    return 0 if all(within) else 1


if __name__ == "__main__":
    sys.exit(main())
