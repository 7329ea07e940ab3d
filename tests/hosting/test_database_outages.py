"""The database fails under a running bot, and comes back."""

import asyncio
import time

from bot.services.sessions.context import RETRY_SECONDS
from tests.support.processes import outages
from tests.support.processes.hand import DEALT, Hand
from tests.support.processes.host import PATIENCE_SECONDS

APOLOGY = "reference"
TURN_SECONDS = 3
OUTAGE_SECONDS = TURN_SECONDS + RETRY_SECONDS + 0.2
"""Long enough for the timer to fail twice."""


async def play_through(host, bot, outage):
    """A click, a bet and a timer all meet the outage; each must fail whole, and work afterwards."""
    standin = host.standin
    clicker, bettor = await Hand.deal(standin), Hand(standin)
    idler = await Hand.deal(standin, await host.guild("table", turn_seconds=TURN_SECONDS))
    retry, began_at = f"Table {idler.channel.id} will try again", time.monotonic()

    async with outage:
        attempts = await asyncio.gather(clicker.player.press("Hit"), bettor.player.slash("bet"))
        assert not any(attempt.missed for attempt in attempts)
        await clicker.is_told(APOLOGY)
        await bettor.is_told(APOLOGY)
        await bot.logged(retry, within=PATIENCE_SECONDS)
        await asyncio.sleep(began_at + OUTAGE_SECONDS - time.monotonic())
        await clicker.shows(DEALT)
        await idler.shows(DEALT)
        ended_at = time.monotonic()

    assert await bettor.balance_dollars() == 500
    bettor.player.slash("bet")
    await bettor.shows(DEALT)
    clicker.player.press("Hit")
    await clicker.assert_one_hit_wins()
    await idler.assert_timed_out(not_before=ended_at + TURN_SECONDS)
    assert bot.log.count(retry) <= (time.monotonic() - began_at) / RETRY_SECONDS
    await host.assert_audit_is_clean()


async def test_play_goes_on_after_a_full_disk(host):
    bot = await host.start()
    await play_through(host, bot, outages.full_disk(host.database_url, bot))


async def test_play_goes_on_after_the_database_is_locked_for_five_seconds(each_host):
    bot = await each_host.start()
    await play_through(each_host, bot, outages.locked(each_host.database_url))


async def test_play_goes_on_after_postgresql_crashes_and_returns(postgres_host, cluster):
    bot = await postgres_host.start()
    await play_through(postgres_host, bot, outages.crashed(cluster))


async def test_a_restart_of_postgresql_between_moves_goes_unnoticed(postgres_host, cluster):
    await postgres_host.start()
    hand = await Hand.deal(postgres_host.standin)
    await asyncio.to_thread(cluster.stop)
    await asyncio.to_thread(cluster.start)
    hand.player.press("Hit")
    await hand.assert_one_hit_wins()
