"""A tournament's own rules, with no Discord and no database."""

import random
from dataclasses import replace

import pytest

from blackjack import Move
from bot.services import refusals
from bot.services.servers.settings import ServerSettings
from bot.services.tournaments import stages, standings
from bot.services.tournaments.plan import Options, plan_of
from bot.services.tournaments.stages import BeginFinal, BeginHeat, CallOff, Finish, StopTables
from bot.services.tournaments.standings import split_prize
from bot.storage.stacks import Ending, Stack
from bot.storage.tournaments import CalledOff, Entrant, Stage, Tournament

DAY = 24 * 3600


def stack(chips, *, played=10, ending=Ending.FINISHED, finished=0, table_id=-1):
    return Stack(table_id, chips * 100, played, ending, finished)


def tournament(stage, *, heat=(), final=(), count=0, ms_left=None, **options):
    """Entrants are named A, B, C… in order of entry. `heat` and `final` have their stacks."""
    count = count or max(len(heat), len(final))
    stacks = ([*given, *[None] * count] for given in (heat, final))
    entrants = tuple(
        Entrant(index, 100 + index, chr(ord("A") + index), *own)
        for index, *own in zip(range(count), *stacks, strict=False)
    )
    plan = plan_of(Options(**options), ServerSettings())
    return Tournament(1, 1, 1, plan, stage, 0, ms_left, entrants=entrants)


def step(*arguments, now=0, **details):
    return stages.next_step(tournament(*arguments, **details), now)


def names(entrants):
    return "".join(one.name for one in entrants)


def places(ranked):
    return " ".join(f"{one.place}{one.entrant.name}" for one in ranked)


@pytest.mark.parametrize(
    ("chips", "limits"),
    [(200, (2, 2, 100)), (1_000, (10, 10, 500)), (10**6, (10**4, 10**4, 500_000))],
)
def test_bets_run_from_a_hundredth_of_the_chips_to_half(chips, limits):
    rules = plan_of(Options(chips=chips), ServerSettings(limits={"max_bet": 50})).rules
    assert (rules.min_bet, rules.bet_step, rules.max_bet) == limits


def test_the_servers_own_version_of_the_rules_is_played():
    settings = ServerSettings(rule_changes={"casino": {"surrender": False}})
    assert Move.SURRENDER not in plan_of(Options(), settings).rules.moves


@pytest.mark.parametrize(
    ("option", "value", "limits"),
    [
        ("rounds", 0, (1, 50)),
        ("rounds", 51, (1, 50)),
        ("chips", 0, (200, 10**6)),
        ("chips", 1_100, (200, 10**6)),
        ("chips", 1_000_200, (200, 10**6)),
        ("minutes", 181, (1, 180)),
        ("starts_in", 0, (1, 10_080)),
        ("prize", -1, (0, 10**9)),
    ],
)
def test_an_option_out_of_range_is_refused_with_its_limits(option, value, limits):
    with pytest.raises(refusals.OptionOutOfRange) as refused:
        plan_of(Options(**{option: value}), ServerSettings())
    assert (refused.value.option, refused.value.least, refused.value.most) == (option, *limits)


@pytest.mark.parametrize(
    ("count", "final", "first"),
    [(2, True, BeginFinal), (7, True, BeginFinal), (8, True, BeginHeat), (2, False, BeginHeat)],
)
def test_seven_or_fewer_go_straight_to_the_final_if_there_is_one(count, final, first):
    signing_up = tournament(Stage.SIGN_UP, count=count)
    signing_up = replace(signing_up, plan=replace(signing_up.plan, final=final))
    assert isinstance(stages.start(signing_up), first)


def test_too_few_cannot_start_by_command_and_are_called_off_by_the_clock():
    with pytest.raises(refusals.TooFewEntrants):
        stages.start(tournament(Stage.SIGN_UP, count=1))
    assert step(Stage.SIGN_UP, count=1, ms_left=1) is None
    assert step(Stage.SIGN_UP, count=1, ms_left=0) == CallOff(CalledOff.TOO_FEW)
    assert step(Stage.SIGN_UP, count=8, ms_left=0) == BeginHeat()


def test_a_sign_up_that_nobody_starts_lasts_two_weeks():
    assert step(Stage.SIGN_UP, count=3, now=14 * DAY - 1) is None
    assert step(Stage.SIGN_UP, count=3, now=14 * DAY) == CallOff(CalledOff.NEVER_STARTED)


