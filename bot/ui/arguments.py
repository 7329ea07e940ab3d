"""Reading what a custom id carries. Anything malformed is refused as an old button."""

import re
from collections.abc import Collection
from enum import StrEnum
from typing import TypeVar

from bot.services import refusals
from bot.ui import released_buttons
from bot.ui.controls import MAX_STORED_NUMBER

_Member = TypeVar("_Member", bound=StrEnum)


def number(text: str, least: int = 0, most: int = MAX_STORED_NUMBER) -> int:
    """Stricter than `int`, which takes signs, spaces, underscores and other scripts' digits."""
    if not (re.fullmatch("0|[1-9][0-9]{0,18}", text) and least <= int(text) <= most):
        raise refusals.OldButton
    return int(text)


def amount(text: str) -> str:
    """Whole dollars or chips. Never a word such as `all`, whose worth no label can show."""
    return str(number(released_buttons.plain_digits(text)))


def one_of(choices: Collection[str], text: str) -> str:
    if text not in choices:
        raise refusals.OldButton
    return text


def member(kind: type[_Member], text: str) -> _Member:
    return kind(one_of(list(kind), text))


def parts(text: str, count: int, *added: str) -> list[str]:
    """Split at commas. `added` has the values of any last parts that older buttons lack."""
    given = text.split(",")
    if not count - len(added) <= len(given) <= count:
        raise refusals.OldButton
    return [*given, *added[len(added) - (count - len(given)) :]]
