"""The coach's CPU time and memory: `python -m benchmarks.coach`.

Times are also given as multiples of the engine dealing and playing one round, measured in the same
run, so that they can be compared between machines.
"""

import os
import random
import statistics
import time
import tracemalloc
from itertools import combinations

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # As `holecard` does.

from blackjack import CASINO, CLASSIC, PRESETS, Deck, Game, Move, parse_cards
from blackjack.coach import advise, advise_hand, house_edge_percent

CARDS = parse_cards("A 2 3 4 5 6 7 8 9 10")
HANDS = {"unpaired": list(combinations(CARDS, 2)), "pairs": [(card, card) for card in CARDS]}
SLOWEST_RULES = CASINO.changed({"decks": 8, "hits_soft_17": True, "resplit_aces": True})
ROUNDS = 3000


def cpu_ms(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return (time.process_time() - start) * 1000


def new_game(rules, seats, dice):
    bets = dict.fromkeys(range(1, seats + 1), rules.min_bet_cents)
    return Game(rules, Deck(rules.decks, dice.randbytes(32)), bets)


def engine_round(dice):
    game = new_game(CLASSIC, 1, dice)
    game.view()
    game.play(1, Move.STAND)
    game.view()


def opening_times(rules, hands):
    """The least of three tries each, since other programs only ever add time."""
    return [
        min(cpu_ms(advise_hand, rules, hand, upcard) for _ in range(3))
        for hand in hands
        for upcard in CARDS
    ]


def table_times(rules, seats):
    """Every decision of many rounds, played as the coach advises."""
    dice = random.Random(1)
    times = []
    for _ in range(ROUNDS // seats):
        game = new_game(rules, seats, dice)
        while game.acting_seats:
            seat, view = game.acting_seats[0], game.view()
            start = time.process_time()
            advice = advise(view, seat)
            times.append((time.process_time() - start) * 1000)
            game.play(seat, advice.best)
    return times


def report(name, times, unit_ms):
    median, mean = statistics.median(times), statistics.fmean(times)
    print(f"{name:<32}{median:>10.2f}{mean:>10.2f}{max(times):>10.1f}{mean / unit_ms:>14.1f}")


def main():
    tracemalloc.start()
    for rules in (CLASSIC.changed({"decks": 2}), SLOWEST_RULES, *PRESETS.values()):
        house_edge_percent(rules.changed({"decks": 7}))
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"Tables: {kept / 1e6:.1f} MB kept, {peak / 1e6:.1f} MB at the peak of a house edge\n")

    dice = random.Random(1)
    unit_ms = statistics.median(cpu_ms(engine_round, dice) for _ in range(ROUNDS))
    print(f"{'CPU time':<32}{'median ms':>10}{'mean ms':>10}{'worst ms':>10}{'engine rounds':>14}")
    for name, hands in HANDS.items():
        report(f"{name}, casino", opening_times(CASINO, hands), unit_ms)
        report(f"{name}, 8 decks, H17", opening_times(SLOWEST_RULES, hands), unit_ms)
    for name, rules in PRESETS.items():
        for seats in (1, 5):
            report(f"in play, {name}, {seats} seated", table_times(rules, seats), unit_ms)
    for name, rules in (*PRESETS.items(), ("8 decks, H17", SLOWEST_RULES)):
        report(f"house edge, {name}", [cpu_ms(house_edge_percent, rules)], unit_ms)


if __name__ == "__main__":
    main()
