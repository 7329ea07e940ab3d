"""Sentences, numbers and money, and what becomes of a translation that is broken."""

import logging
from datetime import date

import pytest

from bot.language import ENGLISH, Language, Phrase, catalogue
from bot.language.catalogue import Catalogue
from bot.language.conventions import conventions_of

SOUND = """
msgid "You have {amount}."
msgstr "У вас {amount}."

msgctxt "button"
msgid "Double"
msgstr "Удвоить"

msgctxt "button"
msgid "Bet {amount}"
msgstr "Ставка {amount}"

msgctxt "choice"
msgid "casino"
msgstr "казино"

msgctxt "place"
msgid "#{number}"
msgstr "{number}-е"

msgid "{count} round"
msgid_plural "{count} rounds"
msgstr[0] "{count} раунд"
msgstr[1] "{count} раунда"
msgstr[2] "{count} раундов"
"""


def written_as(code):
    return Language(Catalogue(code, conventions_of(code)))


def spaced(text):
    return text.replace("\u00a0", " ")


@pytest.fixture
def russian_with(install_catalogue):
    def load(entries=""):
        install_catalogue("ru", f"{entries}\n{SOUND}")
        return Language(catalogue.load("ru"))

    return load


def test_a_sentence_is_found_by_its_english_and_its_context(russian_with):
    russian = russian_with()
    assert russian.say("You have {amount}.", amount="{x}") == "У вас {x}."
    assert russian.label("Double") == russian.say(Phrase("Double", context="button")) == "Удвоить"
    assert russian.say("Double") == "Double"
    assert [russian.choice(one) for one in ("casino", "simple")] == ["казино", "simple"]
    assert russian.say("New to {name}.", name="Ann") == "New to Ann."


def test_a_count_picks_its_form(russian_with):
    def rounds(language):
        counts = (0, 1, 2, 11, 21, 1000)
        return spaced(
            "|".join(language.plural("{count} round", "{count} rounds", n) for n in counts)
        )

    assert rounds(ENGLISH) == "0 rounds|1 round|2 rounds|11 rounds|21 rounds|1,000 rounds"
    assert rounds(russian_with()) == "0 раундов|1 раунд|2 раунда|11 раундов|21 раунд|1 000 раундов"


@pytest.mark.parametrize(
    "translation",
    ["Привет", "Привет, {имя}", "{name} {other}", "{name.__class__}", "{name} {", "**{name}"],
)
def test_a_broken_entry_falls_back_alone_and_is_logged(russian_with, caplog, translation):
    russian = russian_with(f'msgid "Hello, {{name}}"\nmsgstr "{translation}"\n')
    assert russian.say("Hello, {name}", name="Ann") == "Hello, Ann"
    assert russian.label("Double") == "Удвоить"
    assert "In ru.po, 'Hello, {name}'" in caplog.text


def test_a_plural_that_lacks_a_form_is_english_for_every_count(russian_with):
    russian = russian_with(
        'msgid "{count} day"\nmsgid_plural "{count} days"\n'
        'msgstr[0] "{count} день"\nmsgstr[1] "{count} дня"\n'
    )
    assert [russian.plural("{count} day", "{count} days", n) for n in (1, 5)] == ["1 day", "5 days"]


def test_a_fuzzy_entry_is_not_used(russian_with):
    assert russian_with('#, fuzzy\nmsgid "Hit"\nmsgstr "Удар"\n').say("Hit") == "Hit"


def test_a_label_that_its_values_make_too_long_is_english(russian_with):
    russian = russian_with()
    assert russian.label("Bet {amount}", amount="9" * 73) == "Ставка " + "9" * 73
    assert russian.label("Bet {amount}", amount="9" * 74) == "Bet " + "9" * 74


def test_a_line_that_is_not_gettext_costs_no_other_entry(russian_with):
    assert russian_with("Oops\n").label("Double") == "Удвоить"


def test_a_file_from_windows_reads_the_same(install_catalogue):
    path = install_catalogue("ru", SOUND)
    path.write_text(path.read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert Language(catalogue.load("ru")).label("Double") == "Удвоить"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.encode("cp1251"),
        lambda text: text.replace("nplurals=3", "nplurals=2").encode(),
        lambda text: text.replace("plural=n", "plural=import n").encode(),
    ],
)
def test_a_catalogue_that_cannot_be_read_leaves_english(install_catalogue, caplog, spoil):
    path = install_catalogue("ru", SOUND)
    path.write_bytes(spoil(path.read_text("utf-8")))
    with caplog.at_level(logging.WARNING):
        assert (
            Language(catalogue.load("ru")).plural("{count} round", "{count} rounds", 5)
            == "5 rounds"
        )
    assert "ru.po cannot be read" in caplog.text


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("en", "1,234.5|12.5%|−$1,234.50|+$12.5K|A, B and C|A or B|5 March|5 Mar 2026"),
        (
            "pt-BR",
            "1.234,5|12,5%|−$ 1.234,50|+$ 12,5K|A, B e C|A ou B|5 de março|5 de mar. de 2026",
        ),
        ("de", "1.234,5|12,5 %|−1.234,50 $|+12,5K $|A, B und C|A oder B|5. März|5. März 2026"),
        ("tr", "1.234,5|%12,5|−$1.234,50|+$12,5K|A, B ve C|A veya B|5 Mart|5 Mar 2026"),
        ("ja", "1,234.5|12.5%|−$1,234.50|+$12.5K|A、B、C|AまたはB|3月5日|2026年3月5日"),
    ],
)
def test_each_language_writes_in_its_own_way(code, written):
    language, day = ENGLISH if code == "en" else written_as(code), date(2026, 3, 5)
    parts = (
        language.number(1234.5),
        language.percent(0.125, 1),
        language.money(-1234_50),
        language.money(12_599_00, signed=True, short=True),
        language.all_of("ABC"),
        language.one_of("AB"),
        language.date(day),
        language.date(day, year=True),
    )
    assert spaced("|".join(parts)) == written


def test_a_place_is_written_as_its_translator_says(russian_with):
    places = [ENGLISH.place(one) for one in (1, 2, 3, 4, 11, 112, 1021)]
    assert places == ["1st", "2nd", "3rd", "4th", "11th", "112th", "1,021st"]
    assert russian_with().place(3) == "3-е"


def test_a_sign_goes_where_the_language_puts_it_and_a_word_comes_after():
    def hundred(currency):
        return spaced(Language(ENGLISH.catalogue, currency).money(100_00))

    assert [hundred(one) for one in ("€", "R$", "coins", "🪙")] == [
        *("€100", "R$100", "100 coins", "100 🪙")
    ]
    assert written_as("de").chips.money_range(10_00, 1000_00) == "10–1.000"
    assert ENGLISH.money_range(10_00, 10_00) == "$10"
    assert ENGLISH.money(0, signed=True) == "$0"
