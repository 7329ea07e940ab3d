"""A table's state, and the record of what one action did to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from blackjack import Deck, Game, RoundView, Rules
from blackjack.shuffle import new_secret
from bot.services.servers.settings import Pace, ServerSettings, Terms
from bot.storage.accounts import Account
from bot.storage.ledger import Entry


@dataclass(frozen=True, slots=True)
class Shuffler:
    """Where secrets and cards come from. Tests stack the deck here."""

    new_secret: Callable[[], bytes] = new_secret
    new_deck: Callable[[int, bytes, str], Deck] = Deck


@dataclass(slots=True)
class Seat:
    number: int
    account: Account
    """As of the table's last read or write. Only the ledger's own check is final."""
    bet_cents: int = 0
    bet_interaction_id: int = 0
    move_interaction_id: int = 0
    missed_rounds: int = 0
    leaving: bool = False
    conceded: bool = False
    """Their hands stand for the rest of the round, even if they sit down again."""
    hinted: bool = False
    nudged: bool = False


class Event(Enum):
    JOINED_NEXT_ROUND = auto()
    LEFT = auto()
    UNSEATED = auto()
    CHANGED_RULES = auto()
    TIMED_OUT = auto()
    CLOSED = auto()
    IDLED = auto()


@dataclass(frozen=True, slots=True)
class News:
    """Something that just happened and that the cards alone would not show."""

    event: Event
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Settlement:
    round: RoundView
    record: dict[str, Any]
    accounts: dict[int, int]
    """The account that played each seat."""


@dataclass(slots=True)
class Effects:
    """What an action has asked for, besides the new state."""

    entries: list[Entry] = field(default_factory=list)
    new_usual_bet: tuple[int, int] | None = None
    """An account, and the cents that its next bet should default to."""
    settlement: Settlement | None = None
    news: News | None = None
    moved: list[Seat] = field(default_factory=list)
    """Seats that moved, or had a move made for them by the clock."""
    mentioned: list[Seat] = field(default_factory=list)
    visible: bool = True


@dataclass(slots=True)
class Table:
    """`seats` are in the order taken, so the first is the longest seated."""

    channel_id: int
    guild_id: int
    settings: ServerSettings
    shuffler: Shuffler
    secret: bytes
    version: int = 0
    revision: int = 0
    round_id: int = 0
    """The round being bet on or played; 0 until the table is first stored."""
    last_round_id: int | None = None
    showdown_revision: int = 0
    seats: list[Seat] = field(default_factory=list)
    preset: str | None = None
    pace: Pace | None = None
    frozen_terms: Terms | None = None
    gathering: bool = False
    """Just opened with /join, so a lone first bet waits for friends."""
    clock_started_at: float = 0
    game: Game | None = None
    effects: Effects = field(default_factory=Effects)

    @property
    def is_open(self) -> bool:
        return bool(self.seats)

    @property
    def terms(self) -> Terms:
        return self.frozen_terms or self.settings.terms(self.preset, self.pace)

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def bettors(self) -> list[Seat]:
        return sorted((seat for seat in self.seats if seat.bet_cents), key=lambda one: one.number)

    @property
    def client_seed(self) -> str:
        return "-".join(str(seat.bet_interaction_id) for seat in self.bettors)

    @property
    def acting(self) -> list[Seat]:
        numbers = self.game.acting_seats if self.game else ()
        return [seat for seat in self.bettors if seat.number in numbers]

    @property
    def awaited(self) -> list[Seat]:
        """The seats whose bets the deal waits for."""
        return [seat for seat in self.seats if not seat.bet_cents and not self.sits_out(seat)]

    @property
    def ready_to_deal(self) -> bool:
        return not self.game and bool(self.bettors) and not self.awaited and not self.gathering

    @property
    def rests_on_showdown(self) -> bool:
        """Whether nothing has happened since the last showdown."""
        return self.revision == self.showdown_revision

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.account.user_id == user_id), None)

    def is_broke(self, seat: Seat) -> bool:
        return not seat.bet_cents and seat.account.balance_cents < self.rules.min_bet_cents

    def sits_out(self, seat: Seat) -> bool:
        return not seat.bet_cents and (seat.missed_rounds > 0 or self.is_broke(seat))

    def new_game(self) -> Game:
        deck = self.shuffler.new_deck(self.rules.decks, self.secret, self.client_seed)
        bets = {seat.number: seat.bet_cents for seat in self.bettors}
        return Game(self.rules, deck, bets, together=self.terms.together)
