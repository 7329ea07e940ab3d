import numpy as np
import pytest

from blackjack import CASINO, PRESETS, Move
from blackjack.coach import Chart, Row, Section, strategy_chart
from bot.ui.pictures import draw_bankroll, draw_strategy
from bot.ui.pictures.bankroll import axis_ticks
from bot.ui.pictures.palette import CORAL, MINT, index_of
from tests.support.scenes import image_of

NEW_YEAR = 1_767_225_600
DAY = 86_400
START = 50_000


def plot_of(balances, seconds_apart=0):
    """The chart between its heading and its dates."""
    points = [(NEW_YEAR + place * seconds_apart, cents) for place, cents in enumerate(balances)]
    return np.asarray(image_of(draw_bankroll(points, START)))[85:320]


def test_points_are_spaced_by_movement_not_by_time():
    balances = [START, 70_000, 20_000]
    assert (plot_of(balances) == plot_of(balances, DAY)).all()


def test_a_gain_is_green_and_lies_above_a_later_loss_in_red():
    plot = plot_of([90_000, 90_000, 10_000, 10_000])
    gain, loss = (np.argwhere(plot == index_of(colour)).mean(axis=0) for colour in (MINT, CORAL))
    assert (gain < loss).all()


@pytest.mark.parametrize(
    "balances", [[START], [0], [START] * 300, [START, START + 1], [0, 10**17], [10**14] * 2]
)
def test_any_bankroll_has_a_line_right_across_and_an_axis_that_holds_it(balances):
    line = np.isin(plot_of(balances), [index_of(MINT), index_of(CORAL)]).any(axis=0)
    assert np.ptp(np.flatnonzero(line)) > 600
    ticks = axis_ticks(min(balances), max(balances))
    assert 0 <= ticks[0] <= min(balances) <= max(balances) <= ticks[-1]
    assert 2 <= len(ticks) <= 6


def test_a_bankrolls_alt_text_gives_its_ends_and_extremes():
    points = [(NEW_YEAR, START), (NEW_YEAR, 750), (NEW_YEAR + 40 * DAY, 120_000)]
    assert draw_bankroll(points, START).alt == (
        "Chart of a bankroll from $500 on 1 Jan 2026 to $1,200 on 10 Feb 2026. "
        "Its highest is $1,200 and its lowest is $7.50."
    )


def test_a_bankroll_with_no_points_is_refused():
    with pytest.raises(ValueError, match="at least one point"):
        draw_bankroll([], START)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_strategy_fits_four_by_three_and_its_alt_text_is_whole(rules):
    picture = draw_strategy(strategy_chart(rules), rules)
    assert image_of(picture).height <= 600
    assert picture.alt.endswith(".")


def test_a_strategy_is_drawn_and_described_from_its_moves():
    def picture(*moves):
        return draw_strategy(Chart(("2", "3", "4"), (Section("Hard", (Row("9", moves),)),)), CASINO)

    early = picture(Move.DOUBLE, Move.DOUBLE, Move.HIT)
    assert early.png != picture(Move.HIT, Move.DOUBLE, Move.DOUBLE).png
    assert early.alt.endswith("hit unless told otherwise. Hard 9: double 2–3.")
