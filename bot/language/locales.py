"""Which languages there are, and which of Discord's locales each serves."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("catalogues")
SOURCE = "en"
"""The language of the source, which needs no catalogue and is always offered."""

NAMES = {
    "en-US": "English",
    "id": "Bahasa Indonesia",
    "cs": "Čeština",
    "da": "Dansk",
    "de": "Deutsch",
    "es-ES": "Español",
    "es-419": "Español (Latinoamérica)",
    "fr": "Français",
    "hr": "Hrvatski",
    "it": "Italiano",
    "lt": "Lietuvių",
    "hu": "Magyar",
    "nl": "Nederlands",
    "no": "Norsk",
    "pl": "Polski",
    "pt-BR": "Português (Brasil)",
    "ro": "Română",
    "fi": "Suomi",
    "sv-SE": "Svenska",
    "vi": "Tiếng Việt",
    "tr": "Türkçe",
    "el": "Ελληνικά",
    "bg": "Български",
    "ru": "Русский",
    "uk": "Українська",
    "hi": "हिन्दी",
    "th": "ไทย",
    "ja": "日本語",
    "zh-CN": "简体中文",
    "zh-TW": "繁體中文",
    "ko": "한국어",
}
"""Discord's locales, each as it names itself. Babel would load a megabyte for each name."""


@cache
def installed() -> tuple[str, ...]:
    """The code of each catalogue, such as `es` or `pt-BR`."""
    return tuple(sorted(path.stem for path in FOLDER.glob("*.po")))


def path_of(code: str) -> Path:
    return FOLDER / f"{code}.po"


def code_for(locale: str, offered: Collection[str] | None = None) -> str | None:
    """The language that serves a locale, if any does. With no `offered`, all are."""
    codes = SOURCE, *(installed() if offered is None else offered)
    return next((code for code in (locale, locale.partition("-")[0]) if code in codes), None)


def serves_discord(code: str) -> bool:
    """Whether a catalogue of this name would be used for any of Discord's locales."""
    return any(code_for(locale, [code]) == code for locale in NAMES)


def names(offered: Collection[str] | None = None) -> dict[str, str]:
    """Those of `NAMES` that the bot speaks."""
    return {locale: name for locale, name in NAMES.items() if code_for(locale, offered)}


def name_of(code: str) -> str:
    return next(name for locale, name in NAMES.items() if code_for(locale, [code]) == code)
