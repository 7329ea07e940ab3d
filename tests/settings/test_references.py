"""The example file and the manual say what the code does."""

import re
from dataclasses import replace

import pytest

from bot.settings import SETTING_NAMES, Settings, load_settings


@pytest.fixture
def example(pytestconfig):
    return pytestconfig.rootpath / ".env.example"


@pytest.fixture
def documented_defaults(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/hosting.md").read_text(encoding="utf-8")
    return dict(re.findall(r"^\| `([A-Z_]+)` \| (?:`(.*?)`)?", manual, re.MULTILINE))


def test_the_example_copied_unchanged_gives_the_defaults_and_no_token(example):
    assert load_settings(need_token=False, environ={}, env_file=example) == Settings()


def test_the_example_shows_every_setting_with_its_default_if_it_has_one(example):
    shown = dict(re.findall(r"^#?([A-Z_]+)=(.*)", example.read_text(), re.MULTILINE))
    assert set(shown) == set(SETTING_NAMES) - {"DYNO"}
    settings = load_settings(need_token=False, environ=shown, env_file=example)
    optional = dict.fromkeys(
        ["dev_guild_id", "shard_count", "shard_ids", "metrics_port", "heartbeat_url"]
    ) | dict.fromkeys(["privacy_url", "support_url"])
    assert replace(settings, **optional) == Settings()


def test_the_manual_lists_every_setting_with_its_default(documented_defaults, example):
    assert tuple(documented_defaults) == SETTING_NAMES
    settings = load_settings(need_token=False, environ=documented_defaults, env_file=example)
    assert settings == Settings()
