"""Ids and amounts, as other bots and spreadsheets write them in a file."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from bot.services.amounts import tidy

SPREADSHEET_DIGITS = 15
"""A spreadsheet keeps this many of a number's digits, and makes the rest zeros."""

_LARGEST_ID = 2**63 - 1
_ID = "[1-9][0-9]{16,18}"
_ID_AS_TEXT = re.compile(rf"'({_ID})'?|=\"({_ID})\"|<@!?({_ID})>")
_ID_AS_NUMBER = re.compile(rf"({_ID})(?:[.,]0+)?|([0-9]{{1,3}}(?:[,.'\s][0-9]{{3}}){{5,6}})")
_ID_WITH_EXPONENT = re.compile(r"'?[0-9](?:[.,][0-9]+)?[eE]\+?0?1[678]")
_PLAIN_AMOUNT = re.compile(r"[0-9]{1,15}(\.[0-9]{2})?")
_WITH_EXPONENT = re.compile(r"-?[0-9](?:[.,]([0-9]{1,20}))?e([-+]?[0-9]{1,2})")
_NOTATIONS = {
    point: re.compile(
        rf"([-+]?)([0-9]{{0,15}}|[1-9][0-9]{{0,2}}(?P<gap>[{group} '])[0-9]{{3}}"
        rf"(?:(?P=gap)[0-9]{{3}}){{0,4}})(?:[{point}]([0-9]{{1,20}}))?"
    )
    for point, group in (".,", ",.")
}


class Id(NamedTuple):
    value: int
    """0 if it is written as `1.23457E+17`, which has lost its digits."""
    may_be_rounded: bool


def read_id(cell: str) -> Id | None:
    if match := _ID_AS_TEXT.fullmatch(cell):
        found = Id(int(match[match.lastindex or 0]), False)
    elif match := _ID_AS_NUMBER.fullmatch(cell):
        digits = match[1] or re.sub("[^0-9]", "", match[2])
        found = Id(int(digits), len(digits.rstrip("0")) <= SPREADSHEET_DIGITS)
    else:
        return Id(0, True) if _ID_WITH_EXPONENT.fullmatch(cell) else None
    return found if found.value <= _LARGEST_ID else None


def read_amount(cell: str, currency: str) -> dict[str, Decimal]:
    """Its value under each decimal mark that fits. `12,50` has one, and `1.250` has two."""
    if match := _PLAIN_AMOUNT.fullmatch(cell):
        return dict.fromkeys("." if match[1] else ".,", Decimal(cell))
    text = _without_currency(tidy(cell), tidy(currency))
    if match := _WITH_EXPONENT.fullmatch(text):
        decimals = match[1] or "0"
        is_rounded = len(decimals) < int(match[2]) and not decimals.endswith("0")
        return {} if is_rounded else dict.fromkeys(".,", Decimal(text.replace(",", ".")))
    values = {}
    for point, notation in _NOTATIONS.items():
        if (match := notation.fullmatch(text)) and (match[2] or match[4]):
            whole = re.sub("[^0-9]", "", match[2]) or "0"
            values[point] = Decimal(f"{match[1]}{whole}.{match[4] or 0}")
    return values


def _without_currency(text: str, currency: str) -> str:
    text = text.removeprefix("'").removesuffix(f" {currency}")
    text = "".join("$" if unicodedata.category(one) == "Sc" else one for one in text)
    # Only a sign at either end goes: `12€50` is 12.50 in France, and 1250 nowhere.
    text = re.sub(r"^([-+(]? ?)\$ ?| ?\$(\)?)$", r"\1\2", text).strip()
    if text.startswith("(") and text.endswith(")"):  # An accountant's minus.
        text = f"-{text[1:-1]}"
    return re.sub(r"^([-+]) ", r"\1", text)
