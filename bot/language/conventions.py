"""How a language writes numbers, lists and dates, from Babel's copy of the Unicode CLDR."""

import calendar
from dataclasses import dataclass
from datetime import date
from typing import Literal

from babel import Locale, localedata
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol


@dataclass(frozen=True, slots=True)
class Conventions:
    """The defaults are English as the source writes it, which so needs none of Babel's data."""

    group: str = ","
    decimal: str = "."
    percent: str = "{}%"
    money: str = "{symbol}{number}"
    all_of: tuple[str, ...] = " and ", ", ", " and "
    """What stands between two items; and in a longer list, between most and before the last."""
    one_of: tuple[str, ...] = " or ", ", ", " or "
    dates: tuple[str, ...] = tuple(f"{{0}} {month}" for month in calendar.month_name[1:])
    """For each month, with a place for the day."""
    dates_with_year: tuple[str, ...] = tuple(
        f"{{0}} {one} {{1}}" for one in calendar.month_abbr[1:]
    )


def conventions_of(code: str) -> Conventions:
    locale = Locale.parse(code, sep="-")

    def joints(style: Literal["standard", "or"]) -> tuple[str, ...]:
        pair, three = (format_list(["|"] * count, style, locale).split("|") for count in (2, 3))
        return pair[1], three[1], three[2]

    def dates(skeleton: str) -> tuple[str, ...]:
        days = (date(1999, month, 28) for month in range(1, 13))
        samples = (format_skeleton(skeleton, day, locale=locale) for day in days)
        return tuple(one.replace("28", "{0}").replace("1999", "{1}") for one in samples)

    pattern = locale.currency_formats["standard"]
    conventions = Conventions(
        get_group_symbol(locale),
        get_decimal_symbol(locale),
        format_percent(0, locale=locale).replace("0", "{}"),
        f"{pattern.prefix[0]}{{number}}{pattern.suffix[0]}".replace("¤", "{symbol}"),
        joints("standard"),
        joints("or"),
        dates("MMMMd"),
        dates("yMMMd"),
    )
    localedata.clear_caches()  # Babel would keep up to 2 MB for each language.
    return conventions
