"""Commands are uploaded only when they differ from what Discord has."""

import logging

import discord
import pytest

from bot.app import Holecard
from bot.settings import Settings


def uploads(server):
    return [one.path for one in server.env.http_requests if one.method == "PUT"]


async def test_a_restart_uploads_nothing(server):
    await server.restart()
    assert len(uploads(server)) == 1


@pytest.mark.parametrize(
    ("command", "difference"),
    [
        ("hit", {"description": "An older description"}),
        ("hit", {"name": "twist"}),
        ("bet", {"options": []}),
        ("close", {"default_member_permissions": None}),
        ("hit", {"contexts": [0]}),
        ("hit", {"integration_types": [0, 1]}),
    ],
)
async def test_a_changed_command_is_uploaded_once(server, command, difference):
    server.env.backend.find_command(command, None).update(difference)
    await server.restart()
    await server.restart()
    assert len(uploads(server)) == 2


async def test_a_change_deep_in_a_subcommand_is_noticed(server):
    subcommands = server.env.backend.find_command("settings", None)["options"]
    options = [option for one in subcommands for option in one.get("options", ())]
    next(option for option in options if option["name"] == "decks")["max_value"] = 6
    await server.restart()
    assert len(uploads(server)) == 2


async def test_a_development_server_gets_its_own_commands_once(server):
    settings = Settings(shard_count=1, dev_guild_id=server.guild.id)
    for _ in range(2):
        await server.env.restart_bot(Holecard(settings, server.database))
    (upload,) = uploads(server)[1:]
    assert f"/guilds/{server.guild.id}/" in upload


@pytest.mark.parametrize("then", ["without", "with another"])
async def test_a_development_server_is_left_with_each_command_once(server, then):
    last = None if then == "without" else server.env.create_guild().id
    copies = []
    for dev_guild_id in (server.guild.id, last):
        settings = Settings(shard_count=1, dev_guild_id=dev_guild_id)
        await server.env.restart_bot(Holecard(settings, server.database))
        copies.append(len(await server.env.bot.tree.fetch_commands(guild=server.guild)))
    assert copies == [len(await server.env.bot.tree.fetch_commands()), 0]


async def test_a_failed_upload_is_tried_again_less_and_less_often(server):
    server.env.backend.find_command("hit", None)["description"] = "An older description"
    server.env.inject_error("PUT", "/applications/*", status=403, times=3)
    await server.restart()
    for _ in range(8):
        await server.wait(10)
    assert [error.rpartition(" in ")[2] for error in server.errors] == ["10 s", "20 s", "40 s"]
    assert server.env.backend.find_command("hit", None)["description"] != "An older description"
    server.errors.clear()


async def test_the_logged_invite_link_asks_for_five_permissions(server, caplog):
    with caplog.at_level(logging.INFO):
        await server.restart()
    needed = discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
    )
    assert f"client_id={server.env.bot.application_id}" in caplog.text
    assert f"permissions={needed.value}" in caplog.text


async def test_no_privileged_intent_is_needed(server):
    intents = server.env.bot.intents
    assert not any([intents.members, intents.presences, intents.message_content])


async def test_direct_messages_offer_the_game_but_no_commands_for_admins(server):
    offered = {name.split()[0] for name in server.player("Ann").user.available_commands()}
    assert {"join", "bet", "hit", "stand"} <= offered
    assert offered.isdisjoint({"settings", "bank", "unseat", "close"})
