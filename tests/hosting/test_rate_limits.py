"""Real discord.py against the stand-in's rate limits, with the bot's time limit scaled down."""

import asyncio

import discord
import pytest

from bot.services.clock import Background
from bot.ui.page import Abilities, Page
from bot.ui.table import requests
from bot.ui.table.routes import Channel, Delivered
from tests.support.rig.clock import ManualClock
from tests.support.standin import rate_limits
from tests.support.standin.client import logged_in
from tests.support.standin.errors import Code

LIMITED_SECONDS = 0.7


class Poster:
    def __init__(self, standin, client):
        self.clock = ManualClock()
        self.background = Background(self.clock)
        self.requests = requests.Requests(self.clock, self.background)
        self.client = client
        self.channel = standin.guild().channel()
        self._standin = standin

    def route(self, message_id=0, channel=None):
        return Channel(
            self.client.get_partial_messageable((channel or self.channel).id), message_id
        )

    def post(self, text, channel=None):
        channel = channel or self.channel
        return self.requests.post(self.route(0, channel), channel.id, Page(text), Abilities())

    def edit(self, message_id, text, route=None):
        route = route or self.route(message_id)
        return self.requests.edit(route, self.channel.id, message_id, Page(text), Abilities())

    @property
    def shown(self):
        return [message.text for message in self.channel.messages]

    async def give_up_on(self, request):
        self._standin.rest.limits.everything.exhaust(LIMITED_SECONDS)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(requests, "REQUEST_SECONDS", LIMITED_SECONDS / 4)
            with pytest.raises(TimeoutError):
                await request


class Press:
    """A route that is outside the global limit."""

    def __init__(self, message):
        self._message = message

    async def edit(self, page, _):
        return Delivered(
            self._message.channel.edit(self._message, {"content": page.content}, ()), None
        )


@pytest.fixture
async def poster(standin):
    async with logged_in(discord.Client(intents=discord.Intents.none()), standin) as client:
        poster = Poster(standin, client)
        yield poster
        await poster.background.stop(0)


async def test_channel_requests_resume_after_a_global_limit_that_outlasts_one(poster, standin):
    table = (await poster.post("dealt")).message
    await poster.give_up_on(poster.edit(table.id, "your turn"))
    elsewhere = standin.guild().channel()
    await asyncio.gather(poster.edit(table.id, "timed out"), poster.post("hello", elsewhere))
    await poster.background.idle()
    assert (poster.shown, elsewhere.latest.text) == (["timed out"], "hello")
    assert standin.rest.errors == {Code.RATE_LIMITED: 1}


async def test_an_edit_that_lands_late_does_not_undo_a_press(poster):
    table = (await poster.post("dealt")).message
    await poster.give_up_on(poster.edit(table.id, "your turn"))
    await poster.edit(table.id, "you win", Press(poster.channel.latest))
    await poster.background.idle()
    assert [one.text for one in poster.channel.history][1:] == ["you win", "your turn", "you win"]


async def test_a_post_that_lands_late_leaves_no_second_copy(poster):
    await poster.give_up_on(poster.post("first try"))
    await poster.post("second try")
    assert poster.shown == ["second try"]


async def test_a_post_that_was_pressed_before_discord_confirmed_it_stays(poster, standin):
    confirmed = asyncio.Event()
    standin.faults.delay(0, on="channel_send", applied=True, until=confirmed)
    posting = asyncio.create_task(poster.post("dealt"))
    table = await poster.channel.wait_until(lambda: poster.channel.latest)
    posting.cancel()
    await poster.edit(table.id, "you win", Press(table))
    confirmed.set()
    await poster.background.idle()
    assert poster.shown == ["you win"]


async def test_requests_do_not_pile_up_behind_an_overdue_one(poster, standin, monkeypatch):
    answered = asyncio.Event()
    standin.faults.delay(0, on="channel_send", until=answered)
    monkeypatch.setattr(requests, "REQUEST_SECONDS", 0.01)
    for _ in range(5):
        with pytest.raises(TimeoutError):
            await poster.post("again")
    answered.set()
    await poster.background.idle()
    assert (standin.rest.counts["channel_send"], poster.shown) == (1, [])


async def test_the_stand_in_limits_each_channel_and_discord_py_keeps_to_that(
    poster, standin, monkeypatch
):
    monkeypatch.setitem(rate_limits.BY_ROUTE, "channel_send", (2, LIMITED_SECONDS))
    for text in "abc":
        await poster.post(text)
    first, _, third = (one.received_at for one in standin.rest.log if one.channel)
    assert third - first >= LIMITED_SECONDS
    assert not standin.rest.errors

    standin.rest.limits.window("channel_send", poster.channel.id).exhaust(LIMITED_SECONDS)
    await asyncio.gather(poster.post("d"), poster.post("e", standin.guild().channel()))
    assert [one.channel for one in standin.rest.log if one.error] == [poster.channel]


async def test_the_stand_in_refuses_a_request_past_the_global_limit(poster, standin):
    standin.rest.limits.everything = rate_limits.Window(3, LIMITED_SECONDS)
    await asyncio.gather(*(poster.post("hi", standin.guild().channel()) for _ in range(4)))
    (refused,) = (one.error for one in standin.rest.log if one.error)
    assert refused.body.keys() == {"message", "retry_after", "global"}
    assert (refused.body["global"], refused.headers["X-RateLimit-Scope"]) == (True, "global")
