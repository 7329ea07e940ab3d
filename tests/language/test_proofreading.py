"""The pseudo-language's checks catch what they are there for."""

import pytest

from bot.language import ENGLISH
from bot.ui.controls import Action, Control, button, form
from bot.ui.page import Page, titled
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.lettering import can_draw
from bot.ui.pictures.palette import INK
from tests.support.languages import pseudo as pseudo_language
from tests.support.languages.proofreading import assert_translated, faults_in_payload

CANCEL = Control(Action.CANCEL)


@pytest.mark.parametrize(
    ("page", "fault"),
    [
        (lambda _: Page("Hello"), "untranslated.*Hello"),
        (lambda pseudo: Page(pseudo.say("Not in the source")), "untranslated"),
        (lambda _: Page(embed=titled("é", "é", footer="Page")), "in footer.text"),
        (lambda _: Page("é", rows=[[button("Go", CANCEL)]]), "in components.label"),
        (lambda _: Page(ENGLISH.money(5_00)), "not written by language.money"),
        (lambda _: Page(f"{1000:,}"), "not written by language.number"),
        (lambda pseudo: Page(pseudo.plain.money(5_00)), "where Discord reads Markdown"),
        (
            lambda pseudo: Page("é", rows=[[button(pseudo.money(5), CANCEL)]]),
            "needs language.plain",
        ),
        (lambda _: Page("é" * 2001), "Discord would refuse it"),
        (lambda _: Page("é", rows=[[button("é" * 81, CANCEL)]]), "81 characters"),
    ],
)
async def test_a_fault_is_named(pseudo, page, fault):
    with pytest.raises(AssertionError, match=fault):
        assert_translated(page(pseudo))


async def test_forms_and_suggestions_are_read_too():
    faults = "\n".join(faults_in_payload(form("Title", CANCEL, "é" * 46, "Hint").to_dict()))
    assert all(part in faults for part in ("Title", "46 characters", "Hint"))
    assert list(faults_in_payload({"choices": [{"name": "all", "value": "é"}]}))


async def test_what_is_no_word_passes(pseudo):
    text = "Ann A♠ 10♥ <@1> <t:5:R> /settings show `min` 0123abcdef"
    assert_translated(Page(f"{text} {pseudo.money(12_345_00, short=True)}"), "Ann")


async def test_a_walk_notices_english_that_is_sent_or_drawn(pseudo_server):
    await pseudo_server.env.bot.get_channel(pseudo_server.channel.id).send("Hello")
    Canvas.plain(50, INK).text("HOUSE", 0, 0, 20, INK)
    sent, drawn = pseudo_server.faults()
    assert "Hello" in sent
    assert "in a picture: 'HOUSE'" in drawn
    pseudo_server.skip_sent()


def test_it_is_two_fifths_longer_and_can_be_drawn():
    english = "The quick brown fox jumps over the lazy dog, and then it bets on every hand"
    both_cases = f"{english} {english.upper()}"
    assert len(pseudo_language.translated(english)) >= 1.4 * len(english)
    assert can_draw(pseudo_language.translated(both_cases) + pseudo_language.CURRENCY)
    assert pseudo_language.in_english(pseudo_language.translated(both_cases)) == both_cases
