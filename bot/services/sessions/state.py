"""A table's state, and the record of what one action did to it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from blackjack import MAX_SEATS, Deck, Game, RoundView, Rules
from blackjack.shuffle import earlier_secret, new_secret
from bot.services.caller import DIRECT_MESSAGES
from bot.services.servers.settings import Pace, ServerSettings, Terms
from bot.services.sessions.evening import Evening
from bot.services.sessions.kinds import PERSONAL, SHARED, TableKind
from bot.storage.accounts import Account
from bot.storage.ledger import Entry
from bot.storage.stacks import Ending, Position
from bot.storage.tables import is_personal

REMEMBERED_PLAYERS = 2 * MAX_SEATS
MISSED_ROUNDS_TO_GIVE_UP = 2
"""After so many in a row, a seat is freed, or in a series no longer waited for."""


@dataclass(frozen=True, slots=True)
class Shuffler:
    """Where secrets and cards come from. Tests stack the deck here."""

    new_secret: Callable[[], bytes] = new_secret
    new_deck: Callable[[int, bytes, str], Deck] = Deck


@dataclass(frozen=True, slots=True)
class Place:
    """Where a table is shown. A private one is seen only by its player."""

    channel_id: int
    parent_channel_id: int | None = None
    private: bool = False
    token_only: bool = False
    """The bot is not in that server or chat, so only an interaction's token can post there."""


@dataclass(slots=True)
class Series:
    """A set number of rounds under fixed rules, which somebody else has arranged."""

    tournament_id: int | None
    rules: Rules
    rounds: int
    forfeit_cents: int
    """For each round that a seat does not play."""
    begun: int = 0
    ending: Ending | None = None
    duel_id: int | None = None


@dataclass(frozen=True, slots=True)
class Deals:
    """Every shuffle of a series, fixed in advance so that two tables can share them."""

    last_secret: bytes
    client_seed: str


@dataclass(frozen=True, slots=True)
class Setup:
    """Where a table was asked for, which says what it is if nothing is stored under its id."""

    id: int
    guild_id: int
    channel_id: int

    @property
    def kind(self) -> TableKind:
        return PERSONAL if is_personal(self.id) else SHARED

    def new_table(self, settings: ServerSettings, shuffler: Shuffler) -> "Table":
        place, secret = Place(self.channel_id), shuffler.new_secret()
        return Table(self.id, self.kind, place, self.guild_id, settings, shuffler, secret)


@dataclass(slots=True, eq=False)
class Seat:
    number: int
    account: Account
    """As of the table's last read or write. Only the ledger's own check is final."""
    bet_cents: int = 0
    bet_interaction_id: int = 0
    hand_revision: int = 0
    """The revision that dealt their hand or made their last move."""
    missed_rounds: int = 0
    leaving: bool = False
    """Their hands stand when their turn comes, and the seat is freed at the showdown."""
    conceded: bool = False
    """A moderator freed the seat, so its hands stand even if they sit down again."""
    away: bool = False
    """They ran out of time, and have not acted since."""
    hinted: bool = False
    """They have had a hint for the decision that is now theirs."""
    nudged: bool = False
    """They need no further reminder of their turn in this round."""


@dataclass(slots=True)
class Visit:
    """What a table remembers of a recent player, seated or not."""

    account_id: int
    bet_cents: int = 0
    press_id: int = 0
    pressed: str = ""
    offered: Collection[str] | None = None


class Event(Enum):
    JOINED_NEXT_ROUND = auto()
    LEFT = auto()
    UNSEATED = auto()
    CHANGED_RULES = auto()
    TIMED_OUT = auto()
    PLAYED_OUT = auto()
    CLOSED = auto()
    IDLED = auto()
    CHANNEL_CLOSED = auto()
    FORFEITED = auto()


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
    commitment_unseen: bool = False


@dataclass(slots=True)
class Effects:
    """What an action has asked for, besides the new state."""

    entries: list[Entry] = field(default_factory=list)
    new_usual_bet: tuple[int, int] | None = None
    """An account, and the cents that its next bet should default to."""
    settlement: Settlement | None = None
    news: News | None = None
    freed: tuple[str, ...] = ()
    """Those who lost a seat by sitting out."""
    mentioned: tuple[int, ...] = ()
    visible: bool = True
    """It makes a new revision, which is shown."""
    redraws_showdown: bool = False
    """It makes none, but may have changed what the showdown on screen offers."""
    series_ended: bool = False


