"""A schedule's nights: each once, at its time, whatever happens to the bot or the channel."""

import itertools
import random
from contextlib import aclosing
from unittest.mock import AsyncMock

import pytest

from bot.services.nights.scheduler import RETRY_SECONDS
from bot.storage import servers
from bot.storage.opening import open_database
from bot.storage.upkeep import pruning
from bot.storage.upkeep.copying import copy_database
from bot.ui.nights.roles import ServerRoles
from tests.support.rig.fake_discord import MISSING_ACCESS, UNKNOWN_CHANNEL
from tests.support.rig.rig import Rig
from tests.support.rig.schedule import DAY, FIRST, HOUR, WEEK, ScheduledNight, at, go_to

SHORT = {"rounds": 1, "final": False}
# The hour in UTC of a Friday's 20:00 from each date on, worked out by hand.
A_YEAR = {
    "Europe/Berlin": {"2026-05-29": 18, "2026-10-25": 19, "2027-03-28": 18},
    "America/Los_Angeles": {"2026-05-29": 27, "2026-11-01": 28, "2027-03-14": 27},
    "Australia/Sydney": {"2026-05-29": 10, "2026-10-04": 9, "2027-04-04": 10},
}


async def test_one_command_sets_up_fridays_at_eight_in_berlin(rig, night, monkeypatch):
    monkeypatch.setattr(ServerRoles, "manages_server", AsyncMock(return_value=True))
    (reply,) = (await night.schedule(time="8pm", zone="Berlin", name="Cup", prize=50)).answers
    assert not reply.private
    assert "Fridays at 20:00, Europe/Berlin" in reply.text
    assert f"<t:{FIRST}:F>" in reply.text
    await rig.wait(FIRST - HOUR - 1 - rig.clock.now())
    assert night.cards == []
    await rig.wait(1)
    assert night.says.startswith("Sign-up · Cup")
    assert f"It starts <t:{FIRST}:R>" in night.says
    assert "$50" in night.says


async def test_a_night_with_a_prize_waits_until_discord_vouches_for_it(rig, night, monkeypatch):
    monkeypatch.setattr(ServerRoles, "manages_server", AsyncMock(side_effect=[None, True]))
    await night.schedule(prize=50)
    await go_to(rig, FIRST - HOUR)
    assert night.cards == []
    await rig.wait(RETRY_SECONDS)
    assert "$50" in night.says


@pytest.mark.slow
async def test_a_year_in_three_zones_with_two_processes_and_restarts(rig, monkeypatch):
    monkeypatch.setattr("bot.services.nights.timetable.EMPTY_NIGHTS_TO_END", 99)
    dice, starts = random.Random(24), []
    await rig.add_bot()
    for zone, hours in A_YEAR.items():
        night = ScheduledNight(rig.new_channel())
        await night.schedule(zone=zone, signup=30).through(*rig.bots)
        for friday in range(at("2026-05-29 00:00"), at("2027-06-01 00:00"), WEEK):
            hour = [hours[since] for since in hours if at(f"{since} 00:00") <= friday][-1]
            starts.append((friday + hour * HOUR, night))
    held = dict.fromkeys((night for _, night in starts), 0)
    for start, night in sorted(one for one in starts if one[0] > rig.clock.now()):
        held[night] += 1
        for moment in start - 1800, start:
            if dice.random() < 0.02:
                await rig.restart()
                await rig.add_bot()
            await go_to(rig, moment)
            assert (await night.stored()).stage_began_at == moment
        assert await night.count() == held[night]
    assert list(held.values()) == [53, 53, 52]
    for night, count in held.items():
        assert (len(night.cards), len(night.notices)) == (count, count)


@pytest.mark.parametrize(
    ("start", "next_start"),
    [("2026-10-25 00:30", "2026-11-01 01:30"), ("2027-03-28 01:30", "2027-04-04 00:30")],
    ids=["repeated", "skipped"],
)
async def test_a_night_in_the_hour_when_clocks_change_happens_once(rig, night, start, next_start):
    await go_to(rig, at(start) - DAY)
    await night.schedule(day="Sunday", time="02:30", signup=1)
    await rig.wait(2 * DAY)
    assert (await night.count(), (await night.stored()).stage_began_at) == (1, at(start))
    assert f"<t:{at(next_start)}:F>" in night.notices[-1]


@pytest.mark.both_databases
async def test_two_processes_open_one_night_and_say_each_thing_once(rig, night):
    await rig.add_bot()
    await night.schedule(**SHORT).through(*rig.bots)
    await night.hold(FIRST, entrants=2)
    assert (await night.count(), len(night.cards)) == (1, 1)
    assert [one[:12] for one in night.notices] == ["The heat has", "The next gam"]


