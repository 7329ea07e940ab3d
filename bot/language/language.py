"""The value that is handed to whatever writes words, numbers or money."""

import datetime
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property

from blackjack.money import CENTS_PER_DOLLAR
from bot.language.catalogue import Catalogue
from bot.language.entries import BUTTON, CHOICE, limit_of

_ABBREVIATIONS = ("T", 10**12), ("B", 10**9), ("M", 10**6), ("K", 10**3)


@dataclass(frozen=True, slots=True)
class Phrase:
    """English that is written down before its reader is known. `Language.say` translates it."""

    english: str
    _: KW_ONLY
    context: str = ""


# Translators: A place in a ranking, as in "You are 3rd of 12". Write it as your language does.
_PLACE = Phrase("#{number}", context="place")


@dataclass(frozen=True)
class Language:
    """A reader's language, and the currency of the money that they are reading about."""

    catalogue: Catalogue
    currency: str = "$"
    """For Markdown. A server's own is users' text, and is escaped here."""
    plain_currency: str = "$"

    def say(self, english: str | Phrase, /, *, context: str = "", **values: object) -> str:
        """A whole sentence, with `values` in its placeholders."""
        if isinstance(english, Phrase):
            context, english = english.context, english.english
        translation = self.catalogue.texts.get((context, english))
        if translation is None:
            return english.format_map(values) if values else english
        return _filled(translation, english, context, values)

    def plural(
        self, one: str, other: str, count: int, /, *, context: str = "", **values: object
    ) -> str:
        """A sentence that depends on a number, which it may show as `{count}`."""
        english = one if count == 1 else other
        values["count"] = self.number(count)
        forms = self.catalogue.plurals.get((context, one))
        if forms is None:
            return english.format_map(values)
        return _filled(forms[self.catalogue.form_for(count)], english, context, values)

    def label(self, english: str, /, **values: object) -> str:
        """A button's."""
        return self.say(english, context=BUTTON, **values)

    def choice(self, name: str) -> str:
        """One of a command's choices, such as `casino`, as Discord lists it for this reader."""
        return self.catalogue.texts.get((CHOICE, name), name)

    def all_of(self, items: Iterable[str]) -> str:
        """`A, B and C`."""
        return _listed(list(items), *self.catalogue.conventions.all_of)

    def one_of(self, items: Iterable[str]) -> str:
        """`A, B or C`."""
        return _listed(list(items), *self.catalogue.conventions.one_of)

    def number(self, value: float, decimals: int | None = None) -> str:
        """`1,000` or `−2.5`."""
        digits = f"{abs(value):,}" if decimals is None else f"{abs(value):,.{decimals}f}"
        return ("−" if value < 0 else "") + self._with_own_marks(digits)

    def percent(self, share: float, decimals: int = 0) -> str:
        """`25%` for 0.25."""
        digits = self.catalogue.conventions.percent.format(self.number(abs(share) * 100, decimals))
        return ("−" if share < 0 else "") + digits

    def place(self, number: int) -> str:
        """`3rd`, in a ranking. Other ordinals differ too much between languages to be offered."""
        if (_PLACE.context, _PLACE.english) in self.catalogue.texts:
            return self.say(_PLACE, number=self.number(number))
        endings = {} if 10 <= number % 100 < 20 else {1: "st", 2: "nd", 3: "rd"}
        return self.number(number) + endings.get(number % 10, "th")

    def date(self, day: datetime.date, *, year: bool = False) -> str:
        """`5 March`, or with its year `5 Mar 2026`."""
        conventions = self.catalogue.conventions
        patterns = conventions.dates_with_year if year else conventions.dates
        return patterns[day.month - 1].format(day.day, day.year)

    def money(self, cents: int, *, signed: bool = False, short: bool = False) -> str:
        """`$1,000`, `$7.50` or `−$5`; `signed`, `+$100`; `short`, `$12.5K`, never rounded up."""
        whole, part = divmod(abs(cents), CENTS_PER_DOLLAR)
        if short and whole >= 1_000:
            digits = _abbreviated(whole)
        else:
            digits = f"{whole:,}.{part:02}" if part else f"{whole:,}"
        sign = "−" if cents < 0 else "+" if signed and cents else ""
        before, after = self._around_money
        return f"{sign}{before}{self._with_own_marks(digits)}{after}"

    def money_range(self, low_cents: int, high_cents: int, *, short: bool = False) -> str:
        """`$10–$500`, or just `$100` if both are the same."""
        ends = dict.fromkeys((low_cents, high_cents))
        return "–".join(self.money(cents, short=short) for cents in ends)

    @cached_property
    def plain(self) -> "Language":
        """For money where Discord reads no Markdown: a button, menu, form, footer or alt text."""
        return replace(self, currency=self.plain_currency)

    @cached_property
    def chips(self) -> "Language":
        """For a tournament's chips, which are not money and have no symbol."""
        return replace(self, currency="", plain_currency="")

    @cached_property
    def _around_money(self) -> tuple[str, str]:
        """A sign such as `€` or `R$` goes where the language puts it, and a word comes after."""
        if not self.currency:
            return "", ""
        if unicodedata.category(self.currency[-1]) != "Sc":
            return "", f"\N{NO-BREAK SPACE}{self.currency}"
        before, _, after = self.catalogue.conventions.money.partition("{number}")
        return before.format(symbol=self.currency), after.format(symbol=self.currency)

    def _with_own_marks(self, digits: str) -> str:
        marks = self.catalogue.conventions
        if marks.decimal == "." and marks.group == ",":
            return digits
        return digits.translate({ord(","): marks.group, ord("."): marks.decimal})


ENGLISH = Language(Catalogue())


def _filled(translation: str, english: str, context: str, values: Mapping[str, object]) -> str:
    text, limit = translation.format_map(values), limit_of(context)
    return english.format_map(values) if limit and len(text) > limit else text


def _listed(items: list[str], of_two: str, between: str, last: str) -> str:
    return f"{between.join(items[:-1])}{last}{items[-1]}" if items[2:] else of_two.join(items)


def _abbreviated(whole: int) -> str:
    letter, unit = next((letter, unit) for letter, unit in _ABBREVIATIONS if whole >= unit)
    step = 10 ** (len(str(whole)) - 3)
    return f"{whole // step * step / unit:g}{letter}"
