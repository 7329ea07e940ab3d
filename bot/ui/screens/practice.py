"""/practice, and its Progress."""

from collections import Counter

from discord import ButtonStyle

from blackjack.coach import Row, Section
from blackjack.drills import Drill, Mastery, Topic
from bot.language import Language, Phrase
from bot.services.coaching.mistakes import ANY_PRESET
from bot.services.coaching.own_rules import MINE
from bot.services.coaching.practice import PracticeView
from bot.ui.chart_words import guideline_sentence, rows_text
from bot.ui.controls import Action, Control, button
from bot.ui.drawing import try_drawing
from bot.ui.page import Page, titled
from bot.ui.pictures import Picture
from bot.ui.pictures.progress import draw_progress
from bot.ui.screens.questions import (
    move_buttons,
    outcome_lines,
    practice_button,
    question_card,
    rules_name,
)
from bot.ui.table.buttons import move_rows

AS_TEXT = "text"
RESUME = "resume"
"""What a custom id has in place of a topic, to go on with the sitting under way."""
_OPENING = Phrase("Nothing is staked, so stop whenever you like. What you miss will come back.")
_RULES_TO_WORK_ON = 3
_TITLES = {
    Topic.ALL: Phrase("Practice", context="title"),
    Topic.HARD: Phrase("Practice · hard hands", context="title"),
    Topic.SOFT: Phrase("Practice · soft hands", context="title"),
    Topic.PAIRS: Phrase("Practice · pairs", context="title"),
    Topic.MISTAKES: Phrase("Practice · your mistakes", context="title"),
}
_WORDS = {
    Mastery.KNOWN: Phrase("known", context="chart"),
    Mastery.LEARNING: Phrase("learning", context="chart"),
    Mastery.MISSED: Phrase("missed", context="chart"),
}


def practice_page(view: PracticeView, picture: Picture | None, language: Language) -> Page:
    sitting, verdict = view.sitting, view.verdict
    question = sitting.question
    preset = MINE if sitting.preset == MINE else question.rules.preset
    lines = outcome_lines(verdict, language, stale=view.stale) or [language.say(_OPENING)]
    of_mistakes = sitting.topic is Topic.MISTAKES
    facts = [] if of_mistakes else [rules_name(preset, language)]
    others = [button(language.label("Progress"), Control(Action.PROGRESS, argument=preset))]
    if view.mistakes_left == 0:
        others.append(practice_button(language.label("All hands"), Topic.ALL, preset))
    asked = f"{sitting.topic},{sitting.preset if of_mistakes else preset},{sitting.question_id}"
    moves = move_buttons(
        question, lambda move: Control(Action.ANSWER, argument=f"{asked},{move}"), language
    )
    title, footer = language.say(_TITLES[sitting.topic]), " · ".join(facts + _score(view, language))
    with_rules = of_mistakes or (preset == MINE and not verdict)
    embed = question_card(title, lines, question, verdict, footer, language, with_rules=with_rules)
    return Page(embed=embed, rows=move_rows(moves, others), picture=picture)


def _score(view: PracticeView, language: Language) -> list[str]:
    sitting, number, facts = view.sitting, language.number, []
    if sitting.answered:
        right, answered = number(sitting.right), number(sitting.answered)
        facts.append(language.say("{right} of {answered} right", right=right, answered=answered))
    if view.mistakes_left:
        facts.append(language.say("{mistakes} to put right", mistakes=number(view.mistakes_left)))
    elif view.mistakes_left == 0:
        facts.append(language.say("all put right"))
    elif view.differences_left:
        facts.append(
            language.plural(
                "{count} difference to learn", "{count} differences to learn", view.differences_left
            )
        )
    elif sitting.streak > 2:
        facts.append(language.say("{right} in a row", right=number(sitting.streak)))
    return facts


def progress_page(
    drill: Drill, preset: str, language: Language, *, as_picture: bool, can_switch: bool
) -> Page:
    strategy, progress = drill.strategy, drill.progress

    def masteries(section: Section, row: Row) -> list[Mastery]:
        return progress.row_mastery(strategy, section.kind, row)

    def words(section: Section, row: Row) -> list[str]:
        return [
            language.say(_WORDS[one]) if one in _WORDS else "" for one in masteries(section, row)
        ]

    squares = Counter(
        mastery
        for section in strategy.chart.sections
        for row in section.rows
        for mastery in masteries(section, row)
    )
    # Translators: These count the squares of a strategy chart.
    counts = language.say(
        "{known} of {total} known · {learning} learning · {missed} missed",
        known=squares[Mastery.KNOWN],
        total=squares.total(),
        learning=squares[Mastery.LEARNING],
        missed=squares[Mastery.MISSED],
    )
    lines = [f"**{counts}**"]
    weak = [guideline_sentence(strategy.guideline(cell), language) for cell in drill.weak_spots()]
    resume = Control(Action.PRACTICE, argument=f"{RESUME},{preset}")
    buttons = [button(language.label("Practise"), resume, ButtonStyle.success)]
    if weak:
        costliest = list(dict.fromkeys(weak))[:_RULES_TO_WORK_ON]
        lines += [language.say("Most worth learning:"), *(f"- {one}" for one in costliest)]
        label = language.label("My mistakes")
        buttons.append(practice_button(label, Topic.MISTAKES, ANY_PRESET, ButtonStyle.primary))
    if can_switch:
        label = language.label("As text" if as_picture else "As a chart")
        argument = f"{preset},{AS_TEXT}" if as_picture else preset
        buttons.append(button(label, Control(Action.SWITCH_PROGRESS, argument=argument)))

    text = rows_text(strategy.chart, words, language)
    alt = language.say(
        "The strategy chart, coloured by what you know: {counts}. {button} has the rest.",
        counts=counts,
        button=language.label("As text"),
    )
    title = language.say("Progress · {rules}", context="title", rules=rules_name(preset, language))
    footer = language.plural(
        "{count} answer so far, in every server.",
        "{count} answers so far, in every server.",
        progress.answers,
    )
    return Page(
        embed=titled(title, *lines, footer=footer),
        rows=[buttons],
        picture=try_drawing(lambda: draw_progress(strategy, progress, alt, language))
        if as_picture
        else None,
        instead_of_picture=text or language.say("Each hand that you answer is listed here."),
    )
