"""A table's view as a whole message."""

from collections.abc import Sequence
from dataclasses import replace

from bot.language import Language, Phrase
from bot.services.sessions.view import Sitter, Stage, Status, TableView
from bot.ui.drawing import try_drawing
from bot.ui.page import Page
from bot.ui.pictures import Scene, SceneSeat, draw_table
from bot.ui.readers import table_language
from bot.ui.table.buttons import table_buttons
from bot.ui.table.embed import folded_embed, table_embed, table_text

_NOTES = {
    Status.TO_BET: Phrase("To bet", context="picture"),
    Status.STAKED: Phrase("Bet in", context="picture"),
}
_SITTING_OUT = Phrase("Sitting out", context="picture")


def table_page(view: TableView, mention: Sequence[int] = ()) -> Page:
    language = table_language(view)
    return Page(
        _call(view, mention, language) if mention else "",
        table_embed(view, language),
        table_buttons(view, language),
        mention=mention,
        brief=lambda: table_text(view, language, brief=True),
    )


def folded_page(showdown: TableView) -> Page:
    """What a showdown's message becomes when the next round begins."""
    return Page(embed=folded_embed(showdown, table_language(showdown)))


def illustrated(page: Page, view: TableView, delay_seconds: float) -> Page:
    """The page with its picture, if the server wants one now and there is time to draw it."""
    wanted = {
        "always": view.stage is not Stage.CLOSED,
        "showdown": view.stage is Stage.SHOWDOWN,
    }.get(view.settings.pictures)
    if not wanted or view.summary:  # The summary takes the picture's room.
        return page
    picture = try_drawing(lambda: draw_table(_scene(view)), delay_seconds)
    # A new name for each picture, so that no client shows the last one from its cache.
    return replace(page, picture=picture, picture_name=f"table-{view.revision}.png")


def _call(view: TableView, user_ids: Sequence[int], language: Language) -> str:
    names = language.all_of(f"<@{user_id}>" for user_id in user_ids)
    if view.series:
        return language.say("{names}: the final is starting!", names=names)
    return language.plural(
        "{names}, the table is waiting for you.",
        "{names}, the table is waiting for you.",
        len(user_ids),
        names=names,
    )


def _scene(view: TableView) -> Scene:
    seats = tuple(
        SceneSeat(one.number, one.name or "", one.bet_cents, _note(one), one.username)
        for one in view.sitters
    )
    return Scene(view.rules, seats, view.round, table_language(view))


def _note(sitter: Sitter) -> Phrase | None:
    return None if sitter.bet_cents else _NOTES.get(sitter.status, _SITTING_OUT)
