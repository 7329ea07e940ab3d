import copy
import json
import random
import re

import pytest

from blackjack import PRESETS, Move
from blackjack.record import Replay
from blackjack.verify import Mismatch, NotARecord, read_record, verify
from tests.support.game import random_record

RECORD = random_record(random.Random(1))
TEXT = json.dumps(RECORD, ensure_ascii=False, indent=2)
RECORDS = [
    random_record(random.Random(seed), rules, together=seed % 2 == 1)
    for rules in PRESETS.values()
    for seed in range(10)
]

RESAVED = {
    "as written": TEXT.encode(),
    "byte order mark": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 with no mark": TEXT.encode("utf-16-be"),
    "windows line ends": TEXT.replace("\n", "\r\n").encode(),
    "tabs, sorted keys and escapes": json.dumps(RECORD, indent="\t", sort_keys=True).encode(),
    "emoji suits": re.sub("([♣♦♥♠])", "\\1\ufe0f", TEXT).encode(),
    "decimal points": re.sub(r"(: -?\d+)", r"\1.0", TEXT).encode(),
    "capital hex": re.sub("[0-9a-f]{64}", lambda digits: digits[0].upper(), TEXT).encode(),
    "extra keys": json.dumps({"round": 7, "note": [{}], **RECORD}).encode(),
}
NOT_RECORDS = {
    "it is empty": b" \n",
    "over 1 MB": TEXT.encode() + b" " * 1_000_000,
    "not UTF-8": b"\x89PNG\r\n",
    "not JSON": TEXT.encode()[:-20],
    "not a JSON object": b"[1]",
    "nested too deeply": b"[" * 999_999,
    "more than 30 digits": b'{"version": ' + b"9" * 900_000 + b"}",
    "the key 'cards' twice": b'{"cards": [],' + TEXT.encode()[1:],
    "version is missing": b"{}",
    "wrong encoding": TEXT.encode("cp1252", "replace"),
}


def places(value, path=()):
    """The path to every value inside a record."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def edited(record, path, value):
    part = record = copy.deepcopy(record)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return record


def mismatch(record):
    with pytest.raises(Mismatch) as caught:
        verify(record)
    return str(caught.value)


def test_an_honest_record_gives_its_showdown():
    for record in RECORDS:
        assert verify(record) == Replay.of(record).showdown()


@pytest.mark.parametrize("name", RESAVED)
def test_a_file_saved_again_still_verifies(name):
    assert verify(read_record(RESAVED[name])) == verify(RECORD)


def test_changing_any_card_fails_and_names_it():
    for record in RECORDS:
        for index, card in enumerate(record["cards"]):
            other = card[:-1] + ("♥" if card[-1] == "♠" else "♠")
            message = mismatch(edited(record, ("cards", index), other))
            assert message == f"card {index + 1} is {other}, but the shuffle deals {card}"


def test_giving_a_move_to_another_seat_fails():
    for record in RECORDS:
        for index, made in enumerate(record["moves"]):
            for other in {1, 2, 5} - {made["seat"]}:
                assert "move" in mismatch(edited(record, ("moves", index, "seat"), other))


def test_changing_or_dropping_any_move_fails():
    for record in RECORDS:
        moves = record["moves"]
        for index, made in enumerate(moves):
            for other in set(Move) - {made["move"]}:
                assert "move" in mismatch(edited(record, ("moves", index, "move"), other.value))
            assert "move" in mismatch(record | {"moves": moves[:index] + moves[index + 1 :]})


@pytest.mark.parametrize("key", ["hands", "outcomes", "staked_cents", "net_cents"])
def test_changing_any_payout_fails_and_names_it(key):
    for index, payout in enumerate(RECORD["payouts"]):
        value = payout[key] + (["win"] if isinstance(payout[key], list) else 1)
        message = mismatch(edited(RECORD, ("payouts", index, key), value))
        assert message.startswith(f"the payout of seat {payout['seat']} has {key}")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["secret"], "00" * 32, "the commitment is"),
        (["commitment"], "00" * 32, "the commitment is"),
        (["client_seed"], "11-22-34", "the shuffle deals"),
        (["rules", "decks"], 5, "the shuffle deals"),
        (["cards"], [], "the deal leads to more cards than the 0 listed"),
        (["moves"], [], "still to act"),
        (["moves", 0, "seat"], 3, "that seat is not in this round"),
        (["bets", 0, "cents"], 20_000, "staked_cents"),
        (["bets", 0, "cents"], 1, "the bets are not legal"),
        (["payouts"], RECORD["payouts"][1:], "the payouts are for seats [2, 5]"),
    ],
)
def test_other_changes_are_named(path, value, message):
    assert message in mismatch(edited(RECORD, path, value))


def test_the_first_fault_is_the_one_named():
    assert mismatch(RECORD | {"client_seed": "", "moves": [], "payouts": []}).startswith("card 1 ")


def test_a_seat_marked_short_of_money_cannot_have_doubled():
    record, index = next(
        (record, index)
        for record in RECORDS
        for index, made in enumerate(record["moves"])
        if made["move"] == "double"
    )
    assert "more money" in mismatch(edited(record, ("moves", index, "short_of_money"), True))


@pytest.mark.parametrize("reason", NOT_RECORDS)
def test_a_file_that_is_no_record_says_why(reason):
    with pytest.raises(NotARecord, match=reason):
        verify(read_record(NOT_RECORDS[reason]))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (["version"], 2, "only version 1"),
        (["version"], 0, "version must be 1 or more"),
        (["secret"], "abc", "secret must be 64 hexadecimal digits"),
        (["client_seed"], "\ud800", "not valid Unicode"),
        (["rules", "decks"], 10**9, "decks must be a whole number from 1 to 8"),
        (["rules", "jokers"], 2, "rules has the unknown key 'jokers'"),
        (["bets", 0, "seat"], 2, "a seat twice"),
        (["bets", 0, "seat"], True, r"bets\[0\].seat must be a whole number"),
        (["cards", 0], "K", "not a card"),
        (["cards"], ["K♠"] * 1001, "at most 1,000 items"),
        (["moves", 0, "move"], "fold", "must be one of hit, stand"),
    ],
)
def test_a_wrong_shape_is_named(path, value, reason):
    with pytest.raises(NotARecord, match=reason):
        verify(edited(RECORD, path, value))


@pytest.mark.parametrize("junk", [None, 1.5, float("nan"), [[]], {"a": {}}, 10**50])
def test_junk_anywhere_is_no_record(junk):
    for path in places(RECORD):
        with pytest.raises(NotARecord):
            verify(edited(RECORD, path, junk))
