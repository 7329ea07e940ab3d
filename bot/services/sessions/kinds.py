"""The kinds of table. The same code runs them all, and asks the kind wherever they differ."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.services.servers.settings import Pace


class Seating(Enum):
    """Who may sit."""

    ANYONE = auto()
    OWNER = auto()
    """The player whose id it has. It opens whenever they ask."""
    INVITED = auto()
    """Those who were seated when it opened, for a set number of rounds: see `Series`."""


class Waits(Enum):
    """How long a decision is waited for."""

    ON_A_TIMER = auto()
    A_DAY = auto()
    UNTIL_STOPPED = auto()
    """By whoever arranged its series."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TableKind:
    name: str
    """As it is stored."""
    seating: Seating
    waits: Waits
    solo: bool = False
    """It has one player, and one message for all its rounds, which goes wherever they do."""
    always_private: bool = False
    chips: bool = False
    """Stacks of chips pay, not bankrolls. Such rounds are not graded, and count for no stats."""
    hides_bets: bool = False
    """Until the deal, so that betting last gives no edge."""
    hints: bool = True
    pace: Pace | None = None
    """None leaves it to the server and the players."""
    preset: str | None = None
    """The rules until a player picks others. None leaves it to the server."""

    @property
    def has_timer(self) -> bool:
        return self.waits is Waits.ON_A_TIMER

    @property
    def open_to_anyone(self) -> bool:
        return self.seating is Seating.ANYONE

    @property
    def by_invitation(self) -> bool:
        return self.seating is Seating.INVITED


SHARED = TableKind(name="shared", seating=Seating.ANYONE, waits=Waits.ON_A_TIMER)
PERSONAL = TableKind(
    name="personal",
    seating=Seating.OWNER,
    waits=Waits.A_DAY,
    solo=True,
    pace=Pace.TURNS,
    preset="casino",
)
HEAT = TableKind(
    name="heat",
    seating=Seating.INVITED,
    waits=Waits.UNTIL_STOPPED,
    solo=True,
    always_private=True,
    chips=True,
    hints=False,
    pace=Pace.TURNS,
)
DUEL = replace(HEAT, name="duel")
FINAL = TableKind(
    name="final",
    seating=Seating.INVITED,
    waits=Waits.ON_A_TIMER,
    chips=True,
    hides_bets=True,
    hints=False,
    pace=Pace.TOGETHER,
)

KINDS = {kind.name: kind for kind in (SHARED, PERSONAL, HEAT, DUEL, FINAL)}
