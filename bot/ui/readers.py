"""Who reads the bot in which language."""

from functools import lru_cache

from bot.language import ENGLISH, Language, catalogue, locales
from bot.services.servers.settings import ServerSettings
from bot.services.sessions.view import TableView
from bot.ui.text import escape, plain_name


def language_for(settings: ServerSettings, locale: str = "") -> Language:
    """For one player, whose Discord is in `locale`; or without it, for all of a channel."""
    own = "" if settings.language_for_everyone else locale
    wanted = own, settings.language, settings.discord_locale
    return _first_offered(wanted, settings.offered_languages, settings.currency)


def table_language(view: TableView) -> Language:
    return at_table(view, language_for(view.settings, view.locale))


def at_table(view: TableView, language: Language) -> Language:
    """The same language, with the money that this table is played for."""
    return language.chips if view.kind.chips else language


@lru_cache(maxsize=1024)
def _first_offered(
    wanted: tuple[str, ...], offered: tuple[str, ...] | None, currency: str
) -> Language:
    codes = (locales.code_for(locale, offered) for locale in wanted)
    code = next(filter(None, codes), locales.SOURCE)
    words = ENGLISH.catalogue if code == locales.SOURCE else catalogue.load(code)
    return Language(words, escape(currency), plain_name(currency))
