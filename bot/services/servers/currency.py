"""What a server may call its money."""

import re
import unicodedata

from bot.services import refusals

MAX_CURRENCY_LENGTH = 12
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u061c\u202a-\u202e\u2060-\u2069\ufeff]")
_LIKE_MORE_DIGITS = re.compile(r"[\d\s.,'’+\-−]*")


def checked_currency(typed: str) -> str:
    """One line that shows something, and that nobody could take for part of the number."""
    spaced = " ".join(_INVISIBLE.sub("", typed).split())
    currency = "".join(one for one in spaced if unicodedata.category(one) not in ("Cc", "Cs"))
    shown = "".join(one for one in currency if unicodedata.category(one)[0] not in "CM")
    if len(currency) > MAX_CURRENCY_LENGTH or _LIKE_MORE_DIGITS.fullmatch(shown):
        raise refusals.BadCurrency(MAX_CURRENCY_LENGTH)
    return currency.strip()
