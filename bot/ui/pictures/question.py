"""A question of practice or the puzzle: the house's card on the left, the hand on the right."""

from blackjack.drills import Question
from bot.language import Language
from bot.ui.hand_words import total_text
from bot.ui.pictures.canvas import WIDTH, Box, Picture
from bot.ui.pictures.cards import CardSize, draw_cards
from bot.ui.pictures.felt import empty_table
from bot.ui.pictures.labels import Tag, draw_tag
from bot.ui.pictures.palette import BLACK, GOLD, INK
from bot.ui.pictures.words import drawable

_HEIGHT = 264
_CARD = CardSize(112)  # As at a table of few seats, so the two share their cached cards.
_STEP = _CARD.width + 10
_WIDEST_HAND = 380
_TOP = 20
_TEXT_SIZE = 30
_HOUSE_X, _HAND_X = WIDTH // 4 + 10, 3 * WIDTH // 4 - 10


def draw_question(question: Question, language: Language) -> Picture:
    canvas = empty_table(_HEIGHT, None)
    drawn = drawable(language)
    house = drawn.say("HOUSE", context="picture")
    you = drawn.say("YOU · {total}", context="picture", total=total_text(question.hand_view, drawn))
    sides = (
        (_HOUSE_X, (question.upcard, None) if question.upcard else (), Tag(house)),
        (_HAND_X, question.hand, Tag(you, GOLD, INK)),
    )
    for x, cards, tag in sides:
        gaps = (len(cards) or 2) - 1
        step = min(_STEP, (_WIDEST_HAND - _CARD.width) // max(gaps, 1))
        left = x - (gaps * step + _CARD.width) // 2
        if cards:
            draw_cards(canvas, cards, _CARD, left, _TOP, step)
        else:
            for place in range(gaps + 1):
                outline = Box(left + place * step, _TOP, _CARD.width, _CARD.height)
                canvas.panel(outline, _CARD.radius, (*BLACK, 36), (*GOLD, 150))
        draw_tag(canvas, tag, x, _TOP + _CARD.height + 22, _TEXT_SIZE)
    return canvas.finish(_describe(question, language))


def _describe(question: Question, language: Language) -> str:
    if question.upcard:
        house = language.say("The house shows {card}.", card=question.upcard)
    else:
        house = language.say("The house has no cards yet.")
    cards, total = " ".join(map(str, question.hand)), total_text(question.hand_view, language)
    hand = language.say("Your hand is {cards} ({total}).", cards=cards, total=total)
    return f"{house} {hand}"
