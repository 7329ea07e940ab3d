"""/forgetme, and what happens to a server's data once the bot is removed."""

from unittest.mock import AsyncMock

from bot.services.caller import Person
from bot.storage import servers
from tests.support.simulated.past import (
    DAY,
    LOSS,
    WIN,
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
from tests.support.storage import GUILD, open_account, sql

NAME = "Zebedee"
HOUR = 3600


async def leave_traces(server):
    """A player who has played, given and administered, in two servers and in direct messages."""
    zeb, bo = server.player(NAME, manage_guild=True), server.player("Bo")
    await zeb.slash("daily")
    await zeb.slash("give", player=bo, amount="10")
    await zeb.slash("bank grant", player=bo, amount="10")
    await play(server, zeb, WIN)
    abroad = server.channel_abroad()
    abroad.guild.add_member(zeb.user, nick=f"{NAME} abroad")
    await zeb.at(abroad).slash("join")
    server.stack(WIN)
    await zeb.in_private().slash("bet")
    await zeb.in_private().slash("stand")
    return zeb, bo


async def tables_holding(server, *things):
    stored = await everything_stored(server)
    return {table for table, text in stored.items() if any(str(one) in text for one in things)}


async def test_forgetting_removes_the_name_and_id_from_every_table(either):
    zeb, bo = await leave_traces(either)
    traces = NAME, zeb.id, zeb.user.dm_channel.id
    assert await tables_holding(either, *traces) == {"players", "rounds", "tables"}
    await forget(zeb)
    await either.wait(600)
    assert await tables_holding(either, *traces) == set()
    assert await either.balance(bo) == 520
    assert ranked(await bo.slash("leaderboard", by="bankroll")) == [("Bo", "$520")]
    assert (await said(bo, "history")).count("former player") == 2


async def test_forgetting_leaves_no_trace_in_sqlites_files(server, tmp_path):
    def traces():
        data = b"".join(file.read_bytes() for file in tmp_path.glob("holecard.db*"))
        forms = (NAME.encode(), str(zeb.id).encode(), zeb.id.to_bytes(8, "big"))
        return [form for form in forms if form in data]

    zeb, _ = await leave_traces(server)
    await open_accounts(server, 300)  # Enough to split the pages that hold the name and id.
    assert len(traces()) == 2
    await forget(zeb)
    assert traces() == []


async def test_nothing_is_forgotten_without_the_confirmation(server):
    zeb = server.player(NAME)
    await zeb.slash("daily")
    await confirm(zeb, "forgetme", "Cancel")
    assert await server.balance(zeb) == 1000


async def test_forgetting_is_refused_while_a_stake_is_held_anywhere(either):
    zeb = either.player(NAME)
    asked_earlier = await zeb.slash("forgetme")
    either.stack(WIN)
    await zeb.in_private().slash("bet")
    assert "$100" in await said(zeb, "forgetme")
    assert "$100" in text_of(await zeb.press("Yes, forget me", asked_earlier.response))
    await zeb.in_private().slash("stand")
    assert "$600" in text_of(await zeb.in_private().slash("balance"))


async def test_a_forgotten_players_round_can_still_be_verified_and_their_seat_is_free(server):
    zeb, bo = server.player(NAME), server.player("Bo")
    await zeb.slash("bet")
    await server.wait(50)
    played = server.screen().round_id
    await forget(zeb)
    await server.restart()
    assert "checks out" in await said(bo, "verify", round=played)
    await bo.slash("join")
    assert list(server.screen().lines)[-1] == "1 · Bo"


async def test_forgetting_does_not_reset_the_days_daily(either):
    zeb = either.player(NAME)
    await zeb.slash("daily")
    for _ in range(2):
        await forget(zeb)
        assert (await zeb.slash("daily")).ephemeral
        await zeb.slash("join")
    assert await either.balance(zeb) == 500
    await skip(either, DAY)
    await zeb.slash("daily")
    assert await either.balance(zeb) == 1000


async def test_forgetting_does_not_reset_the_rebuy_wait(either):
    zeb = either.player(NAME)
    await either.admin().slash("settings money", starting_bankroll=100)
    await play(either, zeb, LOSS)
    await zeb.slash("rebuy")
    await play(either, zeb, LOSS)
    await forget(zeb)
    await zeb.slash("join")
    assert "again" in await said(zeb, "rebuy")
    assert await either.balance(zeb) == 0
    await either.wait(15 * 60)
    await zeb.slash("rebuy")
    assert await either.balance(zeb) == 100


async def test_the_waits_are_kept_for_a_day(either):
    zeb = either.player(NAME)
    await zeb.slash("daily")
    await forget(zeb)
    await skip(either, DAY - HOUR)
    assert (await everything_stored(either))["waits"]
    await either.wait(2 * HOUR)
    assert not (await everything_stored(either))["waits"]


async def remove_bot(server):
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(either, monkeypatch):
    monkeypatch.setattr(servers, "ACCOUNTS_AT_A_TIME", 1)
    zeb, bo = await leave_traces(either)
    await remove_bot(either)
    await skip(either, 30 * DAY - 2 * HOUR)
    assert await tables_holding(either, bo.id) == {"players"}
    await either.wait(3 * HOUR + 60)
    assert await tables_holding(either, bo.id, either.guild.id, either.channel.id) == set()
    assert await tables_holding(either, f"{NAME} abroad") == {"players"}
    assert "$600" in text_of(await zeb.in_private().slash("balance"))


async def test_inviting_the_bot_back_in_time_keeps_everything(server):
    await server.player(NAME).slash("daily")
    guild, backend = server.guild, server.env.backend
    kept = backend.guilds[guild.id]
    await remove_bot(server)
    await skip(server, 29 * DAY)
    # SimCord has no way to invite a bot back, but a restart hears of every server in its world.
    kept.channel_ids.clear()
    backend.guilds[guild.id] = kept
    await server.restart()
    await skip(server, 40 * DAY)
    assert await tables_holding(server, NAME) == {"players"}


async def test_a_removal_missed_while_offline_is_counted_from_when_it_is_noticed(server):
    await server.env.bot.services.bank.account(12345, Person(1, NAME))
    await server.restart()
    await skip(server, 29 * DAY)
    assert await tables_holding(server, NAME) == {"players"}
    await skip(server, DAY + HOUR)
    assert await tables_holding(server, NAME) == set()


async def test_a_server_with_only_the_commands_is_kept_for_30_days_after_its_last_use(
    either, monkeypatch
):
    zeb, privacy = either.player(NAME), either.env.bot.services.privacy
    await zeb.slash("daily")
    # SimCord has no such install, so every sweep is told that the bot is in no server.
    sweep = privacy.sweep
    monkeypatch.setattr(privacy, "sweep", lambda _: sweep(()))
    await skip(either, HOUR)
    for _ in range(4):
        await zeb.slash("help")
        await skip(either, 29 * DAY)
    await skip(either, DAY)
    assert await tables_holding(either, NAME) == {"players"}
    await skip(either, DAY)
    assert await tables_holding(either, NAME, either.guild.id) == set()


async def test_use_is_written_once_a_day(server, monkeypatch):
    postpone = AsyncMock()
    monkeypatch.setattr(servers, "postpone_removal", postpone)
    zeb = server.player(NAME)
    for _ in range(2):
        await play(server, zeb, WIN, LOSS)
        await skip(server, DAY)
    assert postpone.await_count == 2


async def test_a_deletion_stops_if_the_server_is_used_meanwhile(database):
    await open_account(database)
    await database.write(lambda tx: servers.set_removed(tx, GUILD, 5))
    await database.write(lambda tx: servers.postpone_removal(tx, GUILD, 6))
    assert not await database.write(lambda tx: servers.purge_some(tx, GUILD, 5))
    assert await sql(database, "SELECT COUNT(*) FROM players") == [(1,)]


async def test_forgetting_earns_no_fresh_bankroll_while_the_waits_are_kept(server):
    zeb, bo = server.player(NAME), server.player("Bo")
    await play(server, zeb, LOSS, LOSS, LOSS)
    await forget(zeb)
    await skip(server, DAY - HOUR)
    assert await server.balance(zeb) == 200
    await play(server, bo, LOSS)
    await forget(bo)
    await bo.slash("join")
    assert await server.balance(bo) == 400
    await skip(server, HOUR)
    assert await server.balance(zeb) == 500


async def test_use_counts_on_the_very_day_of_a_removal(server, monkeypatch):
    zeb, services = server.player(NAME), server.env.bot.services
    await zeb.slash("daily")
    # SimCord gives its time only to the bot's own tasks.
    monkeypatch.setattr(services.clock, "now", lambda: server.env.now().timestamp())
    await services.privacy.note_membership(server.guild.id, member=False)
    await zeb.slash("help")
    midnight = (server.env.now().timestamp() // DAY + 1) * DAY
    assert await server.database.read(servers.removal_times) == {server.guild.id: midnight}
