"""Being forgotten earns no money, and what is kept to ensure that points to nobody."""

from contextlib import aclosing

import pytest

from bot.storage import forgotten_players
from bot.storage.accounts import Account
from bot.storage.opening import open_database
from tests.support.simulated.evening import set_bankroll
from tests.support.simulated.past import forget
from tests.support.storage import GUILD, NOW, sql

REBUY_WAIT_SECONDS = 15 * 60


async def comes_back_with(server, player, *, leaving):
    """The dollars of a player who had `leaving`, was forgotten, and has sat down again."""
    await set_bankroll(server, player, leaving)
    await forget(player)
    await player.slash("join")
    return await server.balance(player)


async def test_coming_back_is_no_way_around_the_rebuy_wait(server):
    ann = server.player("Ann")
    assert await comes_back_with(server, ann, leaving=0) == 0
    await ann.slash("rebuy")
    assert await server.balance(ann) == 500

    assert await comes_back_with(server, ann, leaving=0) == 0
    await ann.slash("rebuy")
    assert await server.balance(ann) == 0
    await server.wait(REBUY_WAIT_SECONDS)
    await ann.slash("rebuy")
    assert await server.balance(ann) == 500


@pytest.mark.parametrize(("leaving", "returning"), [(30, 30), (9000, 500)])
async def test_losses_are_kept_and_winnings_forgotten(server, leaving, returning):
    assert await comes_back_with(server, server.player("Ann"), leaving=leaving) == returning


async def test_each_server_keeps_its_own_waits(server):
    ann = server.player("Ann")
    abroad = ann.at(server.channel_abroad())
    await ann.slash("daily")
    await abroad.slash("join")
    await forget(ann)
    assert (await ann.slash("daily")).ephemeral
    assert not (await abroad.slash("daily")).ephemeral


async def test_the_closed_account_does_not_say_when_its_player_came(server):
    ann = server.player("Ann")
    await set_bankroll(server, ann, 0)
    await ann.slash("rebuy")
    await ann.slash("daily")
    times = "SELECT closed FROM accounts WHERE daily_day + daily_streak + rebuy_at > 0"
    assert await sql(server.database, times) == [(0,)]
    await forget(ann)
    assert await sql(server.database, times) == []


async def test_a_fingerprint_cannot_be_worked_out_from_the_ids_alone(tmp_path):
    ann = Account(1, GUILD, 1, "Ann", 0)
    fingerprints = set()
    for name in ("one", "other"):
        async with aclosing(await open_database(f"sqlite:///{tmp_path}/{name}.db")) as database:
            await database.write(lambda tx: forgotten_players.keep(tx, ann, NOW))
            fingerprints.update(await sql(database, "SELECT fingerprint FROM waits"))
    assert len(fingerprints) == 2
