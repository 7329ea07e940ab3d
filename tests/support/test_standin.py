"""The stand-in enforces what other tests rely on it to enforce."""

import argparse
import asyncio
import io
import signal
from datetime import timedelta
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.support.screen import Screen
from tests.support.standin import launcher
from tests.support.standin.driver import StandIn
from tests.support.standin.errors import Code
from tests.support.standin.faults import FOR_EVER
from tests.support.standin.interactions import Callback

SAMPLE = "tests.support.standin.sample_bot"
SKEW = timedelta(hours=-1)


@pytest.fixture
async def standin():
    async with StandIn(skew_seconds=SKEW.total_seconds()) as standin:
        yield standin


@pytest.fixture
async def room(standin, monkeypatch):
    """A channel, a player, and a discord.py client in this process, whose part the test plays."""
    for owner, name in ((Route, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, None)
    launcher.point_at(standin.address)
    standin.commands.overwrite(None, [{"name": "bet", "type": 1}])
    channel = standin.guild().channel()
    player = channel.player()
    client = discord.Client(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01)

    async def receive(handle=None):
        handle = handle or player.slash("bet")
        return handle, await client.wait_for("interaction", timeout=5)

    async with client:
        await client.login(standin.bot_token)
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        outlet = client.get_partial_messageable(channel.id)
        yield SimpleNamespace(
            channel=channel, player=player, client=client, outlet=outlet, receive=receive
        )
    await connection


async def refusal(request):
    with pytest.raises(discord.HTTPException) as raised:
        await request
    return raised.value.code


def buttons(*custom_ids):
    view = discord.ui.View(timeout=None)
    for custom_id in custom_ids:
        view.add_item(discord.ui.Button(label=custom_id, custom_id=custom_id))
    return view


def picture(name):
    return discord.File(io.BytesIO(b"\x89PNG\r\n\r\n" + name.encode()), name)


async def test_a_bot_plays_a_round_in_one_request_per_action(standin):
    channel = standin.guild().channel()
    player = channel.player("Ace")
    bot = await standin.launch(SAMPLE).ready()
    standin.rest.counts.clear()

    bet = await player.slash("bet", amount=20)
    for label in ("Hit", "Stand"):
        await player.press(label, bet.message)

    assert [shown.text.split("\n")[0] for shown in channel.history] == ["Bet $20", "Hit", "Stand"]
    assert list(Screen(channel.latest).lines) == ["House", "1 · Ace"]
    assert standin.rest.counts == {"callback": 3}
    assert standin.commands.overwrites == 1
    assert bot.cpu_seconds > 0
    assert bot.rss_bytes > 10_000_000
    assert await bot.kill() == -signal.SIGKILL


async def test_each_shard_gets_its_own_events_and_survives_the_gateway(standin):
    standin.gateway.recommended_shards = 2
    player = standin.guild(shard=1, of=2).channel().player()
    bot = await standin.launch(SAMPLE).ready()

    standin.gateway.drop(seconds=0.1)
    replayed = [player.slash("bet"), player.in_private().slash("bet")]
    assert not any(bet.missed for bet in await asyncio.gather(*replayed))
    assert standin.gateway.resumes == 2

    standin.gateway.invalidate()
    await standin.gateway.wait_until(lambda: standin.gateway.shards_of(bot) == {0, 1})
    assert (await player.slash("bet")).answer
    assert (standin.gateway.identifies, standin.rest.counts["callback"]) == (4, 3)


async def test_two_processes_on_a_shard_both_hear_but_one_answers(standin):
    channel = standin.guild().channel()
    player = channel.player()
    standin.rest.limits.window("overwrite_commands").limit = 3  # Or the second would wait a minute.
    _, new = await asyncio.gather(standin.launch(SAMPLE).ready(), standin.launch(SAMPLE).ready())

    bet = await player.slash("bet")
    await standin.rest.wait_until(lambda: standin.rest.errors[Code.ALREADY_ACKNOWLEDGED])
    assert len(channel.messages) == 1

    standin.rest.log.clear()
    for _ in range(5):
        await player.press("Hit", bet.message, deliver=False).deliver(to=new)
    assert [request.pid for request in standin.rest.log] == [new.pid] * 5


async def test_a_wrong_token_cannot_log_in(standin):
    with pytest.raises(RuntimeError, match="LoginFailure"):
        await standin.launch(SAMPLE, DISCORD_TOKEN="wrong").ready()


@pytest.mark.parametrize("text", ["localhost:80", "192.0.2.1:80", "127.0.0.1:80@elsewhere", ""])
def test_the_launcher_takes_only_a_loopback_address(text):
    with pytest.raises(argparse.ArgumentTypeError):
        launcher.loopback_address(text)


async def test_a_subcommand_is_typed_as_the_bot_registered_it(standin, room):
    tree = discord.app_commands.CommandTree(room.client)
    bank = discord.app_commands.Group(name="bank", description="Money")

    @bank.command()
    async def give(interaction, friend: discord.Member, dollars: int):
        await interaction.response.send_message(f"{friend.display_name} gets {dollars + 1}")

    guild = discord.Object(room.channel.guild_id)
    tree.add_command(bank, guild=guild)
    await tree.sync(guild=guild)

    friend = standin.user("Friend")
    gift = await room.player.slash("bank give", friend=friend, dollars=4)
    assert gift.message.text == "Friend gets 5"
    with pytest.raises(ValueError, match="needs 'dollars'"):
        room.player.slash("bank give", friend=friend)


async def test_a_late_answer_is_refused(room):
    handle, interaction = await room.receive()
    await handle.age(3)
    assert await refusal(interaction.response.send_message("late")) == Code.UNKNOWN_INTERACTION
    assert await refusal(interaction.followup.send("late")) == Code.UNKNOWN_WEBHOOK
    assert handle.missed
    assert not room.channel.messages


async def test_a_deferral_fixes_who_sees_the_reply_and_its_token_expires(standin, room):
    handle, interaction = await room.receive()
    await interaction.response.defer(ephemeral=True)
    await interaction.followup.send("secret")
    reply = await handle.reply()
    assert (reply.text, room.channel.messages) == ("secret", [])
    assert room.channel.private_messages(room.player.user) == [reply]
    assert await refusal(room.outlet.get_partial_message(reply.id).delete()) == Code.UNKNOWN_MESSAGE

    standin.expire_tokens()
    assert await refusal(interaction.delete_original_response()) == Code.INVALID_WEBHOOK_TOKEN


async def test_a_late_click_carries_the_message_and_the_time_of_its_making(standin, room):
    sent = await room.outlet.send("first", view=buttons("Hit"))
    click = room.player.press("Hit", room.channel.latest, after=0, deliver=False)
    edited = await sent.edit(content="second")
    _, interaction = await room.receive(click.deliver())

    assert (interaction.message.content, interaction.message.edited_at) == ("first", None)
    assert interaction.created_at <= edited.edited_at < discord.utils.utcnow() + SKEW


async def test_a_modal_is_submitted_over_the_message_that_opened_it(standin, room):
    view = discord.ui.View().add_item(discord.ui.Select(options=[discord.SelectOption(label="a")]))
    await room.outlet.send("menu", view=view)
    opener, interaction = await room.receive(room.player.choose("a", room.channel.latest))
    amount = discord.ui.TextInput(label="Amount")
    await interaction.response.send_modal(discord.ui.Modal(title="Bet").add_item(amount))
    assert opener.answer.callback is Callback.MODAL

    _, interaction = await room.receive(room.player.submit(opener, "50"))
    await interaction.response.defer()
    await interaction.edit_original_response(content=amount.value)
    assert room.channel.latest.text == "50"


async def test_files_are_appended_unless_the_list_is_replaced(room):
    handle, interaction = await room.receive()
    await interaction.response.send_message(file=picture("a.png"))
    message = await interaction.original_response()
    await message.add_files(picture("b.png"))
    await message.edit(content="both stay")
    assert [file.name for file in handle.message.files] == ["a.png", "b.png"]

    await message.edit(attachments=[picture("c.png")])
    assert [file.data for file in handle.message.files] == [picture("c.png").fp.read()]


async def test_a_message_beyond_the_limits_is_refused(room):
    for parts in (
        {"content": "x" * 2001},
        {"embed": discord.Embed().add_field(name="House", value="x" * 1025)},
        {"embeds": [discord.Embed(description="x" * 3001)] * 2},
        {"view": buttons("Hit", "Hit")},
    ):
        assert await refusal(room.outlet.send(**parts)) == Code.INVALID_FORM_BODY
    assert not room.channel.history


async def test_what_is_forbidden_or_deleted_cannot_be_written_to(room):
    sent = await room.outlet.send("table")
    room.channel.app_permissions.send_messages = False
    assert await refusal(room.outlet.send("again")) == Code.MISSING_PERMISSIONS
    room.channel.delete_message(room.channel.latest)
    assert await refusal(sent.edit(content="gone")) == Code.UNKNOWN_MESSAGE
    room.channel.delete()
    assert await refusal(sent.edit(content="gone")) == Code.UNKNOWN_CHANNEL


async def test_faults_strike_before_or_after_a_request_takes_effect(standin, room):
    standin.rest.limits.window("channel_send", room.channel.id).limit = 10
    limit = standin.faults.fail(429, on="channel_send", times=2, retry_after=0.01)
    await room.outlet.send("retried")
    assert limit.hits == 2

    standin.faults.disconnect(applied=True)
    with pytest.raises(aiohttp.ClientConnectionError):
        await room.outlet.send("unconfirmed")

    standin.faults.delay(0.2)
    slow = asyncio.create_task(room.outlet.send("overtaken"))
    await standin.rest.wait_until(lambda: standin.rest.counts["channel_send"] == 5)
    await asyncio.gather(slow, room.outlet.send("quick"))

    standin.faults.fail(50013, times=FOR_EVER, channel=room.channel)
    assert await refusal(room.outlet.send("refused")) == Code.MISSING_PERMISSIONS
    shown = [message.text for message in room.channel.messages]
    assert shown == ["retried", "unconfirmed", "quick", "overtaken"]


async def test_a_scrambled_gateway_repeats_events(standin, room):
    standin.gateway.scramble(duplicates=1.0, max_delay_seconds=0.5, seed=3)
    handle, first = await room.receive()
    _, second = await room.receive(handle)
    await first.response.send_message("once")
    assert await refusal(second.response.send_message("twice")) == Code.ALREADY_ACKNOWLEDGED
