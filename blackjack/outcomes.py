"""Who wins, and how much."""

from dataclasses import dataclass
from enum import StrEnum

from blackjack.hand import StakedHand
from blackjack.rules import Rules


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


@dataclass(frozen=True, slots=True)
class Result:
    """How a hand ended. `net_cents` is the win or loss, not counting the stake's return."""

    outcome: Outcome
    net_cents: int


def judge(hand: StakedHand, house_total: int, house_natural: bool, rules: Rules) -> Result:
    stake = hand.stake_cents
    if hand.surrendered:
        return Result(Outcome.SURRENDER, -(stake // 2))
    if hand.is_bust:
        return Result(Outcome.BUST, -stake)
    if house_natural:
        return Result(Outcome.PUSH, 0) if hand.natural else Result(Outcome.LOSE, -stake)
    if hand.natural:
        return Result(Outcome.BLACKJACK, int(stake * rules.natural_payout))
    if house_total > 21 or hand.total > house_total:
        return Result(Outcome.WIN, stake)
    return Result(Outcome.PUSH, 0) if hand.total == house_total else Result(Outcome.LOSE, -stake)


def judge_insurance(insurance_cents: int, house_natural: bool) -> int:
    """Insurance pays 2:1 if the house has a natural, and is otherwise lost."""
    return 2 * insurance_cents if house_natural else -insurance_cents
