"""Amounts as they are typed in a language, put into the one notation that the services read."""

import re
import unicodedata

from bot.language.language import Language, Phrase
from bot.services.amounts import BetNote, parse_cents, parse_share, tidy, without_note

_WORDS = {
    # Translators: Typed in place of an amount. Give any others after commas; the first is shown.
    "all": Phrase("all", context="typed amount"),
    "half": Phrase("half", context="typed amount"),
    "min": Phrase("min", context="typed amount"),
    "max": Phrase("max", context="typed amount"),
}
NOTES = {
    BetNote.LARGEST: Phrase("all you can", context="after a suggested bet"),
    BetNote.MINIMUM: Phrase("minimum", context="after a suggested bet"),
    BetNote.LAST: Phrase("last bet", context="after a suggested bet"),
}
"""Shown in brackets. A phone can send a suggestion's whole label in place of its value."""


def amount_word(word: str, language: Language) -> str:
    """What to type for `all`, `half`, `min` or `max`."""
    return _spellings(word, language)[0]


def standard_amount(typed: str, language: Language) -> str:
    """`2,50` as `2.50` and `tudo` as `all`. What is an amount in English keeps its meaning."""
    text = _without_currency(without_note(tidy(typed)), tidy(language.plain_currency))
    if _is_standard(text):
        return text
    for word in _WORDS:
        if _unaccented(text) in map(_unaccented, _spellings(word, language)):
            return word
    return _with_english_marks(text, language)


def _is_standard(text: str) -> bool:
    is_number = parse_cents(text.removeprefix("-")) is not None
    return is_number or text in _WORDS or parse_share(text) is not None


def _spellings(word: str, language: Language) -> list[str]:
    return [one.strip() for one in re.split("[,、，]", language.say(_WORDS[word])) if one.strip()]


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", tidy(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _without_currency(text: str, currency: str) -> str:
    """With a currency named `k`, `5 k` is as the bot writes five, and `5k` is still a thousand."""
    if not currency:
        return text
    if text.endswith(f" {currency}"):
        return text.removesuffix(f" {currency}")
    if _is_standard(text):
        return text
    symbol = re.escape(currency)
    return re.sub(rf"^([-+]?){symbol} ?|{symbol}$", r"\1", text, count=1)


def _with_english_marks(text: str, language: Language) -> str:
    """Only if its marks stand where the language puts them, so `1.00,5` stays unclear."""
    marks = language.catalogue.conventions
    group, decimal = tidy(marks.group) or " ", marks.decimal
    whole = rf"[0-9]*|[1-9][0-9]{{0,2}}({re.escape(group)}[0-9]{{3}})+"
    match = re.fullmatch(rf"([^0-9.,]*)({whole})({re.escape(decimal)}[0-9]+)?([^0-9.,]*)", text)
    if match is None:
        return text
    before, digits, _, fraction, after = match.groups("")
    rewritten = before + digits.replace(group, "") + fraction.replace(decimal, ".") + after
    return rewritten if _is_standard(rewritten) else text
