"""`holecard play` and `holecard verify`, run as real processes."""

import json
import os
import random
import re
import signal

import pytest

from tests.support.game import random_record

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
RECORD = random_record(random.Random(1))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and devices")


def finish(process, typed=b""):
    """The exit status, the output and the errors."""
    output, errors = process.communicate(typed, timeout=60)
    return process.returncode, output.decode(), errors.decode()


@pytest.mark.parametrize("rules", ["classic", "casino", "simple"])
def test_a_seed_repeats_a_game_in_plain_text(holecard_process, rules):
    games = [
        holecard_process("play", "--rules", rules, "--seed", seed) for seed in ("7", "7", "eight")
    ]
    first, again, other = (finish(game, b"1\nAnn\n\nn\nn\nn\n") for game in games)
    assert first == again != other
    status, output, errors = first
    assert (status, errors) == (0, "")
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("--rules casino --set peek=no --set DECKS=2", "2 decks."),
        ("--rules casino --set peek=no", "The house does not peek"),
        ("--rules simple --set decks=2", "It is you against the computer"),
    ],
)
def test_set_changes_the_game(holecard_process, words, line):
    status, output, errors = finish(holecard_process("play", *words.split()))
    assert (status, errors) == (0, "")
    assert line in output


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("--rules casino --set peek=no --set surrender=yes", "turn surrender off, or peek on"),
        ("--set min_bet=600 --set max_bet=600", "more than the $500 that each player starts with"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(holecard_process, words, reason):
    status, output, errors = finish(holecard_process("play", *words.split()))
    assert (status, output) == (2, "")
    assert errors.startswith("holecard play: ")
    assert reason in errors


def test_an_ascii_locale_takes_any_name_and_any_bytes(holecard_process):
    game = holecard_process("play", "--seed", "1", environment=ASCII_LOCALE)
    status, output, errors = finish(game, "1\nZoë\n\n".encode() + b"\xff\nn\n")
    assert (status, errors) == (0, "")
    assert "Bankroll: $" in output


def test_a_reader_that_goes_away_causes_no_traceback(holecard_process):
    game = holecard_process("play")
    game.stdout.close()
    game.stdin.close()
    assert (game.wait(60), game.stderr.read()) == (0, b"")


@posix_only
def test_a_terminal_gets_colour_and_ctrl_c_leaves_quietly(holecard_process):
    screen, terminal = os.openpty()
    game = holecard_process("play", stdin=terminal, stdout=terminal)
    os.close(terminal)
    shown = b""
    while b"How many players (1-7)?" not in shown:
        shown += os.read(screen, 1024)
    game.send_signal(signal.SIGINT)
    # Python sees a signal that lands just before a read only once the read returns.
    os.write(screen, b"\n")
    assert (game.wait(60), game.stderr.read()) == (0, b"")
    os.close(screen)
    assert re.search(rb"\x1b\[[\d;]+mWelcome", shown)


def test_verify_shows_the_round_and_its_commitment(holecard_process, tmp_path):
    file = tmp_path / "round.json"
    file.write_text(json.dumps(RECORD, ensure_ascii=False), encoding="utf-16")
    status, output, errors = finish(holecard_process("verify", file, environment=ASCII_LOCALE))
    assert (status, errors) == (0, "")
    assert output.startswith("Verified")
    assert re.search(r"^Seat \d .*, -\$\d+$", output, re.MULTILINE)
    assert RECORD["commitment"] in output


def test_verify_names_what_differs_with_status_1(holecard_process):
    forged = json.dumps(RECORD | {"cards": RECORD["cards"][::-1]}).encode()
    status, output, errors = finish(
        holecard_process("verify", "-", environment=ASCII_LOCALE), forged
    )
    assert (status, output) == (1, "")
    assert errors.startswith("Standard input does not verify: card 1 is ")


@posix_only
@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "it is a directory"),
        (lambda path: os.mkfifo(path), "it is a pipe or a device"),
        (lambda path: path.write_bytes(bytes(2_000_000)), "over 1 MB"),
        (lambda path: path.write_text("Dear diary"), "not JSON"),
    ],
)
def test_verify_explains_what_it_cannot_read_with_status_2(
    holecard_process, tmp_path, make, reason
):
    make(tmp_path / "round.json")
    status, output, errors = finish(holecard_process("verify", tmp_path / "round.json"))
    assert (status, output) == (2, "")
    [message] = errors.splitlines()
    assert reason in message
