"""What the host sees when the bot starts, or cannot."""

import json
import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.storage.opening import sqlite_path
from tests.support.processes import outages
from tests.support.processes.hand import HIT_ONCE, Hand
from tests.support.standin.gateway import INVALID_SHARD, SHARDING_REQUIRED
from tests.support.standin.world import usual_permissions

BAD_SETTINGS = 78
TRY_LATER = 75
WRONG_TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAw.standin.not-the-token"


async def complaint(bot, status=BAD_SETTINGS):
    """The one line, routine ones apart, that a bot which cannot start leaves in its log."""
    assert await bot.exited() == status, bot.log
    (line,) = (line for line in bot.log.splitlines() if " INFO " not in line)
    return line


@pytest.mark.parametrize("where", ["everywhere", "in DEV_GUILD_ID"])
async def test_commands_are_uploaded_only_when_they_differ_from_discords(host, standin, where):
    guild_id = None if where == "everywhere" else standin.guild().id
    commands = standin.commands

    async def uploads_in_one_start():
        before = commands.overwrites
        await (await host.start(DEV_GUILD_ID=guild_id or "")).kill()
        return commands.overwrites - before

    assert await uploads_in_one_start() == 1
    assert bool(commands.registered()) == (guild_id is None)
    assert await uploads_in_one_start() == 0

    (bet,) = (command for command in commands.registered(guild_id) if command["name"] == "bet")
    bet["options"][0]["description"] = "As an older version put it"
    assert await uploads_in_one_start() == 1


async def test_a_refused_upload_of_commands_is_explained_and_the_bot_runs(host, standin):
    standin.faults.fail(50001, on="fetch_commands")
    bot = await host.start(DEV_GUILD_ID=standin.guild().id)
    assert "DEV_GUILD_ID" in bot.log
    assert "Traceback" not in bot.log


async def test_while_the_upload_is_rate_limited_the_old_commands_play(host, standin):
    await (await host.start()).kill()
    standin.commands.registered()[0]["description"] = "As an older version put it"
    standin.rest.limits.window("overwrite_commands").exhaust(50 * 60)
    bot = await host.start()
    hand = await Hand.deal(standin)
    hand.player.press("Hit")
    await hand.assert_one_hit_wins()
    assert "Still registering" in bot.log
    assert (standin.rest.counts["overwrite_commands"], standin.commands.overwrites) == (2, 1)


@pytest.mark.parametrize(
    ("code", "fix"),
    [
        (INVALID_SHARD, "correct SHARD_COUNT and SHARD_IDS"),
        (SHARDING_REQUIRED, "raise SHARD_COUNT"),
    ],
)
async def test_shards_that_discord_refuses_are_a_bad_setting(host, standin, code, fix):
    standin.gateway.refuses_with = code
    assert fix in await complaint(host.launch(SHARD_COUNT=1))


async def test_the_first_start_logs_the_new_database_and_the_invite_link(standin):
    bot = await standin.launch().ready()
    path = standin.directory.resolve() / "data" / "holecard.db"
    assert path.exists()
    assert f"new database at {path}" in bot.log

    (link,) = (word for word in bot.log.split() if "/oauth2/authorize" in word)
    query = parse_qs(urlsplit(link).query)
    assert query["client_id"] == [str(standin.bot_user.id)]
    assert set(query["scope"][0].split()) == {"bot", "applications.commands"}
    assert discord.Permissions(int(query["permissions"][0])) == usual_permissions()

    await bot.terminate()
    again = await standin.launch().ready()
    assert str(path) in again.log
    assert "new database" not in again.log


async def test_a_missing_token_gets_one_sentence_with_the_fix(host, standin):
    line = await complaint(host.launch(DISCORD_TOKEN=""))
    assert "DISCORD_TOKEN is not set" in line
    assert "discord.com/developers" in line
    assert not standin.rest.log


async def test_a_rejected_token_gets_one_sentence_with_the_fix(host, standin):
    bot = host.launch(DISCORD_TOKEN=WRONG_TOKEN)
    line = await complaint(bot)
    assert "rejected DISCORD_TOKEN" in line
    assert "Reset Token" in line
    assert WRONG_TOKEN not in bot.log
    assert standin.rest.counts == {"login": 1}


async def test_a_token_that_is_reset_while_the_bot_runs_ends_it_the_same_way(host, standin):
    bot = await host.start()
    standin.bot_token = WRONG_TOKEN
    standin.gateway.drop()
    assert await bot.exited() == BAD_SETTINGS
    assert "rejected DISCORD_TOKEN" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log


async def test_discord_being_down_at_the_start_is_not_blamed_on_the_settings(host, standin):
    standin.faults.fail(503, on="login")
    assert "Discord" in await complaint(host.launch(), TRY_LATER)


async def test_a_start_waits_for_postgresql_and_says_so_before_logging_in(postgres_host, cluster):
    async with outages.crashed(cluster):
        bot = postgres_host.launch()
        await bot.logged("tried again in 2 s", within=60)
        assert "cannot be reached" in bot.log
        assert not postgres_host.standin.rest.log
    await bot.ready()


async def test_a_dyno_refuses_sqlite_unless_a_setting_allows_it(host, standin):
    line = await complaint(host.launch(DYNO="worker.1"))
    assert "wipes" in line
    assert "ALLOW_EPHEMERAL_SQLITE" in line
    assert not sqlite_path(host.database_url).exists()
    assert not standin.rest.log
    await host.start(DYNO="worker.1", ALLOW_EPHEMERAL_SQLITE="yes")


async def test_no_token_or_secret_is_logged_even_at_debug_and_when_requests_fail(host, standin):
    bot = await host.start(LOG_LEVEL="DEBUG")
    hand = await Hand.deal(standin)
    standin.faults.fail(429, on="callback")
    standin.faults.disconnect(on="callback")
    standin.faults.fail(50027, on="webhook_edit")
    hand.player.press("Hit")
    await hand.shows(HIT_ONCE)

    # discord.py answers this one itself, and logs the whole error.
    cut = standin.faults.disconnect(on="callback")
    hand.player.autocomplete("bet", amount="1")
    await host.struck(cut)
    async with outages.locked(host.database_url):
        hand.player.slash("leave")
        await hand.is_told("reference")
    standin.gateway.drop()
    await hand.assert_one_hit_wins()
    await bot.terminate()

    with closing(sqlite3.connect(sqlite_path(host.database_url))) as database:
        query = "SELECT state FROM tables UNION SELECT record FROM rounds WHERE record IS NOT NULL"
        secrets = [json.loads(text)["secret"] for (text,) in database.execute(query)]
    assert len(secrets) == 2
    log = bot.log
    assert "Traceback" in log
    assert not [one for one in (standin.bot_token, *standin.tokens, *secrets) if one in log]


async def test_postgresqls_address_is_logged_without_its_password(postgres_host):
    address = postgres_host.database_url.partition("@")[2]
    postgres_host.database_url = postgres_host.database_url.replace("@", ":open-sesame@")
    bot = await postgres_host.start(LOG_LEVEL="DEBUG", DYNO="worker.1")
    assert address in bot.log
    assert "open-sesame" not in bot.log
