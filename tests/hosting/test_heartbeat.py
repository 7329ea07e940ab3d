"""HEARTBEAT_URL, against a monitor of our own on loopback."""

import asyncio
import logging

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.hosting import heartbeat
from tests.support.processes.hand import Hand

SECRET = "a-secret-check"
SILENCE = None


class Monitor:
    def __init__(self):
        self.status = 200
        self.calls = 0
        self.called = asyncio.Event()

    async def serve(self, _):
        self.calls += 1
        self.called.set()
        if self.status is SILENCE:
            await asyncio.Event().wait()
        return web.Response(status=self.status)


@pytest.fixture
async def monitor():
    monitor = Monitor()
    async with RawTestServer(monitor.serve, host="127.0.0.1") as server:
        monitor.url = str(server.make_url(f"/ping/{SECRET}"))
        yield monitor


async def test_it_is_fetched_each_healthy_minute_and_an_outage_is_logged_once(
    monitor, monkeypatch, caplog
):
    monkeypatch.setattr(heartbeat, "TIMEOUT_SECONDS", 1)
    minutes = iter([(None, 200), ("down", 200), (None, 500), (None, SILENCE), (None, 200)])
    calls_so_far, waits = [], []

    async def trouble():
        calls_so_far.append(monitor.calls)
        problem, monitor.status = next(minutes, ("over", 200))
        if problem == "over":
            beating.cancel()
        return problem

    async def sleep(seconds):
        waits.append(seconds)

    with caplog.at_level(logging.INFO, heartbeat.__name__):
        beating = asyncio.create_task(heartbeat.send_heartbeats(monitor.url, trouble, sleep))
        await asyncio.wait([beating])
    assert calls_so_far == [0, 1, 1, 2, 3, 4]
    assert set(waits) == {60}
    failed, recovered = (one.message for one in caplog.records if one.name == heartbeat.__name__)
    assert "status 500" in failed
    assert "again" in recovered


async def test_a_silent_monitor_holds_up_neither_play_nor_the_stop(host, standin, monitor):
    monitor.status = SILENCE
    bot = await host.start(HEARTBEAT_URL=monitor.url, LOG_LEVEL="DEBUG")
    await asyncio.wait_for(monitor.called.wait(), 30)
    hand = await Hand.deal(standin)
    hand.player.press("Hit")
    await hand.assert_one_hit_wins()
    assert await bot.terminate() == 0
    assert bot.log.endswith("Stopped\n")
    assert SECRET not in bot.log
