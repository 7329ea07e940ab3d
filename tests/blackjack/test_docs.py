"""The examples and tables in the docs are true."""

import json
import random
import re
import struct
import subprocess
import sys

import pytest

from blackjack import PRESETS
from blackjack.rules import RULE_KEYS
from blackjack.shuffle import random_words
from blackjack.verify import read_record, verify
from tests.support import ROOT
from tests.support.game import random_record


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def run(code, *arguments, folder=ROOT):
    command = [sys.executable, "-X", "utf8", "-", *arguments]
    return subprocess.run(command, input=code, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture
def vector():
    [text] = blocks("fairness.md", "json")
    return read_record(text.encode())


@pytest.fixture
def check(tmp_path):
    [checker] = blocks("fairness.md", "python")

    def check_record(record):
        (tmp_path / "round.json").write_text(json.dumps(record))
        return run(checker, "round.json", folder=tmp_path)

    return check_record


def test_the_library_examples_print_what_the_page_says():
    printed = [run(code) for code in blocks("library.md", "python")]
    assert [example.stderr for example in printed] == ["", "", ""]
    assert [example.stdout for example in printed] == blocks("library.md", "text")


def test_the_test_vector_verifies(vector):
    assert [seat.net_cents for seat in verify(vector).seats] == [0, 5000]
    words = random_words(bytes.fromhex(vector["secret"]), vector["client_seed"], 0)
    block = [next(words) for _ in range(8)]
    assert blocks("fairness.md", "text") == [struct.pack(">8I", *block).hex() + "\n"]
    assert f"{block[0]} mod 312 is {block[0] % 312}." in page("fairness.md")


def test_the_stand_alone_checker_accepts_honest_rounds(check, vector):
    for record in (vector, *(random_record(random.Random(1), rules) for rules in PRESETS.values())):
        assert (
            check(record).stdout == f"The commitment and all {len(record['cards'])} cards match.\n"
        )


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"secret": "00" * 32}, "The secret does not match"),
        ({"cards": ["7♥", "J♦"]}, "Card 2 is J♦"),
    ],
)
def test_the_stand_alone_checker_refuses_forgeries(check, vector, change, complaint):
    checked = check(vector | change)
    assert checked.returncode == 1
    assert checked.stderr.startswith(complaint)


@pytest.mark.parametrize("key", RULE_KEYS)
def test_the_rules_page_gives_each_preset_its_value(key):
    [row] = re.findall(rf"^\| `{key}` \|.*", page("rules.md"), re.MULTILINE)
    cells = [cell.strip(" `$") for cell in row.split("|")[3:6]]
    for cell, rules in zip(cells, PRESETS.values(), strict=True):
        assert rules.changed({key: cell}) == rules
