"""Rule sets: the three presets and the keys that vary them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, get_args

from blackjack.invalid_rules import InvalidRules as InvalidRules
from blackjack.invalid_rules import NeedsNaturals as NeedsNaturals
from blackjack.invalid_rules import RuleFault
from blackjack.money import CENTS_PER_DOLLAR
from blackjack.moves import Move

MAX_SEATS = 7
MAX_BET_DOLLARS = 1_000_000
NATURAL_PAYOUTS = {"3:2": Fraction(3, 2), "6:5": Fraction(6, 5), "1:1": Fraction(1)}

LIMIT_KEYS = ("min_bet", "max_bet", "bet_step")
LIMIT_RANGE = (1, MAX_BET_DOLLARS)
DECKS_RANGE = (1, 8)
SPLIT_HANDS_RANGE = (1, 4)
_RANGES = {"decks": DECKS_RANGE, "split_hands": SPLIT_HANDS_RANGE} | dict.fromkeys(
    LIMIT_KEYS, LIMIT_RANGE
)
_FIRST_SWITCHES = ("hits_soft_17", "double", "double_after_split", "surrender", "insurance")
_SWITCHES = (*_FIRST_SWITCHES, "resplit_aces", "peek")
# Earlier releases refuse keys that they do not know, so these are stored only where they are set.
_LATER_KEYS = ("double_on", "resplit_aces", "peek")
RULE_KEYS = ("decks", *LIMIT_KEYS, "blackjack_pays", "split_hands", *_FIRST_SWITCHES, *_LATER_KEYS)
_SIMPLE_KEYS = ("decks", *LIMIT_KEYS)

PresetName = Literal["classic", "casino", "simple"]
_PRESET_NAMES = get_args(PresetName)
PAYOUT_NAMES = (*NATURAL_PAYOUTS, "none")
_DOUBLING_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}
DOUBLE_ON_NAMES = ("any", *_DOUBLING_TOTALS)
_CHOICES = {"blackjack_pays": PAYOUT_NAMES, "double_on": DOUBLE_ON_NAMES}
_ANSWERS = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "off", "0"), False
)
_WHOLE_NUMBER = re.compile(r"\$?([0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2})")

RuleValue = bool | int | str


@dataclass(frozen=True)
class Rules:
    """A valid rule set. Bet limits are whole dollars; `preset` fixes what no key can change."""

    preset: str = "classic"
    decks: int = 1
    min_bet: int = 100
    max_bet: int = 100
    bet_step: int = 100
    blackjack_pays: str = "none"
    hits_soft_17: bool = False
    double: bool = False
    double_after_split: bool = False
    split_hands: int = 1
    surrender: bool = False
    insurance: bool = False
    double_on: str = "any"
    resplit_aces: bool = False
    peek: bool = True

    def __post_init__(self) -> None:
        self._check_values()
        self._check_limits()
        self._check_combination()

    @property
    def soft_aces(self) -> bool:
        """Whether an ace may count as 1."""
        return self.preset != "simple"

    @property
    def has_hole_card(self) -> bool:
        """Two cards each and two for the house; otherwise one each and none for the house."""
        return self.preset != "simple"

    @property
    def house_draws_against_busts(self) -> bool:
        return self.preset == "classic"

    @property
    def naturals(self) -> bool:
        """Whether a two-card 21 is special."""
        return self.blackjack_pays != "none"

    @property
    def house_peeks(self) -> bool:
        """Whether a natural of the house's ends the round before anyone plays a hand."""
        return self.naturals and self.peek

    @property
    def natural_payout(self) -> Fraction:
        return NATURAL_PAYOUTS.get(self.blackjack_pays, Fraction(1))

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The moves that exist under these rules."""
        optional = {
            Move.DOUBLE: self.double,
            Move.SPLIT: self.split_hands > 1,
            Move.SURRENDER: self.surrender,
            Move.INSURE: self.insurance,
            Move.DECLINE: self.insurance,
        }
        return tuple(move for move in Move if optional.get(move, True))

    @property
    def min_bet_cents(self) -> int:
        return self.min_bet * CENTS_PER_DOLLAR

    @property
    def max_bet_cents(self) -> int:
        return self.max_bet * CENTS_PER_DOLLAR

    @property
    def bet_step_cents(self) -> int:
        return self.bet_step * CENTS_PER_DOLLAR

    @property
    def double_totals(self) -> tuple[int, ...]:
        """The hard totals that `double_on` limits doubling to; empty if it sets no limit."""
        return _DOUBLING_TOTALS.get(self.double_on, ())

    def allows_double_on(self, total: int) -> bool:
        """Whether `double_on` takes in this best total of two cards. No soft one is under 12."""
        return not self.double_totals or total in self.double_totals

    def allows_bet(self, cents: int) -> bool:
        in_range = self.min_bet_cents <= cents <= self.max_bet_cents
        return in_range and cents % self.bet_step_cents == 0

    def largest_bet(self, funds_cents: int) -> int | None:
        """The largest legal bet within these funds, if there is one."""
        cents = min(funds_cents - funds_cents % self.bet_step_cents, self.max_bet_cents)
        return cents if cents >= self.min_bet_cents else None

    def changed(self, changes: Mapping[str, RuleValue]) -> "Rules":
        """These rules with some keys changed. Values may be text, as a person would type them.

        A rule that a change leaves without sense is turned off, unless it is asked for too.
        """
        values: dict[str, Any] = {key: _parse(key, value) for key, value in changes.items()}
        values = ruled_out_by(values) | values
        return replace(self, **values)

    def departures(self) -> dict[str, RuleValue]:
        """The keys, other than bet limits, in which these rules differ from their preset."""
        original = PRESETS[self.preset]
        return {
            key: getattr(self, key)
            for key in RULE_KEYS
            if key not in LIMIT_KEYS and getattr(self, key) != getattr(original, key)
        }

    def to_dict(self) -> dict[str, Any]:
        """Plain values, such that `Rules(**rules.to_dict()) == rules`."""
        keys = (key for key in RULE_KEYS if key not in _LATER_KEYS or self._is_set(key))
        return {key: getattr(self, key) for key in ("preset", *keys)}

    def _is_set(self, key: str) -> bool:
        return bool(getattr(self, key) != getattr(Rules, key))

    def _check_values(self) -> None:
        if self.preset not in _PRESET_NAMES:
            raise InvalidRules.because(RuleFault.UNKNOWN_PRESET, presets=_PRESET_NAMES)
        for key, (low, high) in _RANGES.items():
            value = getattr(self, key)
            if type(value) is not int or not low <= value <= high:
                raise InvalidRules.because(RuleFault.OUT_OF_RANGE, key=key, low=low, high=high)
        for key in _SWITCHES:
            if type(getattr(self, key)) is not bool:
                raise InvalidRules.because(RuleFault.NOT_YES_OR_NO, key=key)
        for key, choices in _CHOICES.items():
            if getattr(self, key) not in choices:
                raise InvalidRules.because(
                    RuleFault.NOT_A_CHOICE, key=key, choices=choices[:-1], last_choice=choices[-1]
                )

    def _check_limits(self) -> None:
        limits = {"min_bet": self.min_bet, "max_bet": self.max_bet}
        if self.min_bet > self.max_bet:
            raise InvalidRules.because(RuleFault.MIN_ABOVE_MAX, **limits)
        if self.min_bet % self.bet_step or self.max_bet % self.bet_step:
            raise InvalidRules.because(RuleFault.LIMITS_OFF_STEP, **limits, bet_step=self.bet_step)

    def _check_combination(self) -> None:
        extras = (self._is_set(key) for key in RULE_KEYS if key not in _SIMPLE_KEYS)
        if self.preset == "simple" and any(extras):
            raise InvalidRules.because(RuleFault.NOT_FOR_SIMPLE)
        after_the_peek = [key for key in ("insurance", "surrender") if getattr(self, key)]
        if after_the_peek and not self.naturals:
            raise NeedsNaturals(after_the_peek)
        if self.double_after_split and not (self.double and self.split_hands > 1):
            raise InvalidRules.because(RuleFault.DOUBLE_AFTER_SPLIT_NEEDS_BOTH)
        if self.double_on != "any" and not self.double:
            raise InvalidRules.because(RuleFault.DOUBLE_ON_NEEDS_DOUBLE)
        if self.resplit_aces and self.split_hands < 3:
            raise InvalidRules.because(RuleFault.RESPLIT_ACES_NEEDS_HANDS)
        if not self.peek and not self.naturals:
            raise InvalidRules.because(RuleFault.NO_PEEK_NEEDS_NATURALS)
        if not self.peek and self.surrender:
            raise InvalidRules.because(RuleFault.SURRENDER_NEEDS_PEEK)


def ruled_out_by(values: Mapping[str, RuleValue]) -> dict[str, RuleValue]:
    """The keys that make no sense beside these values, each with the value that turns it off."""
    off: dict[str, RuleValue] = {}
    if values.get("double") is False:
        off |= {"double_after_split": False, "double_on": "any"}
    if values.get("split_hands") == 1:
        off["double_after_split"] = False
    if values.get("split_hands") in (1, 2):
        off["resplit_aces"] = False
    if values.get("blackjack_pays") == "none":
        off["peek"] = True
    if values.get("peek") is False:
        off["surrender"] = False
    return off


def _parse(key: str, value: RuleValue) -> RuleValue:
    """Convert text to the key's type. What does not convert is left for `Rules` to refuse."""
    if key not in RULE_KEYS:
        raise InvalidRules.because(RuleFault.UNKNOWN_KEY, key=key, keys=RULE_KEYS)
    if not isinstance(value, str):
        return value
    text = value.strip().lower()
    if key in _SWITCHES:
        return _ANSWERS.get(text, text)
    if key == "double_on":
        return text.replace("–", "-")  # Charts print a range with a dash, and phones type one.
    if key in _RANGES and _WHOLE_NUMBER.fullmatch(text):
        return int(text.lstrip("$").replace(",", ""))
    return text


CLASSIC = Rules()
CASINO = Rules(
    preset="casino",
    decks=6,
    min_bet=10,
    max_bet=500,
    bet_step=10,
    blackjack_pays="3:2",
    double=True,
    double_after_split=True,
    split_hands=4,
    surrender=True,
    insurance=True,
)
SIMPLE = Rules(preset="simple")
PRESETS = {rules.preset: rules for rules in (CLASSIC, CASINO, SIMPLE)}