async def test_whichever_step_of_the_database_fails_the_night_opens_once(rig):
    for step in itertools.count(1):
        night, start = ScheduledNight(rig.new_channel()), FIRST + (step - 1) * DAY
        await go_to(rig, start - 2 * HOUR)
        await night.schedule(day="daily")
        rig.clock.freeze(HOUR)
        rig.database.fail_step(step)
        await rig.wait(25)
        rig.database.come_back()
        assert (await night.count(), len(night.cards)) == (1, 1), rig.database.failed_steps[-1:]
        await night.admin.slash("tournament unschedule")
        await night.admin.slash("tournament cancel")
        if rig.database.failed_steps[-1] == "the commit, after it is durable":
            break


@pytest.mark.parametrize(("late", "starts_late"), [(-600, 0), (1800, 2100)])
async def test_a_night_still_opens_after_a_short_downtime(rig, night, late, starts_late):
    await night.schedule()
    await rig.kill()
    rig.clock.freeze(FIRST + late - rig.clock.now())
    await rig.add_bot()
    assert f"It starts <t:{FIRST + starts_late}:R>" in night.says


@pytest.mark.parametrize(("late", "weeks_on"), [(1801, 1), (5 * WEEK + DAY, 6)])
async def test_nights_missed_by_over_half_an_hour_are_skipped_and_said_so_once(
    rig, night, late, weeks_on
):
    await night.schedule()
    await rig.kill()
    rig.clock.freeze(FIRST + late - rig.clock.now())
    await rig.add_bot()
    await rig.restart()
    (notice,) = night.notices
    assert f"<t:{FIRST}:F> was skipped, as I missed its start by over 30 minutes" in notice
    assert f"next game night is <t:{FIRST + weeks_on * WEEK}:F>" in notice
    assert await night.count() == 0


@pytest.mark.parametrize(("late", "says"), [(1800, "Final"), (1801, "missed its start")])
async def test_a_start_missed_during_the_sign_up(rig, night, late, says):
    await night.schedule()
    await go_to(rig, FIRST - HOUR)
    for player in night.channel.players(2):
        await player.press("Enter", night.card)
    await rig.kill()
    rig.clock.freeze(FIRST + late - rig.clock.now())
    await rig.add_bot()
    assert says in night.says


@pytest.mark.both_databases
async def test_four_empty_nights_running_end_it(rig, night):
    await night.schedule(day="daily", **SHORT)
    for day, entrants in enumerate([0, 1, 0, 2, 0, 1, 0, 0]):
        assert not any("have ended" in one for one in night.notices)
        await night.hold(FIRST + day * DAY, entrants)
    assert "have ended, since too few entered 4 times running" in night.notices[-1]
    await go_to(rig, FIRST + 9 * DAY)
    assert await night.count() == 8
    assert "too few" in (await night.admin.slash("settings show")).told
    await go_to(rig, FIRST + 22 * DAY)
    assert (await night.query("SELECT * FROM schedules"), rig.clock.timers) == ([], [])


async def test_a_channel_that_shuts_the_bot_out_is_given_up_too(rig, night):
    await night.schedule(day="daily")
    rig.discord.fail(MISSING_ACCESS, route="channel")
    for day in range(6):
        await night.hold(FIRST + day * DAY)
    assert await night.count() == 4


@pytest.mark.parametrize("told", [True, False], ids=["told by Discord", "while away"])
async def test_a_deleted_channel_ends_it_and_admins_can_see_why(rig, night, told):
    await night.schedule()
    rig.discord.fail(UNKNOWN_CHANNEL, route="channel")
    await (rig.bot.on_guild_channel_delete(night.channel) if told else night.hold(FIRST))
    settings = await night.admin.at(night.channel.neighbour()).slash("settings show")
    assert "ended, since their channel was deleted" in settings.told
    await go_to(rig, FIRST + WEEK)
    assert await night.count() == (0 if told else 1)


async def test_a_channel_that_settings_close_ends_it(rig, night):
    await night.schedule()
    await night.admin.slash("settings channels", add=night.channel.neighbour().id)
    await go_to(rig, FIRST - HOUR)
    assert "no longer lists" in night.notices[-1]
    assert await night.count() == 0
    assert (await night.schedule()).told


async def test_a_night_waits_for_the_tournament_under_way(rig, night):
    await night.schedule(name="Cup")
    await night.admin.slash("tournament create")
    await go_to(rig, FIRST - 600)
    assert await night.count() == 1
    await night.admin.slash("tournament cancel")
    await rig.wait(20)
    assert night.says.startswith("Sign-up · Cup")
    assert f"<t:{FIRST}:R>" in night.says


async def test_a_night_that_has_waited_too_long_is_skipped(rig, night):
    await night.schedule()
    await night.admin.slash("tournament create")
    await go_to(rig, FIRST + 1790)
    await rig.wait(30)
    (notice,) = night.notices
    assert "another tournament was still under way" in notice
    assert (await night.count(), (await night.stored()).stage) == (1, "sign-up")


async def test_changing_it_during_a_sign_up_does_not_hold_that_night_twice(rig, night):
    await go_to(rig, FIRST - 600)
    await night.schedule()
    assert [one.text.split("\n")[1][:7] for one in night.public] == ["Game ni", "Sign-up"]
    (reply,) = (await night.schedule(prize=5)).answers
    assert "replaces" in reply.text
    assert f"<t:{FIRST + WEEK}:F>" in reply.text
    await rig.wait(HOUR)
    assert await night.count() == 1


