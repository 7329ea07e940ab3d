"""Amounts of money as people type them."""

import re
from dataclasses import dataclass
from decimal import Decimal

from blackjack import Rules
from blackjack.money import CENTS_PER_DOLLAR
from bot.services import refusals

_AMOUNT = re.compile(
    r"\$? ?(?P<whole>[0-9]{1,13}|[1-9][0-9]{0,2}(,[0-9]{3}){1,4})?(?P<fraction>\.[0-9]{1,8})?"
    r" ?(?P<scale>[km]?) ?\$?"
)
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_EVERYTHING = ("all", "all in", "all-in", "allin")


@dataclass(frozen=True, slots=True)
class Purse:
    """What one player could bet at one table."""

    rules: Rules
    funds_cents: int
    last_bet_cents: int


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())


def means_everything(text: str) -> bool:
    return _tidy(text) in _EVERYTHING


def parse_cents(text: str) -> int | None:
    """Read `100`, `$7.50`, `1,000` or `2.01k`. None if it is no amount, or could be two."""
    match = _AMOUNT.fullmatch(_tidy(text))
    if match is None or not (match["whole"] or match["fraction"]):
        return None
    fraction = match["fraction"] or ""
    if not match["scale"] and len(fraction) > len(".00"):
        return None  # 1.000 is a thousand in much of the world.
    number = Decimal((match["whole"] or "0").replace(",", "") + fraction)
    cents = number * _SCALES[match["scale"]] * CENTS_PER_DOLLAR
    return int(cents) if cents == int(cents) else None


def positive_cents(text: str) -> int:
    cents = parse_cents(text)
    if not cents:
        raise refusals.BadAmount
    return cents


def parse_bet(text: str, rules: Rules, funds_cents: int) -> int | None:
    """Like `parse_cents`, with `min`, `max` and `all`. The result may still be illegal."""
    if means_everything(text):
        return rules.largest_bet(funds_cents) or rules.min_bet_cents
    named = {"min": rules.min_bet_cents, "max": rules.max_bet_cents}
    return named.get(_tidy(text)) or parse_cents(text)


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
