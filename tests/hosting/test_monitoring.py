"""METRICS_PORT."""

import asyncio
import socket
from pathlib import Path

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from tests.support.postgres import free_port
from tests.support.processes import outages
from tests.support.processes.hand import Hand
from tests.support.processes.host import PATIENCE_SECONDS


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def health_becomes(port, status):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while (answer := await get(port, "/healthz"))[0] != status:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return answer[1]


def listening_addresses(port):
    """As the kernel writes them: 0100007F is 127.0.0.1."""
    tables = (path.read_text().splitlines()[1:] for path in Path("/proc/net").glob("tcp*"))
    rows = (line.split() for lines in tables for line in lines)
    sockets = (local.split(":") for _, local, _, state, *_ in rows if state == "0A")
    return [address for address, its_port in sockets if int(its_port, 16) == port]


async def test_metrics_count_what_happened_and_are_served_on_loopback_only(host, standin):
    port = free_port()
    await host.start(METRICS_PORT=port)
    hand = await Hand.deal(standin)
    standin.faults.fail(10062, on="callback")
    hand.player.press("Hit")
    await hand.assert_one_hit_wins()

    status, text = await get(port, "/metrics")
    samples = [one for family in text_string_to_metric_families(text) for one in family.samples]
    values = {one.name: one.value for one in samples}
    assert status == 200
    assert values["holecard_rounds_total"] == 1
    assert values["holecard_live_tables"] == 1
    assert values["holecard_storage_errors_total"] == 0
    assert values["holecard_discord_errors_total"] >= 1
    assert values["holecard_answer_seconds_count"] >= 2
    assert listening_addresses(port) == ["0100007F"]


async def test_health_follows_the_gateway_and_the_database(postgres_host, standin, cluster):
    port = free_port()
    await postgres_host.start(METRICS_PORT=port)
    await health_becomes(port, 200)

    async with outages.crashed(cluster):
        assert "database" in await health_becomes(port, 503)
    standin.gateway.drop()
    await standin.gateway.wait_until(lambda: standin.gateway.resumes, within=PATIENCE_SECONDS)
    await health_becomes(port, 200)

    standin.gateway.drop(seconds=PATIENCE_SECONDS)
    assert "Discord" in await health_becomes(port, 503)


async def test_a_port_in_use_is_a_bad_setting(host, standin):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = host.launch(METRICS_PORT=taken.getsockname()[1])
        assert await bot.exited() == 78
    assert "METRICS_PORT" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log
    assert not standin.rest.log
