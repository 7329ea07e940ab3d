"""How practice and the puzzle show a question, and the verdict on the one before."""

from collections.abc import Callable, Sequence

import discord
from discord import ButtonStyle

from blackjack import Card, Move, Rules
from blackjack.coach import Cell, HandKind
from blackjack.drills import Question, Topic, Verdict
from bot.language import Language, Phrase
from bot.services.coaching.own_rules import MINE
from bot.ui.chart_words import cell_label, guideline_sentence
from bot.ui.controls import Action, Component, Control, button
from bot.ui.hand_words import move_label, total_text
from bot.ui.page import titled
from bot.ui.screens.setting_words import setting_line
from bot.ui.table.buttons import move_style

_RIGHT_COLOUR, _WRONG_COLOUR = 0x2DC770, 0xF23F43
_SMALLEST_COST = 0.001
_RULES_NAMES = {
    "casino": Phrase("Casino rules"),
    "classic": Phrase("Classic rules"),
    "simple": Phrase("Simple rules"),
    MINE: Phrase("Your rules"),
}


def rules_name(preset: str, language: Language) -> str:
    return language.say(_RULES_NAMES[preset])


def _verdict_line(verdict: Verdict, language: Language) -> str:
    played, charted = move_label(verdict.move, language), verdict.chart_move
    hand = cell_label(_as_held(verdict), language)
    if verdict.correct:
        # Translators: {hand} is a label that cannot be inflected, such as "soft 18 against A".
        outcome = language.say("✅ **{move}** is right for {hand}.", move=played, hand=hand)
    else:
        outcome = language.say(
            "❌ Not {move}, which costs {share} of the bet: **{best}** is right for {hand}."
            if verdict.cost >= _SMALLEST_COST
            else "❌ Not {move}, which costs under {share} of the bet: "
            "**{best}** is right for {hand}.",
            move=played,
            share=language.percent(max(verdict.cost, _SMALLEST_COST), 1),
            best=move_label(charted, language),
            hand=hand,
        )
    if verdict.fallback:
        lesson = language.say(
            "The chart's first choice is {move}, which wasn't open to this hand.",
            move=move_label(verdict.guideline.move, language),
        )
    else:
        lesson = f"*{guideline_sentence(verdict.guideline, language)}*"
    sentences = [outcome, lesson]
    if verdict.advice.loss(charted):
        sentences.append(finer_point(charted, verdict.advice.best, language))
    return " ".join(sentences)


def _as_held(verdict: Verdict) -> Cell:
    """The chart has no cell for some totals, such as a hard 20 of three cards."""
    cell, question = verdict.cell, verdict.question
    if question is None or cell.kind is HandKind.PAIRS:
        return cell
    return cell._replace(number=question.hand_view.total)


def finer_point(chart_move: Move, best: Move, language: Language) -> str:
    return language.say(
        "The chart says {move}, but these exact cards favour {best}. Both count.",
        move=move_label(chart_move, language),
        best=move_label(best, language),
    )


def question_card(
    title: str,
    lines: list[str],
    question: Question,
    verdict: Verdict | None,
    footer: str,
    language: Language,
    *,
    with_rules: bool = False,
) -> discord.Embed:
    """The verdict on the last question colours the embed."""
    embed = titled(title, *lines, footer=footer)
    if verdict:
        embed.colour = _RIGHT_COLOUR if verdict.correct else _WRONG_COLOUR
    facts = [_rules_line(question.rules, language)] if with_rules else []
    if question.upcard:
        facts.append(language.say("**House** {cards}", cards=f"{question.upcard} ??"))
    else:
        facts.append(language.say("**House** no cards yet"))
    held = f"{_cards(question.hand)} ({total_text(question.hand_view, language)})"
    facts.append(language.say("**You** {cards}", cards=held))
    if (at := question.situation) and at.hands_held > 1:
        facts.append(language.say("This is one of your {hands} split hands.", hands=at.hands_held))
    if at and at.other_cards:
        facts.append(language.say("Also face up: {cards}", cards=_cards(at.other_cards)))
    name = language.say("Next hand" if verdict else "What's the best move?", context="title")
    return embed.add_field(name=name, value="\n".join(facts))


def _rules_line(rules: Rules, language: Language) -> str:
    changes = [setting_line(rules, key, language) for key in rules.departures()]
    return " · ".join([rules_name(rules.preset, language), *changes])


def _cards(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards))


def outcome_lines(verdict: Verdict | None, language: Language, *, stale: bool) -> list[str]:
    """What came of the last press."""
    lines = [_verdict_line(verdict, language)] if verdict else []
    if stale:
        lines.insert(
            0, language.say("That question was no longer open, so that press didn't count.")
        )
    return lines


def practice_button(
    label: str, topic: Topic, preset: str, style: ButtonStyle = ButtonStyle.secondary
) -> Component:
    return button(label, Control(Action.PRACTICE, argument=f"{topic},{preset}"), style)


def move_buttons(
    question: Question, control: Callable[[Move], Control], language: Language
) -> list[Component]:
    return [
        button(move_label(move, language), control(move), move_style(move))
        for move in question.moves
    ]
