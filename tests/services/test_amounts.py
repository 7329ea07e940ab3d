"""Amounts as people type them, and the quick bets that a table offers."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from blackjack import CASINO, CLASSIC, Rules
from blackjack.money import dollars
from bot.services.amounts import parse_bet, parse_cents, quick_bets


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("100", 100_00),
        ("$100", 100_00),
        (" $ 100 ", 100_00),
        ("100$", 100_00),
        ("7.5", 7_50),
        ("$7.50", 7_50),
        (".5", 50),
        ("1,000", 1_000_00),
        ("1,000,000.00", 1_000_000_00),
        ("1k", 1_000_00),
        ("1 K", 1_000_00),
        ("2.01k", 2_010_00),
        ("1.005k", 1_005_00),
        ("0.5m", 500_000_00),
        ("0", 0),
    ],
)
def test_an_amount_is_read_exactly(text, cents):
    assert parse_cents(text) == cents


@pytest.mark.parametrize(
    "text",
    [
        *["", " ", "$", "k", ".", "ten", "1kk", "1e", "0x10", "nan", "inf", "1_000", "²", "10²"],
        *["-1", "−1", "1.001", "1.000001k", "1" * 30],
        *["1.000", "1,00", "1,5k", "0,100", "1,0000", "1.000,00", "1 00", "10 20"],
    ],
)
def test_what_is_no_amount_or_could_be_two_is_not_read(text):
    assert parse_cents(text) is None


@seed(1)
@given(st.integers(0, 10**14))
def test_every_amount_that_the_bot_writes_can_be_typed_back(cents):
    assert parse_cents(dollars(cents)) == cents


@pytest.mark.parametrize(
    ("text", "funds_cents", "cents"),
    [
        ("min", 0, 10_00),
        (" Max ", 20_00, 500_00),
        ("all", 137_50, 130_00),
        ("ALL IN", 10_00, 10_00),
        ("all", 9_000_00, 500_00),
        ("30", 0, 30_00),
        ("most", 500_00, None),
    ],
)
def test_a_bet_can_be_named_by_the_tables_limits(text, funds_cents, cents):
    assert parse_bet(text, CASINO, funds_cents) == cents


def test_quick_bets_are_round_amounts():
    assert quick_bets(CLASSIC) == [100_00]
    assert set(quick_bets(CASINO)) <= {one * 100 for one in (10, 20, 50, 100, 200, 250, 500)}


@seed(1)
@given(st.integers(1, 1000), st.integers(1, 500), st.integers(0, 500))
def test_quick_bets_are_legal_span_the_limits_and_fit_a_row(step, low, spread):
    rules = Rules(min_bet=low * step, max_bet=(low + spread) * step, bet_step=step)
    bets = quick_bets(rules)
    assert all(map(rules.allows_bet, bets))
    assert (bets[0], bets[-1]) == (rules.min_bet_cents, rules.max_bet_cents)
    assert len(set(bets)) == len(bets) <= 4
