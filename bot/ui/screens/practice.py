"""/practice, and its Progress."""

from collections import Counter

from discord import ButtonStyle

from blackjack.coach import Row, Section
from blackjack.drills import Drill, Mastery, Topic
from bot.services.coaching.mistakes import ANY_PRESET
from bot.services.coaching.practice import PracticeView
from bot.ui.controls import Action, Control, button
from bot.ui.drawing import try_drawing
from bot.ui.page import Page, card
from bot.ui.pictures import Picture
from bot.ui.pictures.progress import draw_progress
from bot.ui.screens.chart_words import guideline_sentence, rows_text
from bot.ui.screens.questions import move_buttons, outcome_lines, practice_button, question_card
from bot.ui.table.buttons import MOVES_ACROSS
from bot.ui.text import counted

AS_TEXT = "text"
RESUME = "resume"
"""What a custom id has in place of a topic, to go on with the sitting under way."""
_OPENING = "Nothing is staked, so stop whenever you like. What you miss will come back."
_RULES_TO_WORK_ON = 3
_TITLES = {
    Topic.ALL: "Practice",
    Topic.HARD: "Practice · hard hands",
    Topic.SOFT: "Practice · soft hands",
    Topic.PAIRS: "Practice · pairs",
    Topic.MISTAKES: "Practice · your mistakes",
}
_WORDS = {Mastery.KNOWN: "known", Mastery.LEARNING: "learning", Mastery.MISSED: "missed"}


def practice_page(view: PracticeView, picture: Picture | None) -> Page:
    sitting = view.sitting
    question, preset = sitting.question, sitting.question.rules.preset
    lines = outcome_lines(view.verdict, stale=view.stale) or [_OPENING]
    of_mistakes = sitting.topic is Topic.MISTAKES
    facts = [] if of_mistakes else [f"{preset.title()} rules"]
    if sitting.answered:
        facts.append(f"{sitting.right:,} of {sitting.answered:,} right")
    others = [button("Progress", Control(Action.PROGRESS, argument=preset))]
    if view.mistakes_left:
        facts.append(f"{view.mistakes_left} to put right")
    elif view.mistakes_left == 0:
        facts.append("all put right")
        others.append(practice_button("All hands", Topic.ALL, preset))
    elif sitting.streak > 2:
        facts.append(f"{sitting.streak:,} in a row")
    asked = f"{sitting.topic},{sitting.preset if of_mistakes else preset},{sitting.question_id}"
    moves = move_buttons(question, lambda move: Control(Action.ANSWER, argument=f"{asked},{move}"))
    title, footer = _TITLES[sitting.topic], " · ".join(facts)
    embed = question_card(title, lines, question, view.verdict, footer, with_rules=of_mistakes)
    rows = [moves[:MOVES_ACROSS], moves[MOVES_ACROSS:] + others]
    return Page(embed=embed, rows=rows, picture=picture)


def progress_page(drill: Drill, *, as_picture: bool, can_switch: bool) -> Page:
    strategy, progress = drill.strategy, drill.progress
    preset = strategy.rules.preset

    def masteries(section: Section, row: Row) -> list[Mastery]:
        return progress.row_mastery(strategy, section.kind, row)

    squares = Counter(
        mastery
        for section in strategy.chart.sections
        for row in section.rows
        for mastery in masteries(section, row)
    )
    counts = (
        f"{squares[Mastery.KNOWN]} of {squares.total()} known · "
        f"{squares[Mastery.LEARNING]} learning · {squares[Mastery.MISSED]} missed"
    )
    lines = [f"**{counts}**"]
    weak = [guideline_sentence(strategy.guideline(cell)) for cell in drill.weak_spots()]
    resume = Control(Action.PRACTICE, argument=f"{RESUME},{preset}")
    buttons = [button("Practise", resume, ButtonStyle.success)]
    if weak:
        costliest = list(dict.fromkeys(weak))[:_RULES_TO_WORK_ON]
        lines += ["Most worth learning:", *(f"- {sentence}" for sentence in costliest)]
        buttons.append(
            practice_button("My mistakes", Topic.MISTAKES, ANY_PRESET, ButtonStyle.primary)
        )
    if can_switch:
        label, argument = (
            ("As text", f"{preset},{AS_TEXT}") if as_picture else ("As a chart", preset)
        )
        buttons.append(button(label, Control(Action.SWITCH_PROGRESS, argument=argument)))

    text = rows_text(
        strategy.chart, lambda *place: [_WORDS.get(one, "") for one in masteries(*place)]
    )
    alt = f"The strategy chart, coloured by what you know: {counts}. As text has the rest."
    footer = f"{counted(progress.answers, 'answer')} so far, in every server."
    return Page(
        embed=card(f"Progress · {preset} rules", *lines, footer=footer),
        rows=[buttons],
        picture=try_drawing(lambda: draw_progress(strategy, progress, alt)) if as_picture else None,
        instead_of_picture=text or "Each hand that you answer is listed here.",
    )
