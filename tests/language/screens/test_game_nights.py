import pytest

from bot.services import refusals
from bot.services.nights.game_nights import Scheduled
from bot.services.nights.notices import Handover, HeatBegun, PrizeDropped, SignUpOpen, Update
from bot.services.nights.roles import RoleFault
from bot.services.tournaments.season import Season
from bot.storage.schedules import Choices, Ended, Recurrence, Schedule
from bot.storage.seasons import Score
from bot.ui.nights.notices import notice_page
from bot.ui.nights.refusals import night_refusal
from bot.ui.nights.schedules import scheduled_page, schedules_page, unscheduled_page
from bot.ui.page import Page
from bot.ui.tournament.season import season_page
from tests.support.languages.proofreading import assert_translated

OWN_WORDS = "Ann", "Cup", "Europe", "Berlin"


def schedule(weekday=4, ended=None):
    options = {"name": "Cup", "prize": 1_000}
    choices = Choices(Recurrence(weekday, 1200, "Europe/Berlin"), 60, options, None, 3, 4)
    return Schedule(1, 2, None, choices, 1, 1, ended=ended)


def test_schedules(pseudo):
    every = [*map(schedule, [*range(7), None]), *(schedule(ended=why) for why in Ended)]
    assert_translated(schedules_page(every, pseudo), *OWN_WORDS)
    assert_translated(scheduled_page(Scheduled(schedule(), True), pseudo), *OWN_WORDS)
    assert_translated(unscheduled_page(True, pseudo))


def test_notices(pseudo):
    for notice in [
        HeatBegun(1, [5, 6]),
        PrizeDropped(),
        *(SignUpOpen(2, 3, 1, fault) for fault in (None, *RoleFault)),
        *(Update(schedule(), skipped_at=1, was_busy=busy) for busy in (True, False)),
        *(Update(None, Handover(4, winners, None)) for winners in (1, 2)),
        Update(schedule(ended=Ended.TOO_FEW), Handover(4, 0, RoleFault.MODERATES)),
    ]:
        assert_translated(notice_page(notice, pseudo))


def test_refusals(pseudo):
    for refusal in [
        *map(refusals.UnknownZone, ([], ["Europe/Berlin", "UTC"])),
        *map(refusals.UnclearTime, ([], [480, 1200])),
        *map(refusals.NoSchedule, ([], [1, 2])),
        refusals.UnusableRole("ping", RoleFault.NO_ROLE),
        refusals.RoleAtStake(4),
        refusals.TooManySchedules(10),
        refusals.TheyHaveNotEntered("Ann"),
        refusals.WasRemoved(),
    ]:
        assert_translated(Page(night_refusal(refusal, pseudo)), *OWN_WORDS)


@pytest.mark.parametrize("count", [0, 1, 2, 4])
def test_the_season(pseudo, count):
    scores = [Score(1, 5, "Ann", 1_234, 2), *[Score(1, None, None, 1, 1)] * 3][:count]
    assert_translated(season_page(Season(1, scores, scores), pseudo), *OWN_WORDS)
