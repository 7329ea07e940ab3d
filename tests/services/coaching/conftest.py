import pytest

from blackjack import PRESETS
from blackjack.coach import cells_of, solve_cell


@pytest.fixture(autouse=True, scope="package")
def _solved_beforehand():
    """The coach keeps its cells. On a busy machine, SimCord would give up waiting for them."""
    for rules in PRESETS.values():
        for cell in cells_of(rules):
            solve_cell(rules, cell)