@pytest.mark.both_databases
async def test_unschedule_lets_the_one_under_way_play_on(rig, night):
    await night.schedule(**SHORT)
    await go_to(rig, FIRST - HOUR)
    for player in night.channel.players(2):
        await player.press("Enter", night.card)
    elsewhere = await night.admin.at(night.channel.neighbour()).slash("tournament unschedule")
    assert f"Use the command in <#{night.channel.id}>" in elsewhere.told
    assert "plays on" in (await night.admin.slash("tournament unschedule")).answers[0].text
    assert "no schedule" in (await night.admin.slash("tournament unschedule")).told
    await go_to(rig, FIRST)
    assert night.says.startswith("Heat")
    await go_to(rig, FIRST + WEEK)
    assert await night.count() == 1


@pytest.mark.both_databases
async def test_a_server_has_ten_and_both_show_commands_name_them(night):
    tens = [night, *(ScheduledNight(night.channel.neighbour()) for _ in range(9))]
    for one in tens:
        await one.schedule(name="_" * 40, zone="America/Argentina/Rio_Gallegos")
    eleventh = ScheduledNight(night.channel.neighbour())
    assert "can have 10 schedules" in (await eleventh.schedule()).told
    assert "replaces" in (await night.schedule(day="daily")).answers[0].text
    await night.admin.slash("tournament create")
    for asker, command in itertools.product((night, eleventh), ("tournament", "settings")):
        told = (await asker.admin.slash(f"{command} show")).told
        assert all(f"<#{one.channel.id}>" in told for one in tens)
        assert "Every day at 20:00, Europe/Berlin" in told
    assert len(night.cards) == 1


async def test_what_is_refused_stores_nothing(night):
    ann, organiser = night.channel.player(), night.organiser()
    for call, told in [
        (night.schedule(ann), "Manage Events"),
        (ann.slash("tournament unschedule"), "Manage Events"),
        (night.schedule(organiser, prize=1), "Manage Server"),
        (night.schedule(zone="Europe/Berln"), "Try `Europe/Berlin`."),
        (night.schedule(zone="Mars"), "I don't know that time zone."),
        (night.schedule(time="8"), "Write it as `08:00` or `20:00`."),
        (night.schedule(time="soon"), "like `20:00` or `8pm`"),
        (night.schedule(chips=300), "multiple of 200"),
        (night.schedule(signup=0), "`signup` must be"),
    ]:
        assert told in (await call).told
    assert await night.query("SELECT * FROM schedules") == []


@pytest.mark.parametrize("error_seconds", [-2 * HOUR, 400 * DAY])
async def test_a_clock_that_was_set_wrong_neither_repeats_a_night_nor_ends_them(
    rig, night, error_seconds
):
    await night.schedule()
    await night.hold(FIRST)
    for rig.clock.error_seconds in error_seconds, 0:
        await rig.wait(3 * HOUR)
    await night.hold(FIRST + WEEK)
    assert (await night.count(), (await night.stored()).stage_began_at) == (2, FIRST + WEEK)


@pytest.mark.both_databases
async def test_a_copy_of_the_database_carries_on_with_the_nights_and_the_season(
    rig, night, sqlite_url
):
    await night.schedule(day="daily", **SHORT)
    await night.hold(FIRST, entrants=2)
    await rig.kill()
    async with aclosing(await open_database(sqlite_url)) as copy:
        await copy_database(rig.real_database, copy, lambda *_: None)
        night.rig = night.channel.rig = moved = Rig(copy)
        await moved.add_bot()
        await go_to(moved, FIRST + DAY - HOUR)
        assert f"It starts <t:{FIRST + DAY}:R>" in night.says
        assert "2 points" in (await night.admin.slash("tournament season")).answers[0].text
        await moved.kill()


@pytest.mark.both_databases
async def test_pruning_keeps_the_schedule_and_the_season_and_a_purge_nothing(rig, night):
    await night.schedule(day="daily", **SHORT)
    await night.hold(FIRST, entrants=2)
    await go_to(rig, FIRST + DAY - HOUR)
    troll = night.channel.player("Troll")
    await troll.press("Enter", night.card)
    await night.admin.slash("tournament remove", player=troll.user)
    write, guild_id = rig.real_database.write, night.channel.guild_id
    assert await write(lambda tx: pruning.drop_tournament(tx, FIRST + HOUR, 0))
    tables = "schedules", "season_points", "nights", "removals"
    assert [len(await night.query(f"SELECT * FROM {one}")) for one in tables] == [1, 2, 1, 1]
    await write(lambda tx: tx.run("INSERT INTO champions VALUES (1, 1, $1)", guild_id))
    await write(lambda tx: servers.set_removed(tx, guild_id, 1))
    while await write(lambda tx: servers.purge_some(tx, guild_id)):
        pass
    for table in *tables, "champions", "servers":
        assert await night.query(f"SELECT * FROM {table}") == []
