"""Duels alone under kill -9, so that kills land on their every step. For a longer run:

HOLECARD_KILLS=200 pytest tests/hosting/test_duels.py
"""

import asyncio
import random

from tests.hosting.test_kills import KILLS, answered, launch_after_downtime
from tests.support.processes import crowd
from tests.support.processes.host import PATIENCE_SECONDS
from tests.support.processes.rivals import Rivals

PAIRS = 8
MOST_ANSWERS_BETWEEN_KILLS = 200


async def test_through_kills_each_stake_is_paid_or_returned_once(each_host, capsys):
    host, rest, dice = each_host, each_host.standin.rest, random.Random(23)
    bot = await host.start(**crowd.SETTINGS)
    rivals = await Rivals.gather(host, PAIRS)

    for _ in range(KILLS):
        await bot.connected()
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(pair.play_on()) for pair in rivals]
            await answered(rest, dice.randint(1, MOST_ANSWERS_BETWEEN_KILLS))
            await asyncio.sleep(dice.uniform(0, 0.02))  # Or each kill would follow a request.
            await bot.kill()
            for task in playing:
                task.cancel()
        assert "Traceback" not in bot.log, bot.log
        rest.log.clear()
        for pair in rivals:
            pair.take_note()
        bot = launch_after_downtime(host, dice)
        await host.assert_audit_is_clean()

    await bot.connected()
    async with asyncio.timeout(2 * PATIENCE_SECONDS):
        await asyncio.gather(*(pair.finish(host.database_url) for pair in rivals))
    assert await bot.terminate() == 0
    duels = sum([await pair.check(host.database_url) for pair in rivals])
    await host.assert_audit_is_clean()
    with capsys.disabled():
        print(f"\n{host.database_url.partition(':')[0]}: {KILLS} kills, {duels} duels decided")
