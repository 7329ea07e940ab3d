"""After a restore, nothing that was published since the backup is dealt or numbered again."""

import asyncio
import json
from contextlib import AsyncExitStack, aclosing

import pytest

from bot.app import Holecard
from bot.services.bank.audit import audit
from bot.services.sessions import restoring
from bot.settings import Settings
from bot.storage.database import NewerFormat
from bot.storage.opening import open_database
from tests.support.simulated.past import WIN, attached, play, said
from tests.support.simulated.server import simulated_server, text_of
from tests.support.storage import sql, tamper
from tests.support.stored import is_marked, put_version_1, rows_of


@pytest.fixture
async def server(sqlite_url, holecard):
    """`back_up()`, and `restore(url)`, which starts the bot on the restored database."""
    async with AsyncExitStack() as databases, simulated_server(sqlite_url) as server:

        async def back_up():
            assert (await holecard("backup", "night.db", DATABASE_URL=sqlite_url)).status == 0

        async def restore(url="sqlite:///restored.db"):
            assert (await holecard("restore", "night.db", DATABASE_URL=url)).status == 0
            database = await databases.enter_async_context(aclosing(await open_database(url)))
            settings = Settings(shard_count=1, pictures="off")
            await server.env.restart_bot(
                Holecard(settings, database, shuffler=server.stacker.shuffler)
            )
            assert (await audit(database)).faults == []

        server.back_up, server.restore = back_up, restore
        yield server


async def verified_round(server, player):
    await play(server, player, WIN)
    return json.loads(attached(server, await player.slash("verify"))[1])


async def test_a_published_secret_and_number_are_not_used_again(server, target_url):
    ann = server.player("Ann")
    records = [await verified_round(server, ann)]
    await server.back_up()
    records.append(await verified_round(server, ann))
    for url in (target_url, "sqlite:///again.db"):
        await server.restore(url)
        records.append(await verified_round(server, ann))
        assert await server.balance(ann) == 700
    assert len({one["secret"] for one in records}) == len({one["round"] for one in records}) == 4
    assert records[2]["round"] > 1_000_000
    assert "No round 2 was played" in await said(ann, "verify", round=2)


async def test_a_dealt_round_is_played_out_as_timed_out(server):
    ann = server.player("Ann")
    server.stack("5 10 6 7 9")
    await ann.slash("bet")
    dealt = server.table()
    await server.back_up()
    await server.restore()
    assert server.screen().is_showdown
    assert server.screen().ranks["Ann"] == "5 6 9"
    assert server.table().id == dealt.id
    assert "No cards" in await said(ann, "hit")
    assert await server.balance(ann) == 600


async def test_a_restored_database_starts_with_only_one_connection(server, postgres_url):
    ann = server.player("Ann")
    server.stack("5 10 6 7 9")
    await ann.slash("bet")
    await server.back_up()
    await server.restore(f"{postgres_url}?connection_limit=1")
    assert await server.balance(ann) == 600


async def test_an_undealt_bet_is_returned(server):
    ann, bo = server.players(2)
    await ann.slash("join")
    await bo.slash("join")
    await ann.slash("bet")
    before = server.screen()
    await server.back_up()
    await server.restore()
    assert await server.balance(ann) == 500
    assert server.screen().commitment != before.commitment
    assert server.screen().round_id != before.round_id


async def test_personal_tables_are_covered_too(server):
    ann, bo = server.players(2)
    server.stack(WIN)
    await ann.slash("blackjack", bet="100", private=True)
    server.stack(WIN)
    await bo.slash("blackjack", bet="100")
    await bo.slash("stand")
    before = await sql(server.database, "SELECT round_id, state FROM tables")
    await server.back_up()
    await server.restore()
    after = repr((await rows_of("sqlite:///restored.db"))["tables"])
    assert [json.loads(state)["secret"] in after for _, state in before] == [False, False]
    assert [await server.balance(ann), await server.balance(bo)] == [600, 600]


async def test_a_table_at_rest_gets_no_message_and_refuses_its_old_button(server):
    ann = server.player("Ann")
    await play(server, ann, WIN)
    await server.back_up()
    messages = [text_of(one) for one in server.channel.history()]
    await server.restore()
    assert [text_of(one) for one in server.channel.history()] == messages
    assert "nothing was staked" in text_of(await ann.press("Play again · $100"))


async def start(url):
    async with (
        aclosing(await open_database(url)) as database,
        Holecard(Settings(), database) as bot,
    ):
        await bot.services.tables.finish_restore()
        return await audit(database)


@pytest.fixture
async def marked_url(holecard, database_url, tmp_path):
    """Version 1's sample, in which Ann has just split."""
    await put_version_1(database_url, tmp_path)
    await holecard("restore", "--in-place", DATABASE_URL=database_url)
    return database_url


async def test_two_processes_finish_it_once_and_a_later_start_changes_nothing(marked_url):
    for books in await asyncio.gather(start(marked_url), start(marked_url)):
        assert (books.faults, books.staked_cents) == ([], 0)
    finished = await rows_of(marked_url)
    assert sorted(row[0] > 5 for row in finished["rounds"]) == [False] * 5 + [True]
    assert not await is_marked(marked_url)
    await start(marked_url)
    assert await rows_of(marked_url) == finished


async def test_a_start_that_dies_midway_leaves_it_all_for_the_next(marked_url, monkeypatch):
    await (await open_database(marked_url)).aclose()
    before, start_afresh = await rows_of(marked_url), restoring._start_afresh

    async def die(*arguments):
        await start_afresh(*arguments)
        raise ZeroDivisionError

    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(restoring, "_start_afresh", die)
        await start(marked_url)
    assert await rows_of(marked_url) == before
    assert (await start(marked_url)).staked_cents == 0


async def test_a_newer_table_stops_the_start_and_keeps_the_mark(marked_url):
    await tamper(marked_url, """UPDATE tables SET state = '{"version": 99}'""")
    with pytest.raises(NewerFormat):
        await start(marked_url)
    assert await is_marked(marked_url)
