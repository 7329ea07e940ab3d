"""What a server's admins can choose."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal

from blackjack import PRESETS, InvalidRules, Rules
from blackjack.money import CENTS_PER_DOLLAR
from blackjack.rules import RuleValue
from bot.services.servers.rule_choices import in_force

MAX_CLOCK_SECONDS = 300
MAX_GRANT_DOLLARS = 1_000_000_000
MAX_REBUY_MINUTES = 24 * 60
MAX_CHANNELS = 25
AUTO = "auto"
PICKABLE = ("default_rules", "pace")

# For /settings and the host's environment alike. Rule keys have theirs in blackjack/rules.py.
CLOCK_RANGE = (1, MAX_CLOCK_SECONDS)
STARTING_BANKROLL_RANGE = (1, MAX_GRANT_DOLLARS)
DAILY_RANGE = (0, MAX_GRANT_DOLLARS)
REBUY_MINUTES_RANGE = (1, MAX_REBUY_MINUTES)
NEWCOMER_DAYS_RANGE = (0, 365)
Pictures = Literal["always", "showdown", "off"]


class Pace(StrEnum):
    TURNS = "turns"
    TOGETHER = "together"


@dataclass(frozen=True, slots=True)
class Terms:
    """What a round is played under. They freeze at its first bet."""

    rules: Rules
    pace: Pace
    turn_seconds: int
    bet_seconds: int

    @property
    def together(self) -> bool:
        return self.pace == Pace.TOGETHER


@dataclass(frozen=True)
class ServerSettings:
    """Amounts are whole dollars, as admins type them."""

    default_rules: str = "classic"
    players_pick_rules: bool = True
    pace: Pace = Pace.TURNS
    turn_seconds: int = 45
    bet_seconds: int = 20
    pictures: str = "always"
    hints: bool = True
    starting_bankroll: int = 500
    daily: int = 500
    gifts: bool = True
    rebuys: bool = True
    rebuy_minutes: int = 15
    channels: Sequence[int] = ()
    """Where tables may open, and the bot may post. Empty means anywhere."""
    limits: Mapping[str, int] = field(default_factory=dict)
    """Bet limits, which hold for every preset."""
    rule_changes: Mapping[str, Mapping[str, RuleValue]] = field(default_factory=dict)
    """Other rule keys, by the preset that they were set on."""
    defaults_set: Mapping[str, int] = field(default_factory=dict)
    """How often each of `PICKABLE` has been set. A channel's own pick lasts until the next time."""
    language: str = AUTO
    """One of Discord's locales, for what a channel shares. `AUTO` follows `discord_locale`."""
    language_for_everyone: bool = False
    discord_locale: str = "en-US"
    """The server's language in Discord, as an interaction last gave it. A timer has none to ask."""
    offered_languages: tuple[str, ...] | None = None
    """The host's choice of catalogues, which is never stored. None means all."""
    currency: str = "$"
    """Users' text."""
    newcomer_days: int = 0

    @property
    def starting_cents(self) -> int:
        return self.starting_bankroll * CENTS_PER_DOLLAR

    @property
    def daily_cents(self) -> int:
        return self.daily * CENTS_PER_DOLLAR

    @cached_property
    def rules(self) -> dict[str, Rules]:
        """Each preset as this server plays it. Raises `InvalidRules` if one makes no sense."""
        return {
            name: preset.changed(
                in_force(preset, self.rule_changes.get(name, {})) | _limits_for(preset, self.limits)
            )
            for name, preset in PRESETS.items()
        }

    def terms(self, preset: str | None = None, pace: Pace | None = None) -> Terms:
        """The terms for a channel that has made these choices."""
        chosen = preset if preset and self.players_pick_rules else self.default_rules
        return Terms(self.rules[chosen], pace or self.pace, self.turn_seconds, self.bet_seconds)

    def allows_table_in(self, channel_id: int, parent_channel_id: int | None) -> bool:
        return not self.channels or bool({channel_id, parent_channel_id} & set(self.channels))

    def next_rebuy_at(self, last_rebuy_at: int) -> int:
        return last_rebuy_at + self.rebuy_minutes * 60


def _limits_for(preset: Rules, chosen: Mapping[str, int]) -> dict[str, int]:
    """The chosen limits, with the preset's own giving way wherever they would clash."""
    if min(chosen.values(), default=1) < 1:
        raise InvalidRules("bet limits start at $1")
    step = chosen.get("bet_step") or math.gcd(preset.bet_step, *chosen.values())
    low = chosen.get("min_bet") or math.ceil(preset.min_bet / step) * step
    high = chosen.get("max_bet") or max(preset.max_bet // step * step, low)
    return {"min_bet": chosen.get("min_bet") or min(low, high), "max_bet": high, "bet_step": step}
