"""Amounts of money as people type them."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from blackjack import Rules
from blackjack.money import CENTS_PER_DOLLAR
from bot.services import refusals


class BetNote(StrEnum):
    """What a suggested bet's label may add. Phones can send the label in place of the value."""

    LARGEST = "all you can"
    MINIMUM = "minimum"
    LAST = "last bet"


_AMOUNT = re.compile(
    r"((?P<minus>-)|\+)?\$? ?"
    r"(?P<whole>[0-9]{1,13}|[1-9][0-9]{0,2}(?P<gap>[, '])[0-9]{3}((?P=gap)[0-9]{3}){0,3})?"
    r"(?P<fraction>\.[0-9]{1,8})?((?P<exponent>e\+?[0-9]{1,2})| ?(?P<scale>[kmbt]))?"
    r"( ?\$| ?dollars?)?"
)
_UNCLEAR_MARKS = re.compile(r"\$? ?[0-9]{1,13}([.,][0-9]{1,3})+ ?[km]? ?\$?")
_PERCENTAGE = re.compile(r"([0-9]{1,3}(\.[0-9]{1,2})?) ?%")
_SCALES = {None: 1, "k": 1_000, "m": 10**6, "b": 10**9, "t": 10**12}
_SHARES = dict.fromkeys(("all", "all in", "all-in", "allin"), Fraction(1)) | {
    **dict.fromkeys(("half", "1/2", "½"), Fraction(1, 2)),
    **dict.fromkeys(("quarter", "1/4", "¼"), Fraction(1, 4)),
}
# Not all of NFKC, which would read 10² as 102.
_OTHER_KEYBOARDS = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}  # Full width.
    | {"−": "-", "’": "'", "\u066a": "%", "\u066b": ".", "\u066c": ","}
    | dict.fromkeys("\u200b\u200e\u200f\u061c\u2066\u2067\u2068\u2069\ufeff")  # Invisible.
)


@dataclass(frozen=True, slots=True)
class Purse:
    """What one player could bet at one table."""

    rules: Rules
    funds_cents: int
    last_bet_cents: int
    chips: bool = False


def tidy(text: str) -> str:
    """In lower case, with single spaces, and with every script's digits as 0 to 9."""
    plain = text.translate(_OTHER_KEYBOARDS).lower()
    return " ".join(re.sub(r"\d", lambda one: str(unicodedata.decimal(one[0])), plain).split())


def without_note(text: str) -> str:
    """A suggested bet's label without its `BetNote`, whatever language that is in."""
    return re.sub(r" \([^()0-9]{2,}\)$", "", text)


def parse_share(text: str) -> Fraction | None:
    """Read `all`, `half` or `25%`, whose worth depends on how much there is."""
    text = tidy(text)
    if match := _PERCENTAGE.fullmatch(text):
        share = Fraction(match[1]) / 100
        return share if share <= 1 else None
    return _SHARES.get(text)


def means_everything(text: str) -> bool:
    return parse_share(text) == 1


@lru_cache(maxsize=256)  # The same few amounts come back on every button.
def _signed_cents(text: str) -> int | None:
    match = _AMOUNT.fullmatch(without_note(tidy(text)))
    if match is None or not (match["whole"] or match["fraction"]):
        return None
    fraction, exponent = match["fraction"] or "", match["exponent"] or ""
    if not (match["scale"] or exponent) and len(fraction) > len(".00"):
        return None  # 1.000 is a thousand in much of the world.
    number = Fraction(re.sub("[^0-9]", "", match["whole"] or "0") + fraction + exponent)
    cents = number * _SCALES[match["scale"]] * CENTS_PER_DOLLAR
    if cents.denominator != 1:
        return None
    return int(-cents if match["minus"] else cents)


def parse_cents(text: str) -> int | None:
    """Read `100`, `$7.50`, `1,000` or `2.01k`. None if it is no amount, or could be two."""
    cents = _signed_cents(text)
    return None if cents is None or cents < 0 else cents


def parse_bet(text: str, rules: Rules, funds_cents: int) -> int | None:
    """Like `parse_cents`, with `min`, `max` and shares. The result may still be illegal."""
    if (share := parse_share(text)) is not None:
        if funds_cents < rules.min_bet_cents:
            return rules.min_bet_cents  # So that they hear that they are broke.
        cents = int(funds_cents * share)
        return rules.largest_bet(cents) or cents
    named = {"min": rules.min_bet_cents, "max": rules.max_bet_cents}
    return named.get(tidy(text).removesuffix("imum")) or parse_cents(text)


def legal_bet(text: str, rules: Rules, funds_cents: int) -> int:
    """A bet within the table's limits, which the player may still be unable to afford."""
    cents = parse_bet(text, rules, funds_cents)
    if cents is None:
        cents = _readable_cents(text, "min", "max", "half", "all")
    if not rules.allows_bet(cents):
        raise refusals.BadBet(rules=rules)
    return cents


def positive_cents(text: str, out_of_cents: int | None = None) -> int:
    """An amount to move. `all`, `half` and `25%` are read where there is a sum to share."""
    if out_of_cents is None:
        cents = _readable_cents(text)
    elif share := parse_share(text):
        # Never nothing: the caller's check of the funds then says why.
        cents = max(int(out_of_cents * share), 1)
    else:
        cents = _readable_cents(text, "half", "all")
    if cents < 1:
        raise refusals.AmountTooSmall(least_cents=1)
    return cents


def cents_or_zero(text: str) -> int:
    cents = _readable_cents(text)
    if cents < 0:
        raise refusals.AmountTooSmall(least_cents=0)
    return cents


def _readable_cents(text: str, *other_words: str) -> int:
    cents = _signed_cents(text)
    if cents is not None:
        return cents
    if _UNCLEAR_MARKS.fullmatch(tidy(text)):
        raise refusals.AmbiguousAmount
    raise refusals.BadAmount(words=other_words)


def quick_bets(rules: Rules) -> list[int]:
    """Up to four round amounts from the table's minimum to its maximum, in cents."""
    low, high = rules.min_bet_cents, rules.max_bet_cents
    round_amounts = [
        cents
        for power in range(1, 8)
        for cents in (10 * 10**power, 20 * 10**power, 25 * 10**power, 50 * 10**power)
        if cents % CENTS_PER_DOLLAR == 0 and low < cents < high and rules.allows_bet(cents)
    ]
    # Spread evenly by ratio, since nobody wants $10, $170, $330 and $500.
    targets = [low * (high / low) ** share for share in (1 / 3, 2 / 3)]
    between = {
        min(round_amounts, key=lambda cents: max(cents / target, target / cents), default=low)
        for target in targets
    }
    return sorted({low, *between, high})
