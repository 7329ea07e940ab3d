"""Reading a time of day, and finding when it next comes round."""

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.services import refusals
from bot.storage.schedules import Recurrence

_NOON = 12 * 60
_DAY = 24 * 60
_TIME = re.compile(r"(\d\d?)([:.h]?)(\d\d)?(?:([ap])\.?m\.?)?")
_WORDS = {"noon": _NOON, "midday": _NOON, "midnight": 0}


def minute_of_day(text: str) -> int:
    """Read `20:00`, `20h30` or `8pm`. `8:00` could be morning or evening, and is refused."""
    typed = "".join(text.casefold().split())
    found = _TIME.fullmatch(typed)
    if not found:
        raise refusals.UnclearTime([_WORDS[typed]] if typed in _WORDS else [])
    digits, mark, minutes, half = found.groups(default="")
    hour, minute = int(digits), int(digits) * 60 + int(minutes or 0)
    if hour > 24 or int(minutes or 0) > 59:
        raise refusals.UnclearTime([])
    if half and 1 <= hour <= 12:
        return minute % _NOON + (_NOON if half == "p" else 0)
    is_whole = mark == "h" or bool(mark and minutes)
    could_be_evening = 1 <= hour < 12 and mark != "h" and (len(digits) == 1 or not minutes)
    if could_be_evening:
        raise refusals.UnclearTime([minute, minute + _NOON])
    if half or hour == 24 or not is_whole:
        raise refusals.UnclearTime([minute % _DAY])
    return minute


def next_start(when: Recurrence, after: float) -> int:
    """A time that summer time repeats is its first; one that it skips moves on with the clocks."""
    zone = ZoneInfo(when.zone)
    yesterday = datetime.fromtimestamp(after, zone).date() - timedelta(days=1)
    days = (yesterday + timedelta(days=number) for number in range(10))
    starts = (
        int(datetime.combine(day, time(*divmod(when.minute, 60)), zone).timestamp())
        for day in days
        if when.weekday in (None, day.weekday())
    )
    return next(start for start in starts if start > after)
