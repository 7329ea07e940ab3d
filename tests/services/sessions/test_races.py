"""Players, and clocks, that reach a table at the same instant."""

import pytest

from tests.support.rig.people import NAMES

pytestmark = pytest.mark.both_databases

TWENTY_AGAINST_19 = "10c 10h 10d 9s"


async def test_one_stake_cannot_be_spent_in_two_channels(rig):
    for overlap in rig.overlaps():
        here = rig.new_channel().player()
        there = here.at(here.channel.neighbour())
        await here.given(100)
        await rig.at_once(here.slash("join"), there.slash("join"))

        bets = await overlap(here.slash("bet", amount="100"), there.slash("bet", amount="100"))

        assert await here.money() == (0, 100)
        assert sorted("less than the minimum" in bet.told for bet in bets) == [False, True]


async def test_one_stake_cannot_double_a_hand_and_bet_elsewhere(rig):
    for overlap in rig.overlaps():
        (here,) = await rig.new_channel().dealt(1, "5c 10h 6d 9s 2c", rules="casino")
        there = here.at(here.channel.neighbour())
        await here.given(100)
        await there.slash("join")

        double, bet = await overlap(here.press("Double"), there.slash("bet"))

        assert bool(double.told) != bool(bet.told)
        assert await here.money() == ((0, 200) if double.told else (0, 0))


async def test_two_stands_at_once_settle_once(rig):
    for overlap in rig.overlaps():
        channel = rig.new_channel()
        (ann,) = await channel.dealt(1, TWENTY_AGAINST_19, rules="casino")
        await ann.given(900)

        stands = await overlap(ann.press("Stand"), ann.press("Stand"))

        assert await ann.money() == (1100, 0)
        assert [table.screen.is_showdown for table in channel.tables] == [True]
        assert all(stand.answered for stand in stands)


@pytest.mark.parametrize(
    ("second_round", "money"),
    [(TWENTY_AGAINST_19, (500, 100)), ("Ac 9h Kd 7s", (750, 0))],
    ids=["to be played", "decided on the deal"],
)
async def test_two_quick_play_agains_start_one_round(rig, second_round, money):
    for overlap in rig.overlaps():
        channel = rig.new_channel()
        (ann,) = await channel.dealt(1, TWENTY_AGAINST_19, rules="casino")
        await ann.press("Stand")
        rig.stack(second_round)

        presses = await overlap(ann.press("Play again · $100"), ann.press("Play again · $100"))

        assert await ann.money() == money
        assert len(channel.tables) == 2
        assert all(press.answered for press in presses)


async def test_of_eight_joins_at_once_seven_are_seated(rig, channel):
    joins = await rig.at_once(*(player.slash("join") for player in channel.players(8)))

    (refused,) = [name for name, join in zip(NAMES, joins, strict=True) if "seven" in join.told]
    (table,) = channel.tables
    assert set(table.screen.ranks) == {"House", *NAMES} - {refused}
    assert [name[0] for name in table.screen.lines] == list("H1234567")
    assert all(join.answered for join in joins)


async def test_seven_seats_bet_and_play_at_once_when_the_pace_is_together(rig, channel):
    rig.stack("10c " * 7 + "10h " + "5d " * 7 + "8s " + "4c " * 7)
    players = await channel.seated(7, pace="together")

    for label in ("Bet $100", "Hit", "Stand"):
        presses = await rig.at_once(*[player.press(label) for player in players])
        assert [(press.answered, press.told) for press in presses] == [(True, "")] * 7

    (showdown,) = channel.tables
    assert showdown.screen.ranks == {"House": "10 8", **dict.fromkeys(NAMES[:7], "10 5 4")}
    assert [await player.money() for player in players] == [(600, 0)] * 7


async def test_a_newcomer_who_bets_in_two_channels_at_once_gets_one_bankroll(rig):
    for overlap in rig.overlaps():
        here = rig.new_channel().player()
        there = here.at(here.channel.neighbour())
        rig.stack(TWENTY_AGAINST_19, TWENTY_AGAINST_19)

        bets = await overlap(here.slash("bet"), there.slash("bet"))

        assert [bet.told for bet in bets] == ["", ""]
        assert await here.money() == (300, 200)


async def test_a_bet_against_its_own_leave_is_returned_or_played(rig):
    for overlap in rig.overlaps():
        ann, bo = await rig.new_channel().seated(2)
        await ann.slash("bet")
        rig.stack("10c 10c 10h 10d 10d 9s")

        await overlap(ann.press("Leave"), bo.press("Bet $100"))

        was_dealt_in = "Ann" in bo.channel.table.screen.ranks
        if was_dealt_in:
            await ann.slash("stand")
        await bo.slash("stand")
        assert await ann.money() == ((600, 0) if was_dealt_in else (500, 0))
        assert (await bo.money())[1] == 0


async def race_the_clock(rig, seconds, call, clock_first):
    """Deliver a call at the very moment that a clock runs out."""
    if not clock_first:
        call.start()
    rig.jump(seconds)
    if clock_first:
        call.start()
    await rig.settle()


either_first = pytest.mark.parametrize("clock_first", [True, False], ids=["clock", "click"])


@either_first
async def test_a_hit_at_the_deadline_is_drawn_or_timed_out_but_not_both(rig, channel, clock_first):
    ann, _ = await channel.dealt(2, "10c 9c 7h 2d 9d Ks 3c")
    await rig.wait(44)
    hit = ann.press("Hit")

    await race_the_clock(rig, 1, hit, clock_first)

    assert hit.answered
    assert channel.table.screen.ranks["Ann"] == ("10 2" if clock_first else "10 2 3")
    assert f"▶ **{'Bo' if clock_first else 'Ann'}**" in channel.table.text


@either_first
async def test_a_stand_at_the_deadline_is_taken_or_timed_out_but_not_both(
    rig, channel, clock_first
):
    (ann,) = await channel.dealt(1, "8c 7h 8d Ks 10c 9d", rules="casino")
    await ann.press("Split")
    await rig.wait(44)

    await race_the_clock(rig, 1, ann.press("Stand"), clock_first)

    assert channel.table.screen.ranks["Ann"] == "8 10 / 8 9"
    assert await ann.money() == ((600, 0) if channel.table.screen.is_showdown else (300, 200))


@either_first
async def test_a_bet_at_the_deadline_is_dealt_in_or_not_taken(rig, channel, clock_first):
    ann, bo = await channel.seated(2)
    rig.stack("10c 10c 10h 10d 10d 9s")
    await ann.slash("bet")
    await rig.wait(19)

    await race_the_clock(rig, 1, bo.press("Bet $100"), clock_first)

    assert channel.table.screen.ranks["Ann"] == "10 10"
    expected = ("", (500, 0)) if clock_first else ("10 10", (400, 100))
    assert (channel.table.screen.ranks["Bo"], await bo.money()) == expected
