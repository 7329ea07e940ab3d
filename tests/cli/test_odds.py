import json
import os
import shlex
import subprocess
import sys

import pytest

from blackjack import SIMPLE
from blackjack.coach import house_edge_percent
from bot.cli import main
from tests.support import ROOT


@pytest.fixture
def odds(capsys, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def run(words):
        status = main(["odds", *shlex.split(words)])
        return status, *capsys.readouterr()

    return run


def test_a_hand_gives_each_legal_move_and_the_best(odds):
    status, out, _ = odds("--rules casino --set surrender=no --hand 'T 6' --up T --json")
    answer = json.loads(out)
    assert (status, list(answer), answer["best"]) == (0, ["values", "best"], "hit")
    expected = {"hit": -0.5347, "stand": -0.5410, "double": -1.0694}
    assert answer["values"] == pytest.approx(expected, abs=1e-4)


def test_cards_may_have_suits_and_any_case(odds):
    assert odds("--hand '10♥,6c' --up kD --seen 'a♠'") == odds("--hand 't 6' --up 10 --seen A")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        *[
            (typed, "A 7")
            for typed in ("A7", "a-7", "A/7", "ace, 7", "11 7", "1 7", "Ａ７", "Ah7c")
        ],
        *[(typed, "10 6") for typed in ("♠10 ♥6", "10♠\ufe0f6♥", "♤T♡6", "106", "10+6", "K 6s")],
        ("AsKd", "A K"),
        ("TT", "10 10"),
        ("88", "8 8"),
        ("22", "2 2"),
        ("A23", "A 2 3"),
    ],
)
def test_a_hand_is_read_however_it_is_written(odds, typed, plain):
    answer = odds(f"--hand '{typed}' --up 11 --seen ♦5♦4")
    assert answer == odds(f"--hand '{plain}' --up A --seen '5 4'")
    assert answer[0] == 0


@pytest.mark.parametrize(
    ("total", "up", "best", "fallback"),
    [
        ("16", "10", "surrender", "hit"),
        ("16", "6", "stand", "stand"),
        ("11", "11", "hit", "hit"),
        ("Soft 18", "4", "double", "stand"),
        ("s17", "4", "double", "hit"),
        ("hard 9", "3", "double", "hit"),
        ("hard 4", "6", "hit", "hit"),
        ("21", "A", "stand", "stand"),
    ],
)
def test_a_total_gets_the_charts_move(odds, total, up, best, fallback):
    words = f"--rules casino --hand '{total}' --up {up}"
    assert json.loads(odds(f"{words} --json")[1]) == {"best": best, "fallback": fallback}
    assert f": {best}" in odds(words)[1]


def test_seen_cards_change_the_best_move(odds):
    assert json.loads(odds("--hand '10 6' --up 10 --json")[1])["best"] == "hit"
    assert json.loads(odds("--hand '10 6' --up 10 --seen '5 5' --json")[1])["best"] == "stand"


def test_no_hand_gives_the_house_edge(odds):
    edge = house_edge_percent(SIMPLE)
    assert json.loads(odds("--rules simple --json")[1]) == {"house_edge_percent": edge}
    assert f"House edge: {edge:.3f}%" in odds("--rules simple")[1]


def test_the_manual_shows_what_the_command_prints(odds):
    manual = (ROOT / "docs" / "coach.md").read_text(encoding="utf-8")
    examples = manual.split("```console\n")[1].split("```")[0].split("$ holecard odds ")[1:]
    assert examples
    for example in examples:
        words, printed = example.split("\n", 1)
        assert odds(words) == (0, printed, "")


ALL_BUT_THE_TENS = "A A A 2 2 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6 7 7 7 7 8 8 8 8 9 9 9 9"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--hand '10 X' --up 5", "'X' is not a card"),
        ("--hand '10 6'", "needs --up"),
        ("--up 5", "need --hand"),
        ("--hand '10 6' --up '5 6'", "one card, not 2"),
        ("--hand 10 --up 5", "at least two cards"),
        ("--hand 9 --up 5", 'write "hard 9"'),
        ("--hand A7X --up 5", "'A7X' is not a card"),
        ("--hand 'soft 11' --up 5", "from 12 to 21"),
        ("--hand 'hard 22' --up 5", "from 2 to 21"),
        ("--hand 16 --up 5 --seen 4", "not a total"),
        ("--hand 16 --up 12", "'12' is not a card"),
        ("--rules simple --hand 'soft 18'", "no hand is soft"),
        ("--rules simple --hand 16 --up 5", "no upcard"),
        ("--rules simple --hand ''", "at least one card"),
        ("--rules simple --hand 10 --up 5", "no upcard"),
        ("--hand '10 6 9' --up 5", "bust with 25"),
        ("--rules simple --hand 'A A'", "bust with 22"),
        ("--hand '5 5' --up 5 --seen '5 5'", "5 cards of rank 5, and one deck holds only 4"),
        ("--hand 'K K' --up K --seen 'K K'", "5 cards of rank K"),
        (f"--hand 'T T' --up T --seen '{'T ' * 14}'", "17 cards worth 10"),
        (f"--hand '2 2' --up A --seen '{ALL_BUT_THE_TENS} {'T ' * 16}'", "the hole card"),
        (f"--set blackjack_pays=3:2 --hand '2 2' --up A --seen '{ALL_BUT_THE_TENS}'", "a natural"),
        ("--set decks", "KEY=VALUE"),
        ("--set decks=9", "from 1 to 8"),
        ("--set jokers=yes", "'jokers' is not a rule"),
    ],
)
def test_an_impossible_request_names_its_cause(odds, words, cause):
    status, out, error = odds(words)
    assert (status, out) == (2, "")
    assert cause in error


def printed_by(program):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "4"}
    return subprocess.check_output(
        [sys.executable, "-c", program], cwd=ROOT, env=environment, text=True
    ).split()


def test_the_game_alone_does_not_load_numpy():
    assert printed_by("import sys, blackjack; print('numpy' in sys.modules)") == ["False"]


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_the_command_starts_no_blas_threads():
    program = (
        "import os, bot.cli; bot.cli.main(['odds', '--hand', '2 2', '--up', '2']);"
        "print(len(os.listdir('/proc/self/task')))"
    )
    assert printed_by(program)[-1] == "1"