@dataclass(slots=True, eq=False)
class Table:
    """`seats` are in the order taken, so the first is the longest seated.

    `version` counts writes. `revision` counts those that change what players see, so any other
    `..._revision` names the update that shows something.
    """

    id: int
    kind: TableKind
    place: Place
    guild_id: int
    """Whose bankrolls and settings it uses. With `DIRECT_MESSAGES`, each player's own."""
    settings: ServerSettings
    shuffler: Shuffler
    secret: bytes
    version: int = 0
    revision: int = 0
    shown_revision: int = 0
    """The latest that is known to have reached Discord."""
    showdown_revision: int = 0
    deal_revision: int = 0
    clock_revision: int = 0
    secret_revision: int = 1
    round_id: int = 0
    """The round being bet on or played; 0 until the table is first stored."""
    last_round_id: int | None = None
    seats: list[Seat] = field(default_factory=list)
    visits: dict[int, Visit] = field(default_factory=dict)
    """By user, the most recent last."""
    picks: dict[str, tuple[str, int]] = field(default_factory=dict)
    """What players chose in place of a default, and how often that had been set by then."""
    frozen_terms: Terms | None = None
    gathering: bool = False
    """Opened with /join by someone still alone, so the first deal waits for friends."""
    warned: bool = False
    """It has said that time is nearly up."""
    commitment_unseen: bool = False
    """A bet was placed before the shuffle's fingerprint had been shown."""
    game: Game | None = None
    series: Series | None = None
    deals: Deals | None = None
    position: Position | None = None
    """Of a lone player in a series, against the other tables, as of the last read or write."""
    locale: str = ""
    """Of its player's Discord. Empty where the table is a server's to share."""
    evening: Evening = field(default_factory=Evening)
    """It outlasts the table's closing, until someone sits down again. A series has none."""
    past_players: Mapping[int, Account] = field(default_factory=dict)
    """The evening's, by account. They are read only for a closed table, which names them."""
    usernames: dict[int, str] = field(default_factory=dict)
    """By user. They are never stored."""
    effects: Effects = field(default_factory=Effects)

    @property
    def button_id(self) -> int | None:
        """What a button needs to find this table. One with no id finds its channel's."""
        return None if self.id == self.place.channel_id else self.id

    @property
    def in_server(self) -> bool:
        return self.guild_id != DIRECT_MESSAGES

    @property
    def is_open(self) -> bool:
        return bool(self.seats) and not (self.series and self.series.ending)

    @property
    def runs_on_timer(self) -> bool:
        return self.kind.has_timer and self.is_open

    @property
    def gives_hints(self) -> bool:
        return self.kind.hints and self.settings.hints

    @property
    def channel_is_allowed(self) -> bool:
        return self.settings.allows_table_in(self.place.channel_id, self.place.parent_channel_id)

    @property
    def next_revision(self) -> int:
        """The update that will show the action under way."""
        return self.revision + 1

    @property
    def terms(self) -> Terms:
        if self.frozen_terms:
            return self.frozen_terms
        preset = self._picked("default_rules") or self.kind.preset
        pace = self.kind.pace or self._picked("pace")
        terms = self.settings.terms(preset, Pace(pace) if pace else None)
        return replace(terms, rules=self.series.rules) if self.series else terms

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def bettors(self) -> list[Seat]:
        return sorted((seat for seat in self.seats if seat.bet_cents), key=lambda one: one.number)

    @property
    def client_seed(self) -> str:
        if self.deals and self.series:
            return f"{self.deals.client_seed}-{self.series.begun}"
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
        waits_for_friends = self.gathering and len(self.seats) < MAX_SEATS
        return not self.game and bool(self.bettors) and not self.awaited and not waits_for_friends

    @property
    def rests_on_showdown(self) -> bool:
        """Whether nothing has happened since the last showdown."""
        return self.revision == self.showdown_revision

    @property
    def showdown_is_unshown(self) -> bool:
        return self.rests_on_showdown and self.shown_revision < self.showdown_revision

    @property
    def timed_out(self) -> bool:
        """Whether its last round was played out for a player who has not been back since."""
        return self.rests_on_showdown and any(seat.away for seat in self.seats)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.account.user_id == user_id), None)

    def has_hand_of(self, user_id: int) -> bool:
        """Whether this player has a stake here, or may still seem to have one."""
        seat = self.seat_of(user_id)
        return seat is not None and bool(seat.bet_cents or self.shown_revision < seat.hand_revision)

    def name_of(self, seat: Seat) -> str:
        return self.told_apart(seat.account, seat.number, [one.account for one in self.seats])

    def told_apart(self, account: Account, number: int, among: Iterable[Account]) -> str:
        """A name that another player shares gets its username, or failing that its seat."""
        name = account.name.casefold()
        if any(one.id != account.id and one.name.casefold() == name for one in among):
            return f"{account.name} ({self.usernames.get(account.user_id) or number})"
        return account.name

    def is_broke(self, seat: Seat) -> bool:
        return not seat.bet_cents and seat.account.balance_cents < self.rules.min_bet_cents

    def sits_out(self, seat: Seat) -> bool:
        return not seat.bet_cents and (seat.away or self.is_broke(seat))

    def visit(self, seat: Seat) -> Visit:
        user_id = seat.account.user_id
        self.visits[user_id] = self.visits.pop(user_id, Visit(seat.account.id))
        if len(self.visits) > REMEMBERED_PLAYERS:
            del self.visits[next(iter(self.visits))]
        return self.visits[user_id]

    def pick(self, default: str, value: str) -> None:
        self.picks[default] = (value, self.settings.defaults_set.get(default, 0))

    def restart_clock(self) -> None:
        self.clock_revision, self.warned = self.next_revision, False

    def next_secret(self) -> bytes:
        """For the round that has yet to begin."""
        to_come = self.series.rounds - self.series.begun if self.series else 0
        if self.deals and to_come:
            return earlier_secret(self.deals.last_secret, to_come - 1)
        return self.shuffler.new_secret()

    def new_game(self) -> Game:
        deck = self.shuffler.new_deck(self.rules.decks, self.secret, self.client_seed)
        bets = {seat.number: seat.bet_cents for seat in self.bettors}
        return Game(self.rules, deck, bets, together=self.terms.together)

    def _picked(self, default: str) -> str | None:
        """A channel's pick lasts until an admin sets that default. A player's own stays."""
        value, times_set = self.picks.get(default, (None, 0))
        current = times_set == self.settings.defaults_set.get(default, 0)
        return value if current or self.kind.solo else None
