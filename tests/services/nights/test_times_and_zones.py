"""Reading a time and a zone as they are typed, and the times that they lead to."""

from zoneinfo import ZoneInfo

import pytest

from bot.services import refusals
from bot.services.nights.times import minute_of_day, next_start
from bot.services.nights.zones import zone_named, zones_like
from bot.storage.schedules import Recurrence
from bot.ui.nights.schedules import clock_time
from tests.support.rig.schedule import at


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((one, "20:00") for one in ("20:00", "8pm", " 8 P.M. ", "8:00pm", "20.00", "20h")),
        ("20h30", "20:30"),
        ("830pm", "20:30"),
        ("08:00", "08:00"),
        ("10:30", "10:30"),
        ("0:15", "00:15"),
        ("12am", "00:00"),
        ("12:30pm", "12:30"),
    ],
)
def test_a_clear_time_is_read(typed, meant):
    assert clock_time(minute_of_day(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        *((one, ["08:00", "20:00"]) for one in ("8", "8:00", "800")),
        *((one, ["20:00"]) for one in ("20", "2000", "20pm", "20:")),
        ("10", ["10:00", "22:00"]),
        *((one, ["00:00"]) for one in ("24:00", "Midnight")),
        *((one, []) for one in ("25:00", "20:60", "20:0", "evening", "", "-1", "20:00:00")),
    ],
)
def test_an_unclear_time_is_refused_with_spellings_that_are_taken(typed, offered):
    with pytest.raises(refusals.UnclearTime) as refused:
        minute_of_day(typed)
    assert list(map(clock_time, refused.value.readings)) == offered
    assert list(map(minute_of_day, offered)) == refused.value.readings


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        *((one, "Europe/Berlin") for one in ("Europe/Berlin", "europe/berlin", " BERLIN ")),
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Buenos Aires", "America/Argentina/Buenos_Aires"),
        ("Asia/Calcutta", "Asia/Calcutta"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_known_by_its_name_or_city(typed, zone):
    assert zone_named(typed) == ZoneInfo(zone).key


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        *((one, "Europe/Berlin") for one in ("Europe/Berln", "Berlim", "Asia/Berlin", "CET")),
        ("Sidney", "Australia/Sydney"),
        ("America/NewYork", "America/New_York"),
        ("EST", "America/New_York"),
        *((one, None) for one in ("Mars/Olympus", "Etc/GMT+2", "UTC+2", "../zones", "localtime")),
    ],
)
def test_an_unknown_zone_is_refused_with_the_nearest(typed, nearest):
    with pytest.raises(refusals.UnknownZone) as refused:
        zone_named(typed)
    assert next(iter(refused.value.nearest), None) == nearest


def test_cities_that_begin_with_what_is_typed_come_first():
    assert zones_like("ber")[:2] == ["Europe/Berlin", "Atlantic/Bermuda"]
    assert zones_like("lon")[0] == "Europe/London"
    assert len(zones_like("a")) == 25


@pytest.mark.parametrize(
    ("zone", "minute", "after", "starts"),
    [
        # 02:30 is skipped, and then repeated, in Berlin.
        ("Europe/Berlin", 150, "2027-03-27 12:00", ["03-28 01:30", "03-29 00:30"]),
        ("Europe/Berlin", 150, "2026-10-24 12:00", ["10-25 00:30", "10-26 01:30"]),
        # Santiago skips midnight itself, and Nuuk the last hour of a day.
        ("America/Santiago", 0, "2024-09-07 12:00", ["09-08 04:00", "09-09 03:00"]),
        ("America/Nuuk", 1410, "2025-03-30 01:10", ["03-30 01:30", "03-31 00:30"]),
        # Samoa had no 30 December 2011.
        ("Pacific/Apia", 1200, "2011-12-30 00:00", ["12-30 06:00", "12-31 06:00", "01-01 06:00"]),
    ],
)
def test_a_time_that_is_skipped_or_repeated_comes_once(zone, minute, after, starts):
    moment = at(after)
    for expected in starts:
        moment = next_start(Recurrence(None, minute, zone), moment)
        assert moment in (at(f"{year}-{expected}") for year in range(2011, 2028))
