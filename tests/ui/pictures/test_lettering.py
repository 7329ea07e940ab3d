import pytest

from bot.language import ENGLISH
from bot.ui.pictures.lettering import drawable_name


@pytest.mark.parametrize("name", ["Zoë", "Дилер", "Τύχη", "Nguyễn", "x_x", "**bold**", ":-)"])
def test_a_name_that_the_font_has_is_kept(name):
    assert drawable_name(name) == name


@pytest.mark.parametrize(
    "name", ["🎲 Lucky 🎲", "꧁Lucky꧂", "𝓛𝓾𝓬𝓴𝔂", "Lucky ツ", "\u202eLucky\n", "Luc\u0336ky\ufe0f"]
)
def test_ornaments_are_dropped(name):
    assert drawable_name(name) == "Lucky"


@pytest.mark.parametrize(
    "name", ["玩家", "玩家1", "لاعب", "🎲", "[🎲]", "Lu玩cky", "\u3164", " ", ""]
)
def test_a_name_that_needs_missing_letters_is_not_drawn(name):
    assert drawable_name(name) is None


@pytest.mark.parametrize(
    ("cents", "text"),
    [(750, "$7.50"), (1_250_000, "$12.5K"), (99_999_000, "$999K"), (-100_000_000, "−$1M")],
)
def test_short_amounts_never_round_up(cents, text):
    assert ENGLISH.money(cents, short=True) == text
