"""Whatever is given as a record is read as the round that was played, or refused."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import CASINO, CLASSIC, Rules
from blackjack.record import REQUIRED_RULES, NewerRecord, Replay
from blackjack.rules import RULE_KEYS
from blackjack.verify import Mismatch, NotARecord, read_record, verify
from tests.blackjack.test_verify import RECORDS, edited, places
from tests.support.game import SEEDED, random_record

WITHOUT_THE_RULE = {
    "blackjack_pays": "none",
    "split_hands": 1,
    "hits_soft_17": False,
    "double": False,
    "double_after_split": False,
    "surrender": False,
    "insurance": False,
    "double_on": "any",
    "resplit_aces": False,
    "peek": True,
}
records = st.sampled_from(RECORDS)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


def outcome(showdown):
    hands = [[hand.cards for hand in seat.hands] for seat in showdown.seats]
    return showdown.house.cards, hands, [seat.net_cents for seat in showdown.seats]


def assert_same_round_or_refused(data, record):
    try:
        showdown = verify(read_record(data))
    except (NotARecord, Mismatch) as refusal:
        message = str(refusal)
    else:
        assert outcome(showdown) == outcome(verify(record))
        return
    assert 0 < len(message.encode()) < 400


@SEEDED
@given(records, st.data(), json_values)
def test_any_value_anywhere(record, data, value):
    path = data.draw(st.sampled_from(list(places(record))))
    assert_same_round_or_refused(json.dumps(edited(record, path, value)).encode(), record)


@SEEDED
@given(records, st.data(), st.binary(max_size=3), st.integers(0, 3))
def test_any_bytes_anywhere(record, data, put_in, taken_out):
    text = json.dumps(record, ensure_ascii=False).encode()
    at = data.draw(st.integers(0, len(text)))
    assert_same_round_or_refused(text[:at] + put_in + text[at + taken_out :], record)


@SEEDED
@given(records, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]), st.booleans())
def test_a_record_is_read_back_as_it_was_written(record, encoding, escaped):
    assert read_record(json.dumps(record, ensure_ascii=escaped).encode(encoding)) == record


def without_rules(record, keys):
    return record | {"rules": {key: v for key, v in record["rules"].items() if key not in keys}}


def test_a_rule_key_that_is_lacking_means_the_game_without_that_rule():
    """Records that players have downloaded rely on these values. A new key adds a line above."""
    assert {*WITHOUT_THE_RULE, *REQUIRED_RULES} == {"preset", *RULE_KEYS}
    required = {key: getattr(CASINO, key) for key in REQUIRED_RULES}
    record = random_record(random.Random(1), Rules(**required, **WITHOUT_THE_RULE))
    older = without_rules(record, WITHOUT_THE_RULE)
    assert verify(older) == Replay.of(older).showdown() == verify(record)


@pytest.mark.parametrize(
    "change", [{}, {"double_on": "9-11"}, {"resplit_aces": True}, {"peek": False}]
)
def test_a_record_has_a_key_that_earlier_checkers_refuse_only_if_it_is_set(change):
    record = random_record(random.Random(1), CASINO.changed(change))
    later = record["rules"].keys() & {"double_on", "resplit_aces", "peek"}
    assert {key: record["rules"][key] for key in later} == change
    assert verify(record).rules == CASINO.changed(change)


@pytest.mark.parametrize("key", REQUIRED_RULES)
def test_a_rule_that_every_game_has_must_be_there(key):
    with pytest.raises(NotARecord, match=f"rules.{key} is missing"):
        verify(without_rules(random_record(random.Random(1), CLASSIC), [key]))


def test_a_newer_version_is_refused_whatever_its_shape():
    with pytest.raises(NotARecord, match="newer Holecard"):
        verify({"version": 2})
    with pytest.raises(NewerRecord):
        Replay.of(RECORDS[0] | {"version": 2})
