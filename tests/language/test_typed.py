"""Amounts typed in each language."""

import re
from decimal import Decimal
from functools import cache

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from blackjack import CASINO
from bot.language import ENGLISH, Language, catalogue
from bot.language.catalogue import Catalogue
from bot.language.conventions import conventions_of
from bot.language.typed import amount_word, standard_amount
from bot.services import refusals
from bot.services.amounts import legal_bet, parse_bet, parse_cents
from bot.ui.text import plain_name

CODES = ["es", "pt-BR", "fr", "de", "it", "pl", "tr", "ru", "uk", "id", "vi", "ja", "ko", "zh-CN"]
CURRENCIES = [
    "$",
    "",
    "€",
    "R$",
    "🪙",
    "coins",
    "@everyone",
    "**",
    "=1+1",
    "ريال",
    "k",
    "000",
    "(a)",
]
every_language = pytest.mark.parametrize("code", ["en", *CODES])


@cache
def speaking(code, currency="$"):
    return Language(Catalogue(code, conventions_of(code)), *[plain_name(currency)] * 2)


def cents_of(text, language):
    return parse_cents(standard_amount(text, language))


@every_language
@seed(1)
@settings(max_examples=60)
@given(st.integers(0, 10**14), st.sampled_from(CURRENCIES), st.booleans())
def test_whatever_is_printed_as_an_amount_reads_back_as_the_same(code, cents, currency, signed):
    language = speaking(code, currency)
    assert cents_of(language.money(cents, signed=signed), language) == cents
    whole = str(cents // 100)
    three_figures = int(whole[:3].ljust(len(whole), "0")) * 100 if whole[3:] else cents
    assert cents_of(language.money(cents, signed=signed, short=True), language) == three_figures


@every_language
def test_a_loss_typed_back_is_not_taken_for_a_gain(code):
    language = speaking(code)
    with pytest.raises(refusals.BadBet):
        legal_bet(standard_amount(language.money(-100_00), language), CASINO, 500_00)


PIECES = [*"0123456789", "000", *",.,. $%km'", "all", "half", "min", " (minimum)"]
TYPED = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)


@seed(1)
@given(TYPED, st.sampled_from(CODES), st.sampled_from(["$", "", "€", "coins"]))
def test_what_is_an_amount_in_english_keeps_its_meaning(text, code, currency):
    if (cents := parse_bet(text, CASINO, 500_00)) is not None:
        assert parse_bet(standard_amount(text, speaking(code, currency)), CASINO, 500_00) == cents


@seed(1)
@given(st.from_regex(r"[0-9]{1,4}([.,][0-9]{1,3}){1,3}", fullmatch=True))
def test_an_unclear_amount_is_read_only_as_the_language_writes_it(text):
    if parse_cents(text) is None:
        assert cents_of(text, ENGLISH) is cents_of(text, speaking("ja")) is None
        if (cents := cents_of(text, speaking("de"))) is not None:
            assert cents == Decimal(text.replace(".", "").replace(",", ".")) * 100
            assert not re.search(r"\.(?![0-9]{3}(?![0-9]))", text)


@pytest.mark.parametrize(
    ("text", "portuguese", "russian"),
    [
        ("7.50", 7_50, 7_50),
        ("1,000", 1000_00, 1000_00),
        ("2,50", 2_50, 2_50),
        ("1.000", 1000_00, None),
        ("1.000,50", 1000_50, None),
        ("1 000,50", None, 1000_50),
        ("1,5k", 1500_00, 1500_00),
        ("1.00,5", None, None),
        ("0,100", None, None),
    ],
)
def test_commas_and_points(text, portuguese, russian):
    assert [cents_of(text, speaking(code)) for code in ("pt-BR", "ru")] == [portuguese, russian]


@pytest.mark.parametrize("text", ["100 coins", "100coins", "100 COINS", "coins 100", "$100", "100"])
def test_a_servers_currency_may_be_typed_or_left_out(text):
    assert cents_of(text, speaking("en", "coins")) == 100_00


def test_words_and_suggestions_are_read_in_the_players_language(install_catalogue):
    install_catalogue(
        "ru",
        'msgctxt "typed amount"\nmsgid "all"\nmsgstr "всё, ва-банк"\n\n'
        'msgctxt "typed amount"\nmsgid "half"\nmsgstr "половина, max"\n\n'
        'msgctxt "after a suggested bet"\nmsgid "last bet"\nmsgstr "как раньше"\n',
    )
    russian = Language(catalogue.load("ru"))
    typed = ["Всё", "все", "ВА-БАНК", "all", "половина", "max", "1 000 $ (как раньше)"]
    assert [parse_bet(standard_amount(one, russian), CASINO, 200_00) for one in typed] == [
        *(200_00, 200_00, 200_00, 200_00, 100_00, 500_00, 1000_00)
    ]
    assert [amount_word(one, russian) for one in ("all", "min")] == ["всё", "min"]
    assert parse_bet(standard_amount("всё", ENGLISH), CASINO, 200_00) is None
