"""A program that raises or catches version 1's refusals keeps working."""

import copy
import pickle

import pytest
from bot.sessions.refusals import Reason, Refusal

from bot.services.refusals import CAUSES, StakeHeld
from tests.released.test_version_1_names import LINES

BOTH_WAYS = pytest.mark.parametrize(
    "make",
    [lambda: Refusal(Reason.STAKE_HELD, held_cents=5), lambda: StakeHeld(held_cents=5)],
    ids=["by reason", "by class"],
)


def test_each_reason_has_the_value_that_it_was_released_with():
    names = [line.rpartition(".")[2] for line in LINES if "refusals:Reason." in line]
    assert [Reason[name].value for name in names] == list(range(1, 47))


@BOTH_WAYS
def test_its_one_argument_is_the_name_of_its_reason(make):
    assert make().args == (str(make()),) == ("STAKE_HELD",)


@BOTH_WAYS
def test_its_facts_are_what_it_was_given_and_can_be_added_to(make):
    refusal = make()
    refusal.add_note("While forgetting Ann")
    refusal.facts["name"] = "Ann"
    assert refusal.facts == {"held_cents": 5, "name": "Ann"}


@BOTH_WAYS
@pytest.mark.parametrize("duplicate", [copy.copy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_is_the_same_refusal(make, duplicate):
    other = duplicate(make())
    assert (type(other), other.held_cents, str(other)) == (StakeHeld, 5, "STAKE_HELD")
    assert (other.reason, other.facts) == (Reason.STAKE_HELD, {"held_cents": 5})


def test_one_made_without_its_facts_can_be_logged():
    assert "STAKE_HELD" in repr(Refusal(Reason.STAKE_HELD))


def test_a_programs_own_subclass_stays_its_own():
    class TableFull(Refusal): ...

    with pytest.raises(TableFull) as caught:
        raise TableFull(Reason.NO_TABLE, seats=3)
    assert (caught.value.reason, caught.value.facts) == (Reason.NO_TABLE, {"seats": 3})
    assert CAUSES["TABLE_FULL"] is not TableFull
