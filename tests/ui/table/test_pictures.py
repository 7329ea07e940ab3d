"""When the table has a picture, and that the text never depends on it."""

from unittest.mock import Mock

import discord
import pytest

from tests.support.simulated.evening import CALLBACK, bet_all, configure, deal, seat
from tests.support.simulated.server import simulated_server, text_of


@pytest.fixture
async def server(sqlite_url):
    async with simulated_server(sqlite_url, pictures="always") as running:
        yield running


def has_picture(message):
    assert bool(message.embeds[0].image.url) == bool(message.attachments)
    return bool(message.attachments)


def restrict(server, **permissions):
    overwrite = discord.PermissionOverwrite(**permissions)
    server.channel = server.guild.create_text_channel(
        "strict", overwrites={server.guild.me: overwrite}
    )


@pytest.mark.parametrize(
    ("setting", "expected"),
    [("always", [True] * 3), ("showdown", [False, False, True]), ("off", [False] * 3)],
)
async def test_the_pictures_setting(server, setting, expected):
    await configure(server, "table", pictures=setting)
    (ann,) = await seat(server, 1)
    server.stack("10 10 9 8")
    seen = []
    for label in ["Bet $100", "Deal now", "Stand"]:
        await ann.press(label)
        seen.append(has_picture(server.table()))
    assert seen == expected
    assert server.screen().hands["1 · Ann"] == ["10 9 (19)"]


async def test_a_new_picture_replaces_the_old_in_the_request_that_answers_the_click(server):
    (ann,) = await deal(server, "10 10 2 8 3")
    old = await server.table().attachments[0].read()
    sent = len(server.env.http_requests)
    await ann.press("Hit")
    assert len(server.env.http_requests) == sent + 1
    (picture,) = server.table().attachments
    assert picture.filename in server.table().embeds[0].image.url
    assert await picture.read() != old
    assert "Ann" in picture.description
    assert "15" in picture.description


@pytest.mark.parametrize("typed", [False, True], ids=["pressed", "typed"])
@pytest.mark.parametrize("pause", ["none", "restart", "token expired"])
async def test_a_showdown_loses_its_picture_once_the_next_round_begins(server, pause, typed):
    (ann,) = await deal(server, "10 10 9 8")
    await ann.press("Stand")
    if pause == "restart":
        await server.restart()
    elif pause == "token expired":
        await server.wait(20 * 60)
    assert has_picture(server.table())
    server.stack("10 10 9 8")
    await (ann.slash("bet") if typed else ann.press("Play again · $100"))
    record, live = server.tables()
    assert (has_picture(record), has_picture(live)) == (False, True)
    assert text_of(record).startswith("Round 1\n")
    assert record.components == []


async def test_the_text_goes_out_when_the_picture_cannot_be_drawn(server, monkeypatch):
    (ann,) = await deal(server, "10 10 2 8 3")
    monkeypatch.setattr("bot.ui.pictures.png.encode", Mock(side_effect=OSError("no encoder")))
    await ann.press("Hit")
    assert server.screen().hands["1 · Ann"] == ["10 2 3 (15)"]
    assert not has_picture(server.table())
    assert "no encoder" in server.errors.pop()


@pytest.mark.parametrize(("status", "code"), [(413, 40005), (403, 50013), (400, 20009)])
async def test_the_text_goes_out_when_discord_refuses_the_picture(server, status, code):
    (ann,) = await deal(server, "10 10 2 8 3 4")
    server.env.inject_error("POST", CALLBACK, status=status, code=code)
    assert (await ann.press("Hit")).acknowledged
    assert server.screen().hands["1 · Ann"] == ["10 2 3 (15)"]
    assert not has_picture(server.table())
    await ann.press("Hit")
    assert has_picture(server.table())


async def test_without_attach_files_the_embed_has_no_picture(server):
    restrict(server, attach_files=False)
    await deal(server, "10 10 9 8")
    assert not has_picture(server.table())
    assert server.screen().hands["1 · Ann"] == ["10 9 (19)"]


@pytest.mark.parametrize("restart", [False, True])
async def test_without_embed_links_the_table_is_plain_text(server, restart):
    restrict(server, embed_links=False)
    await bet_all(server, server.players(1), "10♥ 7♥ 9♣ K♦")
    assert "7♥ ??" in server.table().content
    if restart:
        await server.restart()
        # Now only Discord's refusals, of the picture and then the embed, say what is allowed.
        server.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=2)
    await server.wait(45)
    (table,) = server.tables()
    assert (table.embeds, table.attachments) == ([], [])
    for words in ["House", "7♥ K♦ (17)", "1 · Ann", "10♥ 9♣ (19)", "+$100", "$600"]:
        assert words in table.content
