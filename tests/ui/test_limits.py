"""One player, or one server, cannot ask for so much that the others wait."""

import asyncio
from unittest.mock import Mock

import pytest

from bot.services import limits
from bot.services.caller import DIRECT_MESSAGES
from bot.services.limits import LOOKUPS, NEW_CHARTS, PICTURES, SETTINGS, WHOLE_SERVER
from bot.ui.drawing import MAX_DELAY_SECONDS
from bot.ui.pictures import strategy
from tests.support import ROOT
from tests.support.rig.people import Channel
from tests.support.rig.tournament import WIN, Night


def use_up(limit, player, times):
    services, caller = player.channel.rig.bot.services, Mock()
    caller.user_id, caller.guild_id = player.user.id, player.channel.guild_id
    for _ in range(times):
        services.limits.count(limit, caller)


def use_up_for_server(limit, channel):
    for _ in range(limit.per_server):
        use_up(limit, channel.player("Other"), 1)


def was_refused(call):
    return "limit" in call.told and "Try again <t:" in call.told


async def test_a_flood_is_refused_in_its_own_server_only_and_for_a_moment(rig, channel):
    flooders = [channel.player(f"Flooder {number}") for number in range(20)]
    flood = [one.slash(command) for one in flooders for command in ["odds", "stats"] * 5]
    await rig.at_once(*flood)

    refused = [call for call in flood if was_refused(call)]
    assert len(refused) == len(flood) - LOOKUPS.per_server
    assert refused[0].told == (
        "This server has reached its limit of 100 such requests in 5 seconds. "
        f"Try again <t:{rig.clock.now() + 5:.0f}:R>."
    )
    assert not was_refused(await flooders[0].at(rig.new_channel()).slash("stats"))
    await channel.dealt(1, "10 10 9 8")
    assert channel.table.screen.dealt

    await rig.wait(LOOKUPS.seconds)
    assert not was_refused(await flooders[0].slash("stats"))


async def test_a_player_at_their_limit_uses_up_no_more_of_the_servers(channel):
    ann, bo = channel.players(2)
    calls = [await ann.slash("history") for _ in range(LOOKUPS.per_server + 1)]

    assert [was_refused(call) for call in calls].index(True) == LOOKUPS.per_player
    assert calls[-1].told.startswith(
        "You have reached your limit of 25 such requests in 5 seconds."
    )
    assert not was_refused(await bo.slash("history"))


async def test_strangers_in_direct_messages_share_no_limit(rig):
    private = Channel(rig, DIRECT_MESSAGES)
    use_up_for_server(LOOKUPS, private)
    assert not was_refused(await private.player().slash("history"))


async def test_setting_the_time_of_day_back_does_not_prolong_a_limit(rig, channel):
    use_up_for_server(LOOKUPS, channel)
    rig.clock.error_seconds = -3600
    await rig.wait(LOOKUPS.seconds)
    assert not was_refused(await channel.player().slash("history"))


@pytest.mark.parametrize(
    ("limit", "command", "options"),
    [
        *((LOOKUPS, name, {}) for name in ("odds", "stats", "history", "leaderboard", "review")),
        (LOOKUPS, "tournament show", {}),
        (NEW_CHARTS, "settings rules", {"decks": 3}),
        (SETTINGS, "settings table", {"hints": False}),
        (SETTINGS, "settings money", {"daily": 7}),
        (SETTINGS, "settings channels", {"add": 7}),
        (WHOLE_SERVER, "bank export", {}),
    ],
)
async def test_each_costly_command_is_limited(rig, channel, limit, command, options):
    before = await rig.bot.services.settings.get(channel.guild_id)
    use_up_for_server(limit, channel)
    assert was_refused(await channel.admin().slash(command, **options))
    assert await rig.bot.services.settings.get(channel.guild_id) == before


async def test_each_costly_button_is_limited(channel):
    night, admin = Night(channel), channel.admin()
    ann, _ = await night.heat()
    await night.heat_round(ann, WIN)
    drill = (await ann.slash("practice")).answers[-1]
    questions = [(await admin.slash(f"{what} reset")).answers[-1] for what in ("bank", "settings")]
    for limit in LOOKUPS, SETTINGS, WHOLE_SERVER:
        use_up_for_server(limit, channel)

    assert was_refused(await ann.press("My place", night.card))
    assert was_refused(await ann.press("Progress", drill))
    for question in questions:
        assert was_refused(await admin.press(next(iter(question.buttons)), question))


async def test_only_admins_can_use_up_the_limits_on_their_commands(channel):
    for _ in range(WHOLE_SERVER.per_server):
        await channel.player().slash("bank export")
    assert (await channel.admin().slash("bank export")).answers[-1].has_picture


async def test_of_thirty_exports_at_once_one_runs_until_its_file_is_sent(rig, channel):
    upload = rig.discord.hold(picture=True)
    first = channel.admin().slash("bank export").start()
    async with asyncio.timeout(20):
        while not rig.discord.seen(picture=True):  # noqa: ASYNC110
            await asyncio.sleep(0.001)
    others = [channel.admin().slash("bank export").start() for _ in range(29)]
    elsewhere = rig.new_channel().admin().slash("bank export").start()
    await rig.lull()
    upload.release()
    await rig.settle()

    assert all("one at a time" in call.told for call in others)
    assert first.answers[-1].has_picture
    assert elsewhere.answers[-1].has_picture
    assert (await channel.admin().slash("bank export")).answers[-1].has_picture


async def test_an_export_that_fails_makes_way_for_the_next(rig, channel):
    await channel.admin().slash("settings show")  # So that the next read is the export's own.
    rig.database.fail_step(1)
    assert "Sorry" in (await channel.admin().slash("bank export")).told
    assert (await channel.admin().slash("bank export")).answers[-1].has_picture


async def test_the_chart_for_one_set_of_rules_is_drawn_once(channel, monkeypatch):
    await channel.player().slash("odds")
    monkeypatch.setattr(strategy, "draw_chart", Mock(side_effect=AssertionError))
    assert (await channel.player().slash("odds")).answers[-1].has_picture


@pytest.mark.parametrize("command", ["odds", "stats", "practice", "puzzle"])
@pytest.mark.parametrize("trouble", ["too many pictures", "the event loop is behind"])
async def test_a_reply_goes_without_its_picture(rig, command, trouble):
    await rig.restart(pictures="always")
    channel = rig.new_channel()
    (ann,) = await channel.dealt(1, "10 10 9 8")
    await ann.press("Stand")
    assert (await ann.slash(command)).answers[-1].has_picture

    async def hog_the_loop():
        while True:
            rig.clock.freeze(MAX_DELAY_SECONDS * 1.01)
            await asyncio.sleep(0)

    await rig.wait(PICTURES.seconds)
    call = ann.slash(command)
    if trouble == "too many pictures":
        use_up_for_server(PICTURES, channel)
        await call
    else:
        call.made_at = float("inf")  # So that only the bot sees the time pass.
        hogging = asyncio.create_task(hog_the_loop())
        await call
        hogging.cancel()
    assert call.answers[-1].embeds
    assert not call.answers[-1].has_picture


def test_the_manual_gives_every_limit():
    manual = (ROOT / "docs" / "playing.md").read_text()
    for limit in (one for one in vars(limits).values() if isinstance(one, limits.Limit)):
        assert f"| {limit.per_player} | {limit.per_server} | {limit.seconds} seconds |" in manual
