"""A signal ends the bot with status 0 within 5 s, whatever it is doing."""

import asyncio
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from bot.storage.opening import sqlite_path
from tests.support.processes import crowd, outages
from tests.support.processes.crowd import Crowd
from tests.support.processes.hand import HIT_ONCE, Hand
from tests.support.processes.host import PATIENCE_SECONDS, Host
from tests.support.processes.witness import Witness

PROMISED_SECONDS = 5


@pytest.fixture
def host(standin, sqlite_url):
    return Host(standin, sqlite_url, forked=False)


async def assert_stops(bot, number=signal.SIGTERM, *, repeatedly=False):
    sent_at = time.monotonic()
    bot.send_signal(number)
    while repeatedly and bot.running and time.monotonic() - sent_at < PROMISED_SECONDS:
        bot.send_signal(number)
        await asyncio.sleep(0.005)
    assert await bot.exited() == 0, bot.log
    assert time.monotonic() - sent_at < PROMISED_SECONDS, bot.log
    assert "Traceback" not in bot.log, bot.log
    assert "Unclosed" not in bot.log, bot.log


async def assert_stops_cleanly(bot, number=signal.SIGTERM, *, repeatedly=False):
    await assert_stops(bot, number, repeatedly=repeatedly)
    assert bot.log.endswith("Stopped\n"), bot.log


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda one: one.name)
async def test_a_repeated_signal_lets_a_move_in_flight_be_shown(host, standin, number):
    bot = await host.start()
    hand = await Hand.deal(standin)
    slow = standin.faults.fail(429, on="callback", retry_after=0.3)
    hand.player.press("Hit")
    await host.struck(slow)
    await assert_stops_cleanly(bot, number, repeatedly=True)
    await hand.shows(HIT_ONCE)
    log_file = sqlite_path(f"{host.database_url}-wal")
    assert not log_file.exists(), "the database was not closed"


async def test_sigterm_in_the_middle_of_play_loses_nothing(each_host):
    bot = await each_host.start(forked=False, **crowd.SETTINGS)
    players = await Crowd.gather(each_host, tables=10)
    async with players.playing():
        await players.is_shown(updates=3)
        await assert_stops(bot)
    await Witness(each_host, players).check()


async def test_sigterm_at_the_very_start(host):
    bot = host.launch()
    await bot.handles(signal.SIGTERM)
    await assert_stops(bot)


async def test_sigterm_while_the_cogs_are_loading(host):
    bot = host.launch()
    await bot.logged("Database:", within=PATIENCE_SECONDS)
    await assert_stops(bot)


async def test_sigterm_while_a_thread_is_stuck(host):
    bot = await host.start(prelude="tests.support.processes.preludes.stuck_thread")
    await assert_stops(bot)
    assert "unfinished" in bot.log


@pytest.mark.parametrize("route", ["login", "gateway"])
async def test_sigterm_while_discord_hangs_at_the_start(host, standin, route):
    hang = standin.faults.delay(PATIENCE_SECONDS, on=route)
    bot = host.launch()
    await host.struck(hang)
    await assert_stops_cleanly(bot)


async def test_sigterm_while_discord_hangs_in_play(host, standin):
    bot = await host.start()
    hand = await Hand.deal(standin)
    hang = standin.faults.delay(PATIENCE_SECONDS, times=100)
    hand.player.press("Hit")
    await host.struck(hang)
    standin.gateway.drop(seconds=PATIENCE_SECONDS)
    await assert_stops(bot)


async def test_sigterm_while_sqlite_is_locked_at_the_start(host):
    path = sqlite_path(host.database_url)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        bot = host.launch()
        await bot.opened(path)
        await assert_stops(bot)


async def test_sigterm_while_postgresql_is_silent_at_the_start(standin, postgres_url):
    async with outages.Relay(postgres_url) as network:
        network.go_silent()
        bot = Host(standin, network.url, forked=False).launch()
        await asyncio.wait_for(network.swallowed.wait(), PATIENCE_SECONDS)
        await assert_stops(bot)


async def test_sigterm_while_postgresql_is_silent_in_play(standin, postgres_url):
    async with outages.Relay(postgres_url) as network:
        bot = await Host(standin, network.url, forked=False).start()
        hand = await Hand.deal(standin)
        network.go_silent()
        hit = await hand.player.press("Hit")
        assert not hit.missed
        await assert_stops(bot)
