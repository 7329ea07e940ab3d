"""Amounts as people type them, and the quick bets that a table offers."""

import re
from decimal import Decimal

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from blackjack import CASINO, CLASSIC, Rules
from blackjack.money import dollars
from bot.language import ENGLISH
from bot.services import refusals
from bot.services.amounts import (
    Purse,
    legal_bet,
    parse_bet,
    parse_cents,
    parse_share,
    quick_bets,
    tidy,
)
from bot.ui.screens.betting import bet_choices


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


@pytest.mark.parametrize(
    ("text", "dollars_bet"),
    [
        *[(text, 250) for text in ("half", "50%", "50 %", "½", "５０％", "51.9%")],
        *[(text, 100) for text in ("1e2", "１００", "١٠٠", "\u200f100", "100 dollars")],
        ("33%", 160),
        ("quarter", 120),
        ("Minimum", 10),
    ],
)
def test_a_share_rounds_down_to_a_legal_bet_and_any_keyboard_will_do(text, dollars_bet):
    assert legal_bet(text, CASINO, 500_00) == dollars_bet * 100


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        (refusals.AmbiguousAmount, ["1.000", "1,50", "$1.000,00", "1,5k"]),
        (refusals.BadAmount, ["abc", "", "150%", "10 20", "10²", "5 (k)", "9" * 5000]),
        (refusals.BadBet, ["5", "15", "510", "0", "-10", "1%", "0%"]),
    ],
)
def test_a_refused_bet_has_its_true_cause(cause, texts):
    for text in texts:
        with pytest.raises(cause):
            legal_bet(text, CASINO, 500_00)


@st.composite
def tables(draw):
    step, low, spread = (draw(st.integers(least, 500)) for least in (1, 1, 0))
    return Rules(min_bet=low * step, max_bet=(low + spread) * step, bet_step=step)


@seed(1)
@given(tables(), st.integers(0, 10**8), st.integers(0, 10**3))
def test_a_suggestions_label_bets_the_same_as_its_value(rules, funds_cents, steps):
    for choice in bet_choices("", Purse(rules, funds_cents, steps * rules.bet_step_cents), ENGLISH):
        assert legal_bet(choice.name, rules, funds_cents) == int(choice.value) * 100


@seed(1)
@given(
    st.integers(0, 10**14),
    st.sampled_from(["", ",", " ", "\u00a0", "\u202f", "'", "’"]),
    st.sampled_from("0０٠۰०"),
    st.sampled_from(["{}", "${}", " {} $", "＄{}", "{} Dollars"]),
)
def test_an_amount_is_the_same_however_it_is_dressed(cents, gap, zero, dress):
    written = f"{cents // 100:,}.{cents % 100:02}".replace(",", gap)
    in_script = written.translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})
    assert parse_cents(dress.format(in_script)) == cents


PIECES = [*"0123456789", "000", *",. $%-+ekm'()/²½５٣\u200e", "all", "half", "min", " (minimum)"]
TYPED = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=12)


@seed(1)
@given(TYPED, tables(), st.integers(0, 10**8))
def test_anything_typed_is_a_legal_bet_or_a_refusal(text, rules, funds_cents):
    try:
        cents = legal_bet(text, rules, funds_cents)
    except (refusals.BadAmount, refusals.AmbiguousAmount, refusals.BadBet):
        return
    assert rules.allows_bet(cents)
    if parse_share(text) is not None:
        assert cents <= max(funds_cents, rules.min_bet_cents)


@seed(1)
@given(TYPED)
def test_whatever_is_read_as_a_number_is_the_number_that_python_reads(text):
    if (cents := parse_cents(text)) is not None:
        bare = re.sub(r"\(.*|dollars?|[$,' ]", "", tidy(text))
        assert cents == Decimal(bare.replace("k", "e3").replace("m", "e6")) * 100
        assert not re.search(r"[0-9][,' ](?![0-9]{3}(?![0-9]))[0-9]", tidy(text))
