"""People's names inside the bot's own lines."""

import sys
import unicodedata

import pytest

from bot.ui.text import escape, plain_name


@pytest.mark.parametrize("show", [escape, plain_name])
def test_exactly_the_names_that_could_reorder_a_line_are_isolated(show):
    for name in ("محمد", "דנה", "Ann ٣", "Ann\u200f", "ދިވެހި", "𞤀𞤣𞤤𞤢𞤥"):
        assert show(name) == f"\u200e\u2068{name}\u2069\u200e"
    for name in ("Ann", "Zoë 7", "李", "Дима", "देव", "👩‍🚀"):
        assert show(name) == name


def test_no_right_to_left_character_is_missed():
    for letter in map(chr, range(sys.maxunicode)):
        if unicodedata.bidirectional(letter) in ("R", "AL", "AN"):
            assert f"\u2068{letter}\u2069" in plain_name(letter)


@pytest.mark.parametrize("show", [escape, plain_name])
def test_a_name_cannot_end_its_own_isolation(show):
    assert show("م\u2069\u202eم") == show("مم")
