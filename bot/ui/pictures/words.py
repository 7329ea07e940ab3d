"""A language cut down to what the font can draw, so that no picture has an empty box."""

from dataclasses import fields, replace
from functools import cache, lru_cache

from bot.language import ENGLISH, Language
from bot.language.catalogue import Catalogue
from bot.language.conventions import Conventions
from bot.ui.pictures.lettering import can_draw


@lru_cache(maxsize=256)
def drawable(language: Language) -> Language:
    """Words that it lacks letters for are in English, and such a currency is left out."""
    currency = language.plain_currency if can_draw(language.plain_currency) else ""
    return Language(_drawable_catalogue(language.catalogue), currency, currency)


@cache
def _drawable_catalogue(catalogue: Catalogue) -> Catalogue:
    return replace(
        catalogue,
        conventions=_drawable_conventions(catalogue.conventions),
        texts={
            key: _spaced(text) for key, text in catalogue.texts.items() if can_draw(_spaced(text))
        },
        plurals={
            key: tuple(map(_spaced, forms))
            for key, forms in catalogue.plurals.items()
            if can_draw(_spaced("".join(forms)))
        },
    )


def _drawable_conventions(conventions: Conventions) -> Conventions:
    english = ENGLISH.catalogue.conventions
    values = {}
    for name in (field.name for field in fields(Conventions)):
        own = getattr(conventions, name)
        own = _spaced(own) if isinstance(own, str) else tuple(map(_spaced, own))
        values[name] = own if can_draw("".join(own)) else getattr(english, name)
    return Conventions(**values)  # type: ignore[arg-type]


def _spaced(text: str) -> str:
    """French groups its digits with a narrow space, which the font lacks."""
    return text.replace("\N{NARROW NO-BREAK SPACE}", "\N{NO-BREAK SPACE}")
