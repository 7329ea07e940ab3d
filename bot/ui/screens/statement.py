"""/bank history: what an admin sees of one player."""

from collections.abc import Iterator

from bot.language import Language, Phrase
from bot.services.bank.archive import HISTORY_PAGE_SIZE, Statement
from bot.storage.history import Dealings
from bot.ui.controls import Action
from bot.ui.page import Page, titled
from bot.ui.screens.paging import pager
from bot.ui.screens.scores import history_line
from bot.ui.text import bold_names, escape


def statement_page(user_id: int, statement: Statement, language: Language) -> Page:
    """Each player in the totals has a movement too, so the totals never outlast the pages."""
    history = statement.history
    lines = [_who(user_id, statement.name, language), *_ban(statement.ban_reason, language)]
    totals = statement.dealings[(history.page - 1) * HISTORY_PAGE_SIZE :][:HISTORY_PAGE_SIZE]
    if totals:
        lines += ["", language.say("**Gifts and duels, in all**")]
        lines += [_dealings_line(one, language) for one in totals]
    lines += ["", language.say("**Movements**")]
    lines += [history_line(one, language) for one in history.movements]
    if not history.movements:
        lines.append(language.say("They have had no money here."))
    buttons = pager(Action.STATEMENT, f"{user_id},", history.page, history.has_more, language)
    footer = language.say("Page {page}", page=language.number(history.page)) if buttons else None
    title = language.say("A player's history", context="title")
    return Page(embed=titled(title, *lines, footer=footer), rows=[buttons])


def _ban(reason: str | None, language: Language) -> Iterator[str]:
    if reason:
        yield language.say("⛔ Banned: {reason}", reason=escape(reason))
    elif reason is not None:
        yield language.say("⛔ Banned")


def _dealings_line(dealings: Dealings, language: Language) -> str:
    if dealings.given_cents and dealings.received_cents:
        sentence = Phrase("Got **{got}** from {name}, and gave **{gave}**")
    elif dealings.given_cents:
        sentence = Phrase("Gave **{gave}** to {name}")
    else:
        sentence = Phrase("Got **{got}** from {name}")
    return language.say(
        sentence,
        name=_who(dealings.user_id, dealings.name, language),
        got=language.money(dealings.received_cents),
        gave=language.money(dealings.given_cents),
    )


def _who(user_id: int | None, name: str | None, language: Language) -> str:
    """With a mention, since second accounts often share a name."""
    if user_id is None:
        return bold_names([None], language)
    return f"{bold_names([name], language)} <@{user_id}>" if name else f"<@{user_id}>"
