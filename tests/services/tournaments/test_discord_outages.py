"""What a tournament does when Discord cannot be reached, or the channel refuses the bot."""

from types import SimpleNamespace

import discord
import pytest

from tests.support.rig.fake_discord import MISSING_ACCESS, THREAD_ARCHIVED
from tests.support.rig.mocks import autospec
from tests.support.rig.tournament import WIN

HOUR = 3600
DAY = 24 * HOUR


def thread(*, private=False, locked=False):
    return autospec(discord.Thread, parent_id=1, locked=locked, is_private=lambda: private)


@pytest.mark.parametrize(
    ("details", "permission", "told"),
    [
        (autospec(discord.VoiceChannel), "connect", "Give me **Connect**"),
        (autospec(discord.StageChannel), "connect", "Give me **Connect**"),
        (thread(locked=True), "manage_threads", "Give me **Manage Threads**"),
        (thread(private=True), "manage_threads", "not in this private thread"),
    ],
)
async def test_it_is_refused_where_the_bot_cannot_post(rig, night, details, permission, told):
    rig.bot.get_guild = lambda _: SimpleNamespace(get_thread=lambda _: None)
    night.channel.details = details
    night.channel.bot_permissions.update(send_messages_in_threads=True)
    assert told in (await night.admin.slash("tournament create")).told
    assert not night.cards
    night.channel.bot_permissions.update(**{permission: True})
    await night.admin.slash("tournament create")
    assert night.says.startswith("Sign-up")


async def test_it_is_created_in_a_private_thread_that_the_bot_is_in(rig, night):
    night.channel.details = thread(private=True)
    rig.bot.get_guild = lambda _: SimpleNamespace(get_thread=lambda _: night.channel.details)
    night.channel.bot_permissions.update(send_messages_in_threads=True)
    await night.admin.slash("tournament create")
    assert night.says.startswith("Sign-up")


@pytest.fixture(params=[MISSING_ACCESS, THREAD_ARCHIVED])
async def winner(rig, night, request):
    """Of a tournament whose result the channel has just refused."""
    ann, _ = await night.heat(minutes=1, rounds=1)
    await night.heat_round(ann, WIN)
    rig.discord.fail(request.param, route="channel")
    await rig.wait(60)
    assert night.says.startswith("Heat")
    return ann


async def test_a_refused_result_is_tried_again(rig, night, winner):
    await rig.wait(600)
    rig.discord.recover()
    await rig.wait(700)
    assert [card.text.strip()[0] for card in night.cards] == ["🏆"]


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_refused_result_comes_once_with_the_next_command(rig, night, winner, restarted):
    await rig.wait(DAY)
    if restarted:
        await rig.restart()
    for _ in range(2):
        assert "$500" in (await winner.slash("balance")).answers[0].text
    assert sum("🏆" in card.text for card in night.cards) == 1


async def test_a_refused_result_comes_with_the_next_press(night, winner):
    assert "1st" in (await winner.press("My place", night.card)).told
    assert night.says.startswith("🏆")


@pytest.mark.parametrize("command", ["tournament show", "tournament create"])
async def test_a_refused_result_is_not_posted_twice_or_below_a_sign_up(night, winner, command):
    await night.admin.slash(command)
    assert sum("🏆" in card.text for card in night.cards) == 1
    assert night.says.startswith("Sign-up") == (command == "tournament create")


async def test_a_refused_result_is_tried_less_and_less_often_and_then_given_up(rig, winner):
    await rig.wait(20 * DAY)
    assert len(rig.discord.seen(route="channel")) < 70
    assert not rig.clock.timers


@pytest.mark.parametrize("outage", ["down", "reconnecting"])
async def test_it_starts_when_it_said(rig, night, outage):
    await night.signed_up(2, starts_in=600, final=False)
    if outage == "down":
        await rig.kill()
        rig.clock.freeze(3 * HOUR)
        await rig.add_bot()
    else:
        for _ in range(9):
            await rig.bot.on_shard_disconnect(0)
            await rig.wait(HOUR / 3)
            await rig.bot.on_shard_connect(0)
    await rig.wait(7 * HOUR - 1)
    assert night.says.startswith("Sign-up")
    await rig.wait(1)
    assert night.says.startswith("Heat")


async def test_a_start_that_passed_while_the_bot_was_down_comes_at_once(rig, night):
    await night.signed_up(2, starts_in=10, final=False, minutes=15)
    await rig.kill()
    rig.clock.freeze(HOUR)
    await rig.add_bot()
    assert night.says.startswith("Heat")
    assert (await night.stored()).ms_left == 15 * 60_000