def test_the_heat_waits_for_everyone_until_its_time_is_up():
    heat = [stack(900), stack(1_100), None, stack(1_000, ending=None, table_id=-4)]
    assert step(Stage.HEAT, heat=heat[:3], ms_left=1) is None
    assert step(Stage.HEAT, heat=heat, ms_left=0) == StopTables([-4], Ending.TIME_UP)
    assert names(step(Stage.HEAT, heat=heat[:2], ms_left=1).finalists) == "BA"
    assert names(step(Stage.HEAT, heat=heat[:3], ms_left=0).finalists) == "BA"


def test_a_tie_for_the_last_seat_goes_to_whoever_finished_first():
    leaders = [stack(2_000 - 10 * index) for index in range(6)]
    level = [
        stack(900, ending=Ending.TIME_UP, finished=1),
        stack(900, finished=30),
        stack(900, finished=20),
    ]
    assert names(step(Stage.HEAT, heat=leaders + level, ms_left=0).finalists) == "ABCDEFI"


def test_a_seat_needs_a_round_played_and_the_least_bet():
    heat = [stack(900, played=0), stack(9), stack(10), stack(20, played=1)]
    assert names(step(Stage.HEAT, heat=heat, ms_left=0).finalists) == "DC"


def test_whoever_stayed_away_ranks_below_a_player_who_lost_everything():
    looked_in = stack(900, played=0, ending=Ending.TIME_UP)
    heat = tournament(Stage.HEAT, heat=[None, looked_in, stack(0, played=1)])
    assert places(standings.of_heat(heat)) == "1C 2A 2B"


def test_with_fewer_than_two_left_in_the_heat_decides():
    assert places(step(Stage.HEAT, heat=[stack(0), stack(500)]).winners) == "1B"
    assert places(step(Stage.HEAT, heat=[stack(0), stack(0), None], ms_left=0).winners) == "1A 1B"


def test_a_stage_that_nobody_played_has_no_winner():
    nobody = CallOff(CalledOff.NOBODY_PLAYED)
    assert step(Stage.HEAT, count=9, ms_left=0) == nobody
    absent = [stack(900, played=0)] * 2
    assert step(Stage.FINAL, heat=[stack(1_500), stack(1_400), stack(5)], final=absent) == nobody


def test_finalists_rank_above_the_heat_but_absent_ones_win_nothing():
    over = tournament(
        Stage.OVER,
        heat=[stack(800), stack(1_500), stack(1_400), stack(1_300)],
        final=[None, stack(900, played=0), stack(0), stack(1_010)],
        prize=80,
    )
    result = standings.result(over)
    assert places(result) == "1D 2C 3B 4A"
    assert [one.prize_cents for one in result] == [5_000, 3_000, 0, 0]


def test_the_final_is_decided_once_its_table_has_ended():
    assert step(Stage.FINAL, final=[stack(900, ending=None)] * 2) is None
    assert isinstance(step(Stage.FINAL, final=[stack(900)] * 2), Finish)
    unseen = [stack(900, ending=Ending.ABANDONED)] * 2
    assert step(Stage.FINAL, final=unseen) == CallOff(CalledOff.NO_CHANNEL)


def test_calling_off_stops_the_tables_without_forfeits():
    final = [stack(900, ending=None, table_id=-7)] * 2
    assert step(Stage.OVER, final=final) == StopTables([-7], Ending.ABANDONED)
    with pytest.raises(refusals.TournamentOver):
        stages.call_off(tournament(Stage.OVER), CalledOff.CANCELLED)


@pytest.mark.parametrize(
    ("cents", "in_order_of_entry", "prizes"),
    [
        (10_000, [3, 1, 4, 2], [2_000, 5_000, 0, 3_000]),
        (10_000, [1], [10_000]),
        (100, [2, 1], [38, 62]),
        (10_000, [1, 1, 3], [4_000, 4_000, 2_000]),
        (10_000, [1, 3, 2, 3], [5_000, 1_000, 3_000, 1_000]),
        (10_000, [1, 2, 2, 2], [5_000, 1_668, 1_666, 1_666]),
        (100, [1, 1, 1], [34, 33, 33]),
        (100, [1, 1], [50, 50]),
    ],
)
def test_the_prize_is_split_five_three_two_and_ties_share(cents, in_order_of_entry, prizes):
    assert split_prize(cents, in_order_of_entry) == prizes


def test_all_of_any_prize_is_paid_and_only_to_the_first_three_places():
    dice = random.Random(14)
    for _ in range(300):
        heat = [stack(dice.choice([0, 500, 990, 1_000])) for _ in range(dice.randint(1, 12))]
        prize = dice.randint(1, 999)
        result = standings.result(tournament(Stage.OVER, heat=heat, prize=prize))
        assert sum(one.prize_cents for one in result) == prize * 100
        assert all(one.place <= 3 for one in result if one.prize_cents)
