"""The table in words. It is always complete, for screen readers and channels without pictures.

A phone shows about 40 characters a line, and has room for one line a hand.
"""

import discord

from bot.language import Language
from bot.services.sessions.view import Stage, TableView
from bot.ui.page import FELT_GREEN, GOLD, GREY
from bot.ui.screens.rules import preset_name
from bot.ui.table.evening import summary_lines
from bot.ui.table.headline import MOST_NAMES, headline
from bot.ui.table.news import news
from bot.ui.table.seats import house_line, players, seat_lines
from bot.ui.text import plain_name

COMMITMENT_DIGITS = 32
_COLOURS = {
    Stage.CLOSED: GREY,
    Stage.BETTING: 0x5865F2,
    Stage.DEALT: FELT_GREEN,
    Stage.SHOWDOWN: GOLD,
}
_WON, _LOST, _URGENT = 0x57F287, 0xED4245, 0xF0812B


def table_embed(view: TableView, language: Language) -> discord.Embed:
    embed = discord.Embed(description=table_text(view, language), colour=_colour(view))
    if view.stage is not Stage.CLOSED:
        embed.set_footer(text=_footer(view, language))
    # Only its player sees a heat's table, and the line is needed for their place.
    if view.kind.solo and not view.series and view.sitters and (owner := view.sitters[0].name):
        embed.set_author(name=plain_name(owner))
    return embed


def table_text(view: TableView, language: Language, *, brief: bool = False) -> str:
    """The brief form gives each hand only its cards and total."""
    # A full final has no line to spare for the result, which the house's own line gives too.
    crowded = view.series and view.showdown and len(view.sitters) > MOST_NAMES
    lines = [] if crowded else [headline(view, language)]
    lines += news(view, language)
    if view.stage is not Stage.CLOSED:
        lines.append(house_line(view, language))
        for sitter in view.sitters:
            lines += seat_lines(view, sitter, language, brief=brief)
    return "\n".join([*lines, *summary_lines(view, language)])


def folded_embed(view: TableView, language: Language) -> discord.Embed:
    """An old showdown. It keeps each hand, for those whom a friend's quick bet has left behind."""
    lines = [_round_name(view, language), house_line(view, language)]
    for sitter, _ in players(view):
        lines += seat_lines(view, sitter, language, brief=False)
    lines += summary_lines(view, language)
    return discord.Embed(description="\n".join(lines), colour=GREY)


def _colour(view: TableView) -> int:
    if view.showdown and view.round and len(view.round.seats) == 1:
        net_cents = view.round.seats[0].net_cents
        return _WON if net_cents > 0 else _LOST if net_cents else GREY
    return _URGENT if view.time_is_short and view.deadline else _COLOURS[view.stage]


def _round_name(view: TableView, language: Language) -> str:
    return language.say("Round {number}", number=view.round_id)


def _footer(view: TableView, language: Language) -> str:
    game = preset_name(view.rules.preset, language)
    if view.terms.together:
        game = language.say("{preset}, all at once", preset=game)
    # Translators: The code proves that the shuffle was fixed in advance. Keep the words short.
    fingerprint = language.say(
        "Next sealed shuffle: {code}" if view.showdown else "Sealed shuffle: {code}",
        code=view.commitment[:COMMITMENT_DIGITS],
    )
    return f"{game} · {_round_name(view, language)} · {fingerprint}"
