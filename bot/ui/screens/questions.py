"""How practice and the puzzle show a question, and the verdict on the one before."""

from collections.abc import Callable, Sequence

import discord
from discord import ButtonStyle

from blackjack import Card, Hand, Move, Rules
from blackjack.coach import Cell, HandKind
from blackjack.drills import Question, Topic, Verdict
from bot.ui.controls import Action, Component, Control, button
from bot.ui.page import card
from bot.ui.screens.chart_words import cell_phrase, guideline_sentence
from bot.ui.screens.setting_words import setting_line
from bot.ui.table.buttons import MOVE_LABELS, move_style

_RIGHT_COLOUR, _WRONG_COLOUR = 0x2DC770, 0xF23F43
_STALE = "That question was no longer open, so that press didn't count."


def _verdict_line(verdict: Verdict) -> str:
    played, charted = MOVE_LABELS[verdict.move], verdict.chart_move
    hand = cell_phrase(_as_held(verdict))
    if verdict.correct:
        sentences = [f"✅ **{played}** is right for {hand}."]
    else:
        cost = f"{verdict.cost:.1%}" if verdict.cost >= 0.001 else "under 0.1%"
        sentences = [
            f"❌ Not {played}, which costs {cost} of the bet: "
            f"**{MOVE_LABELS[charted]}** is right for {hand}."
        ]
    if verdict.fallback:
        sentences.append(
            f"The chart's first choice is {MOVE_LABELS[verdict.guideline.move]}, "
            "which wasn't open to this hand."
        )
    else:
        sentences.append(f"*{guideline_sentence(verdict.guideline)}*")
    if verdict.advice.loss(charted):
        sentences.append(finer_point(charted, verdict.advice.best))
    return " ".join(sentences)


def _as_held(verdict: Verdict) -> Cell:
    """The chart has no cell for some totals, such as a hard 20 of three cards."""
    cell, question = verdict.cell, verdict.question
    if question is None or cell.kind is HandKind.PAIRS:
        return cell
    return cell._replace(number=Hand(question.hand, soft_aces=question.rules.soft_aces).total)


def finer_point(chart_move: Move, best: Move) -> str:
    return (
        f"The chart says {MOVE_LABELS[chart_move]}, but these exact cards favour "
        f"{MOVE_LABELS[best]}. Both count."
    )


def question_card(
    title: str,
    lines: list[str],
    question: Question,
    verdict: Verdict | None,
    footer: str,
    *,
    with_rules: bool = False,
) -> discord.Embed:
    """The verdict on the last question colours the embed."""
    embed = card(title, *lines, footer=footer)
    if verdict:
        embed.colour = _RIGHT_COLOUR if verdict.correct else _WRONG_COLOUR
    facts = [_rules_line(question.rules)] if with_rules else []
    facts += [
        f"**House** {question.upcard} ??" if question.upcard else "**House** no cards yet",
        f"**You** {_cards(question.hand)} ({question.total_text})",
    ]
    if at := question.situation:
        if at.hands_held > 1:
            facts.append(f"This is one of your {at.hands_held} split hands.")
        if at.other_cards:
            facts.append(f"Also face up: {_cards(at.other_cards)}")
    name = "Next hand" if verdict else "What's the best move?"
    return embed.add_field(name=name, value="\n".join(facts))


def _rules_line(rules: Rules) -> str:
    changes = [setting_line(rules, key) for key in rules.departures()]
    return " · ".join([f"{rules.preset.title()} rules", *changes])


def _cards(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards))


def outcome_lines(verdict: Verdict | None, *, stale: bool) -> list[str]:
    """What came of the last press."""
    return ([_STALE] if stale else []) + ([_verdict_line(verdict)] if verdict else [])


def practice_button(
    label: str, topic: Topic, preset: str, style: ButtonStyle = ButtonStyle.secondary
) -> Component:
    return button(label, Control(Action.PRACTICE, argument=f"{topic},{preset}"), style)


def move_buttons(question: Question, control: Callable[[Move], Control]) -> list[Component]:
    return [button(MOVE_LABELS[move], control(move), move_style(move)) for move in question.moves]
