"""What a table's picture is drawn from. It holds views, so it cannot hold the hole card."""

from dataclasses import dataclass

from blackjack import RoundView, Rules, SeatView
from bot.language import ENGLISH, Language, Phrase


@dataclass(frozen=True, slots=True)
class SceneSeat:
    """Someone seated. While bets are taken, `note` is shown where they have no chips."""

    number: int
    name: str
    bet_cents: int = 0
    note: Phrase | None = None
    username: str = ""
    """Drawn if the font lacks the letters of `name`."""


@dataclass(frozen=True, slots=True)
class Scene:
    """A table. With no round, it is taking bets."""

    rules: Rules
    seats: tuple[SceneSeat, ...]
    round: RoundView | None = None
    language: Language = ENGLISH

    def seat(self, number: int) -> SceneSeat:
        """Who is in that seat. A hand can outlast its player, and then has no name."""
        return next((seat for seat in self.seats if seat.number == number), SceneSeat(number, ""))


def cents_at_risk(seat: SeatView) -> int:
    """The seat's stake, less any insurance that it has already lost."""
    return seat.staked_cents + min(seat.insurance_net_cents, 0)
