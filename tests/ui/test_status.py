"""/status, and the daily line in the log."""

import logging
import math
import re
from dataclasses import replace

import pytest
from prometheus_client import Histogram

from bot import telemetry
from bot.services.clock import DAY_SECONDS
from bot.storage.database import StorageError
from bot.storage.upkeep import backups
from bot.ui.screens.status import status_line
from bot.version import version
from tests.support.simulated.server import simulated_server, text_of


def owner_of(server):
    ann = server.player("Ann")
    server.env.bot.owner_id = ann.user.id
    return ann


async def figures(owner):
    reply = await owner.slash("status")
    assert reply.response.flags.ephemeral
    return dict(re.findall(r"\*\*(.+):\*\* (.+)", text_of(reply)))


async def play_a_round(server, player):
    server.stack("10 10 9 8")
    await player.slash("bet")
    await player.slash("stand")


async def test_the_owner_sees_todays_figures_even_after_a_restart(either):
    ann = owner_of(either)
    await play_a_round(either, ann)
    await either.wait(DAY_SECONDS)
    await play_a_round(either, ann)
    await either.restart()
    either.env.bot.owner_id = ann.user.id

    shown = await figures(ann)
    assert f"Holecard {version()}" in text_of(await ann.slash("status"))
    assert (shown["Servers"], shown["Tables"]) == ("1", "1")
    assert (shown["Rounds today"], shown["Last backup"]) == ("1", "never")
    assert 0.1 <= float(shown["Database size"].removesuffix(" MB")) < 20

    await either.database.write(lambda tx: backups.note_backup(tx, 1_700_000_000))
    assert (await figures(ann))["Last backup"] == "<t:1700000000:R>"


@pytest.mark.parametrize(
    ("seconds", "words"), [(130, "2 min"), (3700, "1 hour, 1 min"), (180_000, "2 days, 2 hours")]
)
async def test_uptime(server, seconds, words):
    await server.wait(seconds)
    assert (await figures(owner_of(server)))["Uptime"] == words


async def test_an_admin_who_is_not_the_owner_is_refused(server):
    text = text_of(await server.admin().slash("status"))
    assert "only for whoever runs this bot" in text
    assert version() not in text


async def test_it_still_answers_when_the_database_does_not(server, monkeypatch):
    async def fail():
        raise StorageError

    ann = owner_of(server)
    monkeypatch.setattr(server.database, "size_bytes", fail)
    assert (await figures(ann))["Database size"] == "the database does not answer"


async def test_a_warning_about_the_settings_comes_first(sqlite_url):
    async with simulated_server(sqlite_url, warnings=("Every bankroll will be lost.",)) as server:
        _, warning, *_ = text_of(await owner_of(server).slash("status")).splitlines()
    assert warning == "⚠️ Every bankroll will be lost."


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        ([], "none yet"),
        ([0.01] * 98 + [0.4, 9], "half within 0.05 s, 99% within 0.5 s"),
        ([0.01, 0.01, 9], "half within 0.05 s, more than 1% over 3 s"),
        ([0.01], "99% within 0.05 s"),
        ([9], "most over 3 s"),
    ],
)
async def test_answer_times(server, monkeypatch, seconds, words):
    times = Histogram("times", "", buckets=(0.05, 0.5, 3, math.inf), registry=None)
    monkeypatch.setattr(telemetry, "ANSWER_SECONDS", times)
    for one in seconds:
        times.observe(one)
    assert f"answer times: {words};" in status_line(await server.env.bot.status_service.report())


async def test_errors_are_counted_by_kind(server):
    before = await server.env.bot.status_service.report()
    telemetry.INTERACTIONS.labels("failed").inc()
    telemetry.STORAGE_ERRORS.inc(2)
    telemetry.DISCORD_ERRORS.inc(3)
    after = await server.env.bot.status_service.report()
    kinds = ("failed_answers", "storage_errors", "discord_errors")
    assert [getattr(after, kind) - getattr(before, kind) for kind in kinds] == [1, 2, 3]
    some = replace(after, failed_answers=1, storage_errors=0, discord_errors=3)
    assert "errors: 1 failed answer, 3 from Discord;" in status_line(some)


async def test_each_midnight_logs_the_day_that_ended(server, caplog):
    await play_a_round(server, server.player("Ann"))
    with caplog.at_level(logging.INFO):
        await server.wait(2 * DAY_SECONDS + 60)
    assert re.findall(r"Daily summary: .*rounds in the day: (\d+)", caplog.text) == ["1", "0"]
