"""Settings as each release stored them."""

import json

import pytest

from bot.services.clock import LoopClock
from bot.services.servers.settings import Pace, ServerSettings
from bot.services.servers.settings_service import SettingsService
from bot.storage.database import NewerFormat
from tests.support.storage import GUILD, sql


async def service_on(database, stored):
    statement = "INSERT INTO servers (guild_id, settings) VALUES ($1, $2)"
    await sql(database, statement, GUILD, json.dumps(stored))
    return SettingsService(database, LoopClock(), ServerSettings())


async def test_version_1_is_read_with_its_types_and_without_what_it_only_implied(database):
    rule_changes = {"casino": {"double": False, "double_after_split": False}}
    service = await service_on(database, {"pace": "together", "rule_changes": rule_changes})
    settings = await service.get(GUILD)
    assert settings.pace is settings.terms().pace is Pace.TOGETHER
    assert not settings.rules["casino"].double_after_split
    changed = await service.change_rules(GUILD, "casino", {"double": "yes"})
    assert changed.rules["casino"].double_after_split


async def test_what_a_newer_release_wrote_is_refused_and_left_untouched(database):
    stored = {"version": 99, "daily": {"weekdays": 5}}
    service = await service_on(database, stored)
    for attempt in (service.get(GUILD), service.change(GUILD, {"daily": 1}), service.reset(GUILD)):
        with pytest.raises(NewerFormat, match="newer"):
            await attempt
    assert await sql(database, "SELECT settings FROM servers") == [(json.dumps(stored),)]
