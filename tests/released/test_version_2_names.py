"""A program or a guide written for version 2 keeps working. Never change the files read here.

version-2-names.txt is in the format of version 1's, and adds each class's fields and each enum's
values. version-2-commands.json has the options of every slash command.
"""

import importlib
import json
from functools import reduce
from itertools import groupby
from math import inf
from pathlib import Path

import pytest

from bot.app import Holecard
from bot.settings import Settings
from tests.released.test_version_1_names import assert_takes

LINES = Path(__file__).with_name("version-2-names.txt").read_text().splitlines()
BY_MODULE = {name: list(lines) for name, lines in groupby(LINES, lambda one: one.split(":")[0])}
COMMANDS = json.loads(Path(__file__).with_name("version-2-commands.json").read_text())
SUBCOMMAND_TYPES = (1, 2)


def member(owner, name):
    """A dataclass's field that has no default is not an attribute of the class."""
    return getattr(owner, "__dataclass_fields__", {}).get(name) or getattr(owner, name)


@pytest.mark.parametrize("module_name", BY_MODULE)
def test_every_name_imports_and_keeps_its_arguments_or_value(module_name):
    module = importlib.import_module(module_name)
    for line in BY_MODULE[module_name][1:]:
        entry, _, value = line.partition(":")[2].partition(" = ")
        path, called, parameters = entry.rstrip(")").partition("(")
        found = reduce(member, path.split("."), module)
        if called:
            assert_takes(found, [one for one in parameters.split(", ") if one])
        if value:
            assert found.value == json.loads(value), line


def options_by_command(payloads, prefix=""):
    for payload in payloads:
        name, options = prefix + payload["name"], payload.get("options", [])
        if any(one["type"] in SUBCOMMAND_TYPES for one in options):
            yield from options_by_command(options, f"{name} ")
        else:
            yield name, {one["name"]: one for one in options}


def takes_as_much(now, released):
    choices = {one["value"] for one in now.get("choices", ())}
    lower, upper = ("min_value", "min_length"), ("max_value", "max_length")
    return (
        now["type"] == released["type"]
        and (not choices or choices >= set(released.get("choices", [None])))
        and all(now.get(one, -inf) <= released.get(one, -inf) for one in lower)
        and all(now.get(one, inf) >= released.get(one, inf) for one in upper)
    )


async def test_every_command_takes_its_options_and_needs_no_others():
    async with Holecard(Settings(), None) as bot:
        await bot.load_cogs()
        today = dict(options_by_command(one.to_dict(bot.tree) for one in bot.tree.get_commands()))

    for command, released in COMMANDS.items():
        options = today[command]
        for name in released:
            assert takes_as_much(options[name], released[name]), (command, name)
        required = {name for name in options if options[name].get("required")}
        assert required <= {name for name in released if released[name]["required"]}, command
