"""/myrules."""

from functools import partial

from discord import ButtonStyle

from blackjack import Move, Rules
from blackjack.drills import Topic
from bot.language import Language
from bot.services.coaching.own_rules import MINE, OwnChart
from bot.ui.chart_words import difference_lines
from bot.ui.controls import Action, Control, button
from bot.ui.drawing import try_drawing
from bot.ui.page import Page, titled
from bot.ui.pictures.differences import draw_differences
from bot.ui.screens.coach import edge_sentence
from bot.ui.screens.questions import practice_button, rules_name
from bot.ui.screens.setting_words import setting_value

_KEYS = (
    *("decks", "blackjack_pays", "hits_soft_17", "double_on", "double_after_split"),
    *("split_hands", "resplit_aces", "surrender", "peek"),
)
_MOST_LINES = 8
"""Of differences. More would not fit a phone, so a picture takes their place."""


def own_rules_page(chart: OwnChart, language: Language, *, with_picture: bool) -> Page:
    differences = chart.differences
    changes = difference_lines(differences, language)
    listed = "\n".join(f"- {change}" for change in changes)
    is_long = len(changes) > _MOST_LINES
    lines = _about(chart, language)
    if changes:
        lines.append(language.say("**Moves that differ from standard:**"))
        lines += [] if is_long else [listed]
    elif chart.strategy.rules.departures():
        lines.append(language.say("**The best moves are the standard ones.**"))
    else:
        how = language.say(
            "These are the standard casino rules. Say how your casino's differ, such as "
            "`/myrules peek:False double_on:9-11`, to see which moves change."
        )
        lines.append(how)
    footer = language.say("For practice only, in every server.")
    embed = titled(rules_name(MINE, language), *lines, footer=footer)

    label = language.label("Drill these first" if changes else "Practise")
    buttons = [practice_button(label, Topic.ALL, MINE, ButtonStyle.success)]
    if chart.strategy.rules.departures():
        buttons.append(button(language.label("Back to standard"), Control(Action.RESET_OWN_RULES)))
    if not is_long:
        return Page(embed=embed, rows=[buttons])
    cells, alt = {one.cell for one in differences}, "; ".join(changes).replace("**", "")
    draw = partial(draw_differences, chart.strategy, cells, alt, language)
    picture = try_drawing(draw) if with_picture else None
    return Page(embed=embed, rows=[buttons], picture=picture, instead_of_picture=listed)


def _about(chart: OwnChart, language: Language) -> list[str]:
    rules = chart.strategy.rules
    edge = edge_sentence(chart.strategy.house_edge_percent, language)
    lines = [" · ".join(_rule(rules, key, language) for key in _KEYS), "", edge]
    if rules.departures():
        standard = language.percent(chart.casino.house_edge_percent / 100, 2)
        lines.append(language.say("Under standard casino rules it is {edge}.", edge=standard))
    if Move.SPLIT not in rules.moves:
        lines.append(language.say("No pair can be split, so play each by its total."))
    return [*lines, ""]


def _rule(rules: Rules, key: str, language: Language) -> str:
    text = f"`{key}`\N{NO-BREAK SPACE}{setting_value(rules, key, language)}"
    return f"**{text}**" if key in rules.departures() else text


def was_reset(before: Rules, language: Language) -> Page:
    """It gives the way back, so the button need not ask first."""
    sentences = [language.say("Your rules are the standard casino rules again.")]
    if options := " ".join(f"{key}:{value}" for key, value in before.departures().items()):
        command = f"`/myrules {options}`"
        sentences.append(language.say("To undo that, use {command}.", command=command))
    return Page(" ".join(sentences))
