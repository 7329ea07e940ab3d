"""A time that was stored while the host's clock was wrong does no harm once it is right."""

from contextlib import contextmanager
from unittest.mock import patch

from bot.services.caller import Person
from tests.support.simulated.evening import set_bankroll
from tests.support.simulated.past import DAY, everything_stored, forget, said, skip

YEAR = 365 * DAY


@contextmanager
def clock_off_by(server, seconds):
    clock = server.env.bot.services.clock
    right = clock.now
    with patch.object(clock, "now", lambda: right() + seconds):
        yield


async def test_daily_and_rebuys_work_again_after_a_years_step(server):
    ann = server.player("Ann")
    await set_bankroll(server, ann, 0)
    with clock_off_by(server, YEAR):
        await ann.slash("rebuy")
        await ann.slash("daily")
    await set_bankroll(server, ann, 0)
    for _ in range(2):
        await ann.slash("daily")
    assert await server.balance(ann) == 500
    await set_bankroll(server, ann, 0)
    await ann.slash("rebuy")
    assert await server.balance(ann) == 500


async def test_a_step_back_over_midnight_earns_no_second_daily(server):
    ann = server.player("Ann")
    await skip(server, DAY - server.env.now().timestamp() % DAY + 60)
    await ann.slash("daily")
    with clock_off_by(server, -3600):
        assert "had today's" in await said(ann, "daily")
    assert "had today's" in await said(ann, "daily")


async def test_a_forgotten_players_waits_are_not_kept_for_a_year(server):
    ann = server.player("Ann")
    await ann.slash("daily")
    with clock_off_by(server, YEAR):
        await forget(ann)
    await ann.slash("balance")
    await skip(server, DAY)
    assert not (await everything_stored(server))["waits"]


async def test_no_server_is_deleted_by_a_clock_that_discord_contradicts(server):
    services = server.env.bot.services
    await services.bank.account(12345, Person(1, "Zebedee"))
    await services.privacy.sweep(())
    with clock_off_by(server, YEAR):
        await server.player("Ann").slash("balance")
        await services.privacy.sweep(())
    assert "Zebedee" in (await everything_stored(server))["players"]
