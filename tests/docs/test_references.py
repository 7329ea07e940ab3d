"""The manual and /help stay true to the code."""

import re
from contextlib import aclosing
from dataclasses import fields

import pytest
from discord import app_commands

from bot.app import Holecard
from bot.cli import COMMANDS
from bot.services.servers.settings import ServerSettings
from bot.settings import Settings
from bot.storage.opening import open_database
from bot.ui.screens.help import TOPICS, help_page
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(*names):
    return "\n".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in names)


@pytest.fixture
async def commands(sqlite_url):
    async with (
        aclosing(await open_database(sqlite_url)) as database,
        Holecard(Settings(), database) as bot,
    ):
        await bot.load_cogs()
        return [one for one in bot.tree.walk_commands() if isinstance(one, app_commands.Command)]


def usage(command):
    options = [one.name if one.required else f"[{one.name}]" for one in command.parameters]
    return " ".join([f"/{command.qualified_name}", *options])


def test_the_manual_lists_every_command_with_its_options(commands):
    documented = re.findall(
        r"^\| `(/[^`]+)` \|",
        read("playing.md", "settings.md", "economy.md", "tournaments.md", "game-nights.md"),
        re.MULTILINE,
    )
    assert sorted(documented) == sorted(map(usage, commands))


def test_help_leads_to_every_command_and_no_other(commands):
    text = "\n".join(help_page(topic).embed.description for topic in TOPICS)
    named = set(re.findall(r"\*\*/(\w+)\*\*", text))
    assert named | {"help"} == {command.qualified_name.split()[0] for command in commands}


def test_the_manual_gives_every_server_setting_with_its_default():
    documented = dict(re.findall(r"^\| `(\w+)` \| ([\w$]+) \|", read("settings.md"), re.MULTILINE))
    defaults = {
        field.name: getattr(ServerSettings(), field.name) for field in fields(ServerSettings)
    }
    defaults["for_everyone"] = defaults.pop("language_for_everyone")
    del defaults["discord_locale"]  # No command sets it.
    assert documented == {
        name: ("yes" if value else "no") if isinstance(value, bool) else str(value)
        for name, value in defaults.items()
        if isinstance(value, int | str)
    }


def test_the_manual_shows_every_command_line_command():
    manual = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in COMMANDS if name != "run" and f"holecard {name}" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings
            ]
    paths = re.findall(r"`((?:bot|cogs|blackjack|tests|benchmarks|deploy)/[\w./]*)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []
