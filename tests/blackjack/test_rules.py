import pytest
from hypothesis import given

from blackjack import CASINO, CLASSIC, SIMPLE, Game, InvalidRules, RuleFault, Rules, StackedDeck
from tests.support.game import BET, SEEDED, rule_sets


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("decks", " 8 ", 8),
        ("max_bet", "$1,000", 1000),
        ("hits_soft_17", "YES", True),
        ("surrender", "off", False),
        ("blackjack_pays", "6:5", "6:5"),
        ("double_on", "9–11", "9-11"),
        ("resplit_aces", "Yes", True),
    ],
)
def test_a_rule_is_read_as_people_type_it(key, text, value):
    assert CASINO.changed({key: text}).to_dict() == CASINO.to_dict() | {key: value}


@pytest.mark.parametrize(
    ("rules", "changes", "reason"),
    [
        (CASINO, {"decks": 0}, "from 1 to 8"),
        (CASINO, {"decks": 9}, "from 1 to 8"),
        (CASINO, {"decks": True}, "whole number"),
        (CASINO, {"decks": "9" * 5000}, "whole number"),
        (CASINO, {"split_hands": 5}, "from 1 to 4"),
        (CASINO, {"max_bet": 1_000_010}, "to 1,000,000"),
        (CASINO, {"min_bet": "10.5"}, "whole number"),
        (CASINO, {"min_bet": 510}, "above max_bet"),
        (CASINO, {"min_bet": 15}, "multiples of bet_step"),
        (CASINO, {"max_bet": 505}, "multiples of bet_step"),
        (CASINO, {"double": "maybe"}, "yes or no"),
        (CASINO, {"blackjack_pays": "2:1"}, "3:2, 6:5, 1:1 or none"),
        (CASINO, {"preset": "simple"}, "is not a rule"),
        (CLASSIC, {"insurance": True}, "insurance needs naturals"),
        (CLASSIC, {"surrender": True}, "surrender needs naturals"),
        (CLASSIC, {"double_after_split": True, "double": True}, "split_hands of 2"),
        (CLASSIC, {"double_after_split": True, "split_hands": 2}, "needs double"),
        (CASINO, {"double_on": "8-11"}, "any, 9-11 or 10-11"),
        (CASINO, {"peek": "maybe"}, "yes or no"),
        (SIMPLE, {"peek": False}, "only decks and bet limits"),
        (SIMPLE, {"double_on": "9-11"}, "only decks and bet limits"),
        (SIMPLE, {"double": True}, "only decks and bet limits"),
        (SIMPLE, {"split_hands": 2}, "only decks and bet limits"),
        (SIMPLE, {"blackjack_pays": "3:2"}, "only decks and bet limits"),
    ],
)
def test_rules_that_make_no_sense_are_refused_with_the_reason(rules, changes, reason):
    with pytest.raises(InvalidRules, match=reason):
        rules.changed(changes)


@pytest.mark.parametrize("changes", [{"double": "no"}, {"split_hands": "1"}])
def test_doubling_after_a_split_goes_when_either_move_goes(changes):
    assert not CASINO.changed(changes).double_after_split


@pytest.mark.parametrize(
    ("rules", "changes", "fault", "facts"),
    [
        (CASINO, {"peek": "no", "surrender": "yes"}, RuleFault.SURRENDER_NEEDS_PEEK, {}),
        (CASINO.changed({"peek": "no"}), {"surrender": "yes"}, RuleFault.SURRENDER_NEEDS_PEEK, {}),
        (CLASSIC, {"peek": "no"}, RuleFault.NO_PEEK_NEEDS_NATURALS, {}),
        (CLASSIC, {"double_on": "9-11"}, RuleFault.DOUBLE_ON_NEEDS_DOUBLE, {}),
        (CASINO, {"resplit_aces": "yes", "split_hands": 2}, RuleFault.RESPLIT_ACES_NEEDS_HANDS, {}),
        (CASINO, {"decks": 9}, RuleFault.OUT_OF_RANGE, {"key": "decks", "low": 1, "high": 8}),
        (
            CLASSIC,
            {"insurance": True},
            RuleFault.NEEDS_NATURALS,
            {"key": "insurance", "keys": ("insurance",)},
        ),
    ],
)
def test_a_refusal_has_a_code_and_facts_for_other_words(rules, changes, fault, facts):
    with pytest.raises(InvalidRules) as caught:
        rules.changed(changes)
    assert (caught.value.fault, caught.value.facts) == (fault, facts)


@pytest.mark.parametrize(
    ("first", "then", "left"),
    [
        ({}, {"peek": "no"}, {"surrender": False}),
        ({"double_on": "9-11"}, {"double": "no"}, {"double_on": "any"}),
        ({"resplit_aces": "yes"}, {"split_hands": 2}, {"resplit_aces": False}),
        ({"resplit_aces": "yes"}, {"split_hands": 3}, {"resplit_aces": True}),
        ({"peek": "no", "insurance": "no"}, {"blackjack_pays": "none"}, {"peek": True}),
    ],
)
def test_a_change_turns_off_only_what_it_leaves_without_sense(first, then, left):
    rules = CASINO.changed(first).changed(then)
    assert {key: getattr(rules, key) for key in left} == left


@SEEDED
@given(rule_sets())
def test_rules_survive_being_stored(rules):
    assert Rules(**rules.to_dict()) == rules


@pytest.mark.parametrize(
    ("funds", "bet"), [(999, None), (1000, 1000), (4550, 4000), (10**9, 50_000)]
)
def test_the_largest_bet_is_legal_and_affordable(funds, bet):
    assert CASINO.largest_bet(funds) == bet


@pytest.mark.parametrize("cents", [0, -100, 5550, 51_000, 10**30])
def test_a_bad_amount_is_refused_before_any_card_is_dealt(cents):
    with pytest.raises(ValueError, match="do not allow a bet"):
        Game(CASINO, StackedDeck(""), {1: cents})


@pytest.mark.parametrize("bets", [{}, {0: BET}, {1: BET, 8: BET}])
def test_bets_belong_on_seats_one_to_seven(bets):
    with pytest.raises(ValueError, match="seats 1 to 7"):
        Game(CASINO, StackedDeck(""), bets)
