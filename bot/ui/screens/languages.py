"""/settings language."""

from bot.language import Language, locales
from bot.services.servers.settings import AUTO, ServerSettings
from bot.ui.page import Page, titled
from bot.ui.readers import language_for


def language_page(before: ServerSettings, after: ServerSettings, language: Language) -> Page:
    title = language.say("Language" if after == before else "Language saved", context="title")
    return Page(embed=titled(title, *language_lines(after, language)))


def language_lines(settings: ServerSettings, language: Language) -> list[str]:
    """The language in use, which is not the one chosen if the host no longer offers that."""
    shared = language.say(
        "Shared tables are in **{name}**, following this server's language in Discord."
        if settings.language == AUTO
        else "Shared tables are in **{name}**.",
        name=locales.name_of(language_for(settings).catalogue.code),
    )
    private = language.say(
        "Private replies use that language too."
        if settings.language_for_everyone
        else "Private replies are in each player's own language."
    )
    return [shared, private]
