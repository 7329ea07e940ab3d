"""What an admin may choose for a tournament, and what follows from their choices."""

from dataclasses import dataclass, replace

from blackjack.money import CENTS_PER_DOLLAR
from bot.services import refusals
from bot.services.servers.settings import MAX_GRANT_DOLLARS, ServerSettings
from bot.storage.tournaments import Plan

MIN_ENTRANTS = 2
MAX_ENTRANTS = 500
MAX_NAME_LENGTH = 40
# So that the least bet, a hundredth of the chips, can be halved for insurance or a surrender.
CHIPS_STEP = 200

ROUNDS_RANGE = (1, 50)
CHIPS_RANGE = (CHIPS_STEP, 1_000_000)
MINUTES_RANGE = (1, 180)
STARTS_IN_RANGE = (1, 7 * 24 * 60)
PRIZE_RANGE = (0, MAX_GRANT_DOLLARS)


@dataclass(frozen=True, slots=True)
class Options:
    """As typed: whole chips and dollars, and times in minutes."""

    name: str = ""
    rounds: int = 10
    chips: int = 1_000
    rules: str = "casino"
    minutes: int = 15
    starts_in: int | None = None
    final: bool = True
    prize: int = 0


def plan_of(options: Options, settings: ServerSettings) -> Plan:
    """The server's own version of the rules is played, but with the tournament's bet limits."""
    name = " ".join(options.name.split())
    if len(name) > MAX_NAME_LENGTH:
        raise refusals.NameTooLong(MAX_NAME_LENGTH)
    for option, value, (least, most), step in (
        ("rounds", options.rounds, ROUNDS_RANGE, 1),
        ("chips", options.chips, CHIPS_RANGE, CHIPS_STEP),
        ("minutes", options.minutes, MINUTES_RANGE, 1),
        ("starts_in", options.starts_in, STARTS_IN_RANGE, 1),
        ("prize", options.prize, PRIZE_RANGE, 1),
    ):
        if value is not None and (value % step or not least <= value <= most):
            raise refusals.OptionOutOfRange(option, least, most, step)
    least_bet = options.chips // 100
    rules = settings.rules[options.rules]
    return Plan(
        name,
        options.rounds,
        options.chips * CENTS_PER_DOLLAR,
        replace(rules, min_bet=least_bet, bet_step=least_bet, max_bet=options.chips // 2),
        options.minutes,
        options.final,
        options.prize * CENTS_PER_DOLLAR,
    )


def forfeit_cents(plan: Plan) -> int:
    """What each round that is not played costs."""
    return plan.chips_cents // 10
