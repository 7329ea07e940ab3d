"""The upload of commands, against the stand-in's limits and its habits of storing them."""

from contextlib import aclosing

import pytest

from bot.app import Holecard
from bot.hosting import registration
from bot.settings import Settings
from bot.storage.opening import open_database
from tests.support.standin import rate_limits
from tests.support.standin.client import logged_in
from tests.support.standin.commands import ENTRY_POINT
from tests.support.standin.errors import Code


@pytest.fixture
async def uploads_in_a_start(standin, tmp_path, monkeypatch):
    monkeypatch.setitem(rate_limits.BY_ROUTE, "overwrite_commands", (10, 60))

    async def start(while_running=None):
        before, bot = standin.commands.overwrites, Holecard(Settings(), database)
        async with logged_in(bot, standin):
            if while_running:
                await while_running()
        return standin.commands.overwrites - before

    async with aclosing(await open_database(f"sqlite:///{tmp_path}/holecard.db")) as database:
        yield start


def named(name, candidates):
    return next(one for one in candidates if one["name"] == name)


async def test_a_change_of_max_length_alone_is_uploaded(standin, uploads_in_a_start):
    await uploads_in_a_start()
    create = named("create", named("tournament", standin.commands.registered())["options"])
    named("name", create["options"])["max_length"] += 1
    assert [await uploads_in_a_start(), await uploads_in_a_start()] == [1, 0]


async def test_a_change_of_translations_alone_is_uploaded(
    standin, uploads_in_a_start, install_catalogue
):
    async def uploads_with(words):
        install_catalogue("fr", f'msgctxt "command"\nmsgid "Give up your seat"\nmsgstr "{words}"')
        return await uploads_in_a_start()

    assert [await uploads_with(words) for words in ("Partir", "Partir", "Se lever")] == [1, 0, 1]
    leave = named("leave", standin.commands.registered())
    assert leave["description_localizations"] == {"fr": "Se lever"}
    assert await uploads_with("") == 1


async def test_an_entry_point_command_is_kept_beside_ours(standin, uploads_in_a_start):
    launch = {"name": "launch", "description": "Launch", "type": ENTRY_POINT, "handler": 2}
    (before,) = standin.commands.overwrite(None, [launch])
    assert [await uploads_in_a_start(), await uploads_in_a_start()] == [1, 0]
    after = named("launch", standin.commands.registered())
    assert (after["id"], after["handler"]) == (before["id"], 2)
    assert named("blackjack", standin.commands.registered())


async def test_a_rate_limited_upload_is_made_after_the_start(
    standin, uploads_in_a_start, monkeypatch
):
    monkeypatch.setattr(registration, "START_UP_WAIT_SECONDS", 0)
    standin.faults.fail(Code.TOO_MANY_NEW_COMMANDS, on="overwrite_commands", retry_after=0.3)

    async def wait_for_the_upload():
        assert not standin.commands.registered()
        await standin.rest.wait_until(standin.commands.registered)

    assert await uploads_in_a_start(while_running=wait_for_the_upload) == 1
    assert standin.rest.errors == {Code.TOO_MANY_NEW_COMMANDS: 1}
