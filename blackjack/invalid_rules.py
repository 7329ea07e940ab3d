"""Why a rule set is refused: a code and its facts, for an interface to put in its own words."""

from collections.abc import Mapping
from enum import Enum
from types import MappingProxyType
from typing import Any, Self


class RuleFault(Enum):
    """Each value is the message in English. Its placeholders name the facts."""

    UNKNOWN_PRESET = "the rule sets are {presets}"
    UNKNOWN_KEY = "{key!r} is not a rule; the rules are {keys}"
    OUT_OF_RANGE = "{key} must be a whole number from {low} to {high:,}"
    NOT_YES_OR_NO = "{key} must be yes or no"
    NOT_A_CHOICE = "{key} must be {choices} or {last_choice}"
    MIN_ABOVE_MAX = "min_bet (${min_bet:,}) is above max_bet (${max_bet:,})"
    LIMITS_OFF_STEP = (
        "min_bet (${min_bet:,}) and max_bet (${max_bet:,}) "
        "must be multiples of bet_step (${bet_step:,})"
    )
    NOT_FOR_SIMPLE = "simple takes only decks and bet limits"
    NEEDS_NATURALS = (
        "{key} needs naturals, since it depends on the house's check for blackjack: "
        "set blackjack_pays, or turn {keys} off"
    )
    DOUBLE_AFTER_SPLIT_NEEDS_BOTH = "double_after_split needs double, and split_hands of 2 or more"
    DOUBLE_ON_NEEDS_DOUBLE = "double_on limits doubling, so it needs double"
    RESPLIT_ACES_NEEDS_HANDS = "resplit_aces needs split_hands of 3 or more"
    NO_PEEK_NEEDS_NATURALS = (
        "peek=no needs naturals, since without them the house has no blackjack to check for: "
        "set blackjack_pays, or leave peek out"
    )
    SURRENDER_NEEDS_PEEK = (
        "surrender comes after the house's check for blackjack, which peek=no leaves out: "
        "turn surrender off, or peek on"
    )


class InvalidRules(ValueError):
    """A rule's value, or a combination of rules, makes no sense. The message says why.

    One that `Rules` raises also has a `fault` and its `facts`.
    """

    fault: RuleFault | None = None
    facts: Mapping[str, Any] = MappingProxyType({})

    @classmethod
    def because(cls, fault: RuleFault, **facts: Any) -> Self:
        words = {
            name: ", ".join(fact) if isinstance(fact, tuple) else fact
            for name, fact in facts.items()
        }
        error = cls(fault.value.format(**words))
        error.fault, error.facts = fault, facts
        return error


class NeedsNaturals(InvalidRules):
    """The rules in `keys` are on, while a two-card 21 is an ordinary 21."""

    def __init__(self, keys: list[str]) -> None:
        super().__init__(keys)
        self.keys = keys
        self.fault, self.facts = RuleFault.NEEDS_NATURALS, {"key": keys[0], "keys": tuple(keys)}

    def __str__(self) -> str:
        return RuleFault.NEEDS_NATURALS.value.format(key=self.keys[0], keys=" and ".join(self.keys))
