"""A table's view as a whole message."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.sessions.view import Sitter, Stage, Status, TableView
from bot.ui.drawing import try_drawing
from bot.ui.page import Page
from bot.ui.pictures import Scene, SceneSeat, draw_table
from bot.ui.table.buttons import table_buttons
from bot.ui.table.embed import currency_of, folded_embed, table_embed, table_text
from bot.ui.text import listed


def table_page(view: TableView, mention: Sequence[int] = ()) -> Page:
    pings = listed([f"<@{user_id}>" for user_id in mention])
    call = (
        f"{pings}: the final is starting!"
        if view.series
        else f"{pings}, the table is waiting for you."
    )
    return Page(
        call if mention else "",
        table_embed(view),
        table_buttons(view),
        mention=mention,
        brief=lambda: table_text(view, brief=True),
    )


def folded_page(showdown: TableView) -> Page:
    """What a showdown's message becomes when the next round begins."""
    return Page(embed=folded_embed(showdown))


def illustrated(page: Page, view: TableView, delay_seconds: float) -> Page:
    """The page with its picture, if the server wants one now and there is time to draw it."""
    wanted = {
        "always": view.stage is not Stage.CLOSED,
        "showdown": view.stage is Stage.SHOWDOWN,
    }.get(view.settings.pictures)
    if not wanted:
        return page
    picture = try_drawing(lambda: draw_table(_scene(view)), delay_seconds)
    # A new name for each picture, so that no client shows the last one from its cache.
    return replace(page, picture=picture, picture_name=f"table-{view.revision}.png")


def _scene(view: TableView) -> Scene:
    seats = tuple(
        SceneSeat(one.number, one.name or "", one.bet_cents, _note(one), one.username)
        for one in view.sitters
    )
    return Scene(view.rules, seats, view.round, currency_of(view))


def _note(sitter: Sitter) -> str:
    if sitter.bet_cents:
        return ""
    return {Status.TO_BET: "To bet", Status.STAKED: "Bet in"}.get(sitter.status, "Sitting out")
