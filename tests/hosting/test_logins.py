"""Discord allows 1,000 logins a day, however fast a supervisor restarts the bot."""

import pytest

from bot.hosting.logins import KEPT_FOR_RECONNECTING, wait_seconds

DAY_SECONDS = 86_400


@pytest.mark.parametrize("shards", [1, 4, 64])
def test_a_crash_loop_never_runs_out_of_logins(shards):
    remaining, now = 1000, 0
    while (now := now + wait_seconds(remaining, shards, DAY_SECONDS - now)) < DAY_SECONDS:
        remaining -= shards
    assert KEPT_FOR_RECONNECTING <= remaining < KEPT_FOR_RECONNECTING + 2 * shards


@pytest.mark.parametrize(("remaining", "seconds"), [(1000, 0), (101, 0), (100, 100), (0, 9000)])
def test_it_waits_only_when_few_remain(remaining, seconds):
    assert wait_seconds(remaining, 1, 9000) == seconds


async def test_a_bot_with_no_logins_left_says_so_waits_and_can_be_stopped(host, standin):
    standin.gateway.logins_at_first = 0
    bot = host.launch(SHARD_COUNT=1)
    await bot.logged("waits 86400 s", within=30)
    assert await bot.terminate() == 0
    assert bot.log.endswith("Stopped\n")
    assert standin.gateway.identifies == 0

    standin.gateway.seconds_to_reset = 0.1
    await host.start()
