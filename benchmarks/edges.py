"""The coach's house edges against the real engine: `python -m benchmarks.edges [ROUNDS]`.

The coach plays the same seeded shuffles of `casino` without surrender, and with each change to it.
The exit status is 1 if a calculated figure is outside the measured one's error.
"""

import argparse
import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # As `holecard` does.

from blackjack.coach import house_edge_percent
from tests.support.coached import CHANGES, PLAIN, STANDARD_ERRORS, Estimate, losses

ROUNDS = 100_000


def report(name, calculated, estimate):
    agrees = estimate.covers(calculated)
    measured = f"{estimate.edge:.3f} ± {estimate.error:.3f}"
    print(f"{name:<32}{calculated:>12.3f}{measured:>18}  {'agrees' if agrees else 'DIFFERS'}")
    return agrees


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", nargs="?", type=int, default=ROUNDS)
    rounds = parser.parse_args().rounds
    print(f"{rounds:,} rounds each; percentage points, ± {STANDARD_ERRORS} standard errors")
    print(f"{'House edge':<32}{'calculated':>12}{'measured':>18}")
    plain_edge, plain_losses = house_edge_percent(PLAIN), losses(PLAIN, rounds)
    agreed = [report("no change", plain_edge, Estimate.of(plain_losses))]
    for name, change in CHANGES.items():
        rules = PLAIN.changed(change)
        edge, lost = house_edge_percent(rules), losses(rules, rounds)
        agreed += [
            report(name, edge, Estimate.of(lost)),
            report("  what it adds", edge - plain_edge, Estimate.of_change(lost, plain_losses)),
        ]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
