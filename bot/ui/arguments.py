"""Reading what a custom id carries. What no button of ours would say is refused as an old one."""

import re
from enum import StrEnum
from typing import TypeVar

from bot.services import refusals

MAX_STORED_NUMBER = 2**63 - 1

_Member = TypeVar("_Member", bound=StrEnum)


def number(text: str, least: int = 0, most: int = MAX_STORED_NUMBER) -> int:
    """Stricter than `int`, which takes signs, spaces, underscores and other scripts' digits."""
    if not (re.fullmatch("0|[1-9][0-9]{0,18}", text) and least <= int(text) <= most):
        raise refusals.OldButton
    return int(text)


def member(kind: type[_Member], text: str) -> _Member:
    try:
        return kind(text)
    except ValueError:
        raise refusals.OldButton from None


def parts(text: str, count: int, *added: str) -> list[str]:
    """Split at commas. `added` has the values of any last parts that older buttons lack."""
    given = text.split(",")
    if not count - len(added) <= len(given) <= count:
        raise refusals.OldButton
    return [*given, *added[len(added) - (count - len(given)) :]]
