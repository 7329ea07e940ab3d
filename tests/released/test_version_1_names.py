"""A program written against version 1 keeps working. Never change version-1-names.txt.

Each line is a module, or a name in one. A function's parameters follow it: `?` marks one that is
optional, and `=` one that is given only by name.
"""

import importlib
import inspect
from functools import reduce
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.moved import MOVED

LINES = Path(__file__).with_name("version-1-names.txt").read_text().splitlines()
BY_MODULE = {name: list(lines) for name, lines in groupby(LINES, lambda one: one.split(":")[0])}


def assert_takes(function, released):
    """Both the shortest and the fullest call that version 1 took, by position and by name."""
    signature = inspect.signature(getattr(function, "callback", function))
    now = [one for one in signature.parameters.values() if one.name != "self"]
    signature = signature.replace(parameters=now)
    names = {one: MOVED.get(f"{one.strip('=?')}=", one.strip("=?")) for one in released}
    plain = [one for one in released if not one.startswith("*")]
    positional = [names[one] for one in plain if "=" not in one]
    assert [one.name for one in now[: len(positional)]] == positional
    signature.bind(*positional, **{names[one]: 0 for one in plain if "=" in one})
    signature.bind(**{names[one]: 0 for one in plain if "?" not in one})


@pytest.mark.parametrize("module_name", BY_MODULE)
def test_every_name_imports_and_takes_its_arguments(module_name):
    module = importlib.import_module(module_name)
    for line in BY_MODULE[module_name][1:]:
        path, called, parameters = line.partition(":")[2].rstrip(")").partition("(")
        found = reduce(getattr, path.split("."), module)
        if called:
            assert_takes(found, [one for one in parameters.split(", ") if one])


def test_an_old_name_is_the_new_thing_itself():
    from bot.sessions import teller
    from bot.sessions.teller import Receipt

    from bot.services.bank.transaction import Payment

    assert Receipt is teller.Receipt is Payment
    with pytest.raises(ImportError):
        from bot.sessions.teller import Cashier  # noqa: F401


def test_an_argument_is_taken_by_its_old_name():
    from cogs.checks import chosen_player

    assert chosen_player(exchange=SimpleNamespace(person="Ann"), user=None) == "Ann"
