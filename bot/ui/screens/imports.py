"""/bank import: the question of which column, the preview, and the result."""

from collections import Counter
from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.language import Language
from bot.services.bank.importing.imports import (
    WAITS_MINUTES,
    Effect,
    Example,
    Preview,
    WhichColumn,
)
from bot.services.bank.importing.layout import Column
from bot.ui.controls import Action, Component, Control, button, menu
from bot.ui.page import Page, titled
from bot.ui.text import bold_names, escape, plain_name

_MAX_OPTIONS = 25
_MAX_CELL = 30


def import_page(step: Preview | WhichColumn, language: Language) -> Page:
    waits = language.plural(
        "Nothing has changed yet. I keep the file for {count} minute, or until I restart.",
        "Nothing has changed yet. I keep the file for {count} minutes, or until I restart.",
        WAITS_MINUTES,
    )
    title = language.say("Import bankrolls", context="title")
    columns = [_column_menu(step.upload_id, step.columns, language)] if step.columns[1:] else []
    cancel = button(language.label("Cancel"), Control(Action.CANCEL))
    if isinstance(step, WhichColumn):
        question = language.say("More than one column has amounts. Which is the bankroll?")
        return Page(embed=titled(title, question, footer=waits), rows=[columns, [cancel]])
    if not step.examples:
        nothing = language.say("This file would change no bankroll, so there is nothing to import.")
        return Page(embed=titled(title, nothing, *_counts(step.effects, language)), rows=[columns])
    control = Control(Action.IMPORT, argument=f"{step.upload_id},{step.column.index}")
    confirm = button(language.label("Yes, import"), control, ButtonStyle.danger)
    embed = titled(title, *_preview_lines(step, language), footer=waits)
    return Page(embed=embed, rows=[columns, [confirm, cancel]])


def importing_page(language: Language) -> Page:
    return Page(
        language.say(
            "Importing… If this message hasn't changed in a few minutes, I was cut short. Use "
            "`/bank import` with the same file to finish: nobody is paid twice."
        )
    )


def imported_page(effects: Counter[Effect], language: Language) -> Page:
    note = language.say(
        "Each /history shows the change. New players join the leaderboards when they first use me."
    )
    title = language.say("Bankrolls imported", context="title")
    return Page(embed=titled(title, *_counts(effects, language), "", note))


def shortened(cell: str) -> str:
    return cell if len(cell) <= _MAX_CELL else f"{cell[: _MAX_CELL - 1]}…"


def _preview_lines(preview: Preview, language: Language) -> Iterator[str]:
    yield language.say(
        "From **{column}**: {total} in all, and at most {largest} for one player.",
        column=escape(_heading(preview.column, language)),
        total=language.money(preview.total_cents),
        largest=language.money(preview.largest_cents),
    )
    yield from _counts(preview.effects, language)
    yield ""
    yield from (_example_line(one, language) for one in preview.examples)
    if (
        more := preview.effects[Effect.OPENED]
        + preview.effects[Effect.CHANGED]
        - len(preview.examples)
    ):
        yield language.plural("…and {count} more player", "…and {count} more players", more)
    yield ""
    if rows := preview.rows_ending_in_zeros:
        yield language.plural(
            "⚠️ {count} id ends in zeros, in row {row}. A few do by chance, but check that a "
            "spreadsheet didn't round it.",
            "⚠️ {count} ids end in zeros, the first in row {row}. A few do by chance, but check "
            "that a spreadsheet didn't round them.",
            len(rows),
            row=rows[0],
        )
    yield language.say(
        "This replaces what they can spend, and can't be undone. To keep today's figures, use "
        "`/bank export` first."
    )


def _counts(effects: Counter[Effect], language: Language) -> Iterator[str]:
    if count := effects[Effect.OPENED]:
        yield language.say("New bankrolls: **{number}**", number=language.number(count))
    if count := effects[Effect.CHANGED]:
        yield language.say("Changed: **{number}**", number=language.number(count))
    if count := effects[Effect.SAME]:
        yield language.say("Already the same: **{number}**", number=language.number(count))
    if count := effects[Effect.LEFT_OUT]:
        yield language.say(
            "Left out, since they used /forgetme: **{number}**", number=language.number(count)
        )


def _example_line(example: Example, language: Language) -> str:
    """Discord can name someone that the bot has never seen."""
    who = bold_names([example.name], language) if example.name else f"<@{example.user_id}>"
    before = "" if example.before_cents is None else f"{language.money(example.before_cents)} → "
    return f"{who} · {before}**{language.money(example.cents)}**"


def _column_menu(upload_id: int, columns: Sequence[Column], language: Language) -> Component:
    options = {
        str(one.index): (
            plain_name(_heading(one, language)) or str(one.index + 1),
            " · ".join(plain_name(shortened(cell)) for cell in one.examples[:2]),
        )
        for one in columns[:_MAX_OPTIONS]
    }
    placeholder = language.say("Pick the column of bankrolls", context="menu")
    return menu(placeholder, Control(Action.IMPORT_COLUMN, argument=str(upload_id)), options)


def _heading(column: Column, language: Language) -> str:
    numbered = language.say("Column {number}", context="menu", number=column.index + 1)
    return shortened(column.heading) or numbered
