"""Who gets a bankroll and a place on the leaderboard, and under what name."""

import pytest

from tests.support.simulated.past import (
    DAY,
    WIN,
    attached,
    confirm,
    everything_stored,
    forget,
    open_accounts,
    play,
    ranked,
    said,
    skip,
)
from tests.support.simulated.server import text_of
from tests.support.storage import sql


async def listed(asker):
    return dict(ranked(await asker.slash("leaderboard", by="bankroll")))


async def test_an_admin_who_never_played_gets_no_bankroll_and_no_place(either):
    ann, admin = either.player("Ann"), either.admin()
    await ann.slash("daily")
    for command in ("grant", "take", "set"):
        await admin.slash(f"bank {command}", player=ann, amount="10")
    for _ in range(2):
        assert "1 bankroll " in text_of(await confirm(admin, "bank reset", "Yes, reset everyone"))
    assert await listed(admin) == {"Ann": "$500"}
    assert "Nothing here" in await said(admin, "history")
    assert b"Admin" not in attached(either, await admin.slash("bank export"))[1]

    await admin.slash("settings money", starting_bankroll=700)
    assert await either.balance(admin) == 700
    await admin.slash("daily")
    assert await listed(ann) == {"Admin": "$1,200", "Ann": "$500"}


async def test_an_admin_without_a_bankroll_can_be_forgotten_and_loses_nothing(server):
    ann, admin = server.player("Ann"), server.admin()
    await admin.slash("bank grant", player=ann, amount="10")
    await forget(admin)
    assert "by a former player" in await said(ann, "history")
    assert await server.balance(admin) == 500


async def test_an_admin_can_grant_to_themselves(either):
    admin = either.admin()
    await admin.slash("bank grant", player=admin, amount="10")
    assert await listed(either.player("Ann")) == {"Admin": "$510"}


@pytest.mark.parametrize("command", ["give", "bank grant"])
async def test_money_for_a_forgotten_player_lists_nobody_until_they_come_back(server, command):
    admin, zeb = server.admin(), server.player("Zebedee")
    for player in (admin, zeb):
        await player.slash("daily")
    await forget(zeb)
    assert "no bankroll" in await said(admin, command, player=zeb, amount="10")
    assert "Zebedee" not in str(await everything_stored(server))

    await skip(server, DAY + 1)
    await admin.slash(command, player=zeb, amount="10")
    await admin.slash("balance", player=zeb)
    assert list(await listed(admin)) == ["Admin"]
    await zeb.slash("balance")
    assert (await listed(admin))["Zebedee"] == "$510"


@pytest.mark.parametrize("command", ["leaderboard", "balance", "stats", "history", "join"])
@pytest.mark.both_databases
async def test_a_renamed_player_is_listed_by_their_new_name(server, command):
    ann, bo = server.players(2)
    await play(server, ann, WIN)
    server.env.backend.edit_member(server.guild.id, ann.id, {"nick": "Annie"})
    assert "Annie" in await said(bo, "balance", player=ann)
    await ann.slash(command)
    assert await listed(bo) == {"Annie": "$600"}


async def test_a_page_that_has_since_emptied_gives_the_last_one(either):
    await open_accounts(either, 10)
    ann, bo = either.players(2)
    await bo.slash("daily")
    first = await ann.slash("leaderboard", by="bankroll")
    await forget(bo)
    assert len(ranked(await ann.press("Next", first.response))) == 10


async def test_a_page_of_history_that_has_since_emptied_gives_the_last_one(server):
    ann, admin = server.player("Ann"), server.admin()
    for dollars in range(10):
        await admin.slash("bank set", player=ann, amount=str(501 - dollars % 2))
    first = await ann.slash("history")
    await sql(server.database, "DELETE FROM entries WHERE kind = 'set'")
    assert "Page 1 " in text_of(await ann.press("Next", first.response))
