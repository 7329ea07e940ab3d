"""A table as its players may see it: a frozen copy of committed state, with no secret in it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from blackjack import RoundView, Rules
from blackjack.shuffle import commitment
from bot.services.servers.settings import Pace, ServerSettings, Terms
from bot.services.sessions.evening import ROUNDS_TO_SUM_UP, BestHand, Evening, Remark
from bot.services.sessions.kinds import SHARED, TableKind
from bot.services.sessions.state import Event, News, Place, Seat, Series, Settlement, Table
from bot.storage.accounts import Account
from bot.storage.stacks import Position

_ONE_MESSAGE = 1


class Stage(Enum):
    CLOSED = auto()
    BETTING = auto()
    DEALT = auto()
    SHOWDOWN = auto()


class Status(Enum):
    TO_BET = auto()
    """Expected to bet: now, or after the showdown if a round is under way."""
    STAKED = auto()
    SITTING_OUT = auto()
    BROKE = auto()
    LEAVING = auto()


@dataclass(frozen=True, slots=True)
class Sitter:
    """A seated player, as the others see them."""

    number: int
    name: str | None
    """None for a player who has asked to be forgotten."""
    balance_cents: int
    bet_cents: int
    """While bets are hidden this is nothing, and the balance still has the bet in it."""
    status: Status
    username: str = ""
    """Known only for those who have acted since the table came into memory."""
    total_cents: int | None = None
    """At a showdown after the evening's first, what this round's player is up or down in all."""


@dataclass(frozen=True, slots=True)
class Summary:
    """Of the evening at a table that has closed."""

    rounds: int
    totals: tuple[tuple[str, int], ...]
    """Each player's name and cents, the highest first."""
    best_hand: BestHand | None
    best_name: str


@dataclass(frozen=True, slots=True)
class Showdown:
    next_round_id: int
    next_rules: Rules
    closed: bool = False
    """Nobody is left at the table, and not merely because it has been quiet."""
    own_funds_cents: int | None = None
    """What a solo table's player can bet now, which a rebuy or /daily may have changed."""


@dataclass(frozen=True, slots=True)
class TableView:
    revision: int
    round_id: int
    stage: Stage
    terms: Terms
    settings: ServerSettings
    sitters: tuple[Sitter, ...]
    commitment: str
    """Of the round being bet on or played; at a showdown, of the next round."""
    in_server: bool
    deadline: float | None = None
    gathering: bool = False
    round: RoundView | None = None
    showdown: Showdown | None = None
    news: News | None = None
    freed: tuple[str, ...] = ()
    """Those who have just lost a seat by sitting out."""
    time_is_short: bool = False
    personal: bool = False
    """This and `chips` repeat what `kind` says, for programs written before it."""
    table_id: int | None = None
    """For its buttons. None at a channel's shared table, which needs none."""
    place: Place = Place(0)  # noqa: RUF009  # It is frozen.
    hints: bool = True
    chips: bool = False
    series: Series | None = None
    position: Position | None = None
    someone_is_away: bool = False
    kind: TableKind = SHARED
    not_waited_for: tuple[str, ...] = ()
    """Those who could bet, but whom the next deal does not wait for."""
    hand_revision: int = 0
    """The latest revision that dealt or changed a hand."""
    locale: str = ""
    rounds_played: int = 0
    """In the evening so far."""
    remark: Remark | None = None
    summary: Summary | None = None

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def message_key(self) -> int:
        """Views with one key share a message: a round's, or at a solo table all of them."""
        return _ONE_MESSAGE if self.kind.solo else self.round_id

    @property
    def may_open(self) -> bool:
        """Whether the server lets a table open in its channel."""
        return self.settings.allows_table_in(self.place.channel_id, self.place.parent_channel_id)

    @property
    def has_stakes(self) -> bool:
        return self.showdown is None and any(
            one.bet_cents or one.status is Status.STAKED for one in self.sitters
        )


def live_view(table: Table, deadline: float | None) -> TableView:
    seats = sorted(table.seats, key=lambda seat: seat.number)
    funds = {seat.number: seat.account.balance_cents for seat in seats}
    not_waited_for = tuple(
        table.name_of(one) for one in table.seats if one.away and not table.is_broke(one)
    )
    return TableView(
        table.revision,
        table.round_id,
        Stage.DEALT if table.game else Stage.BETTING if table.is_open else Stage.CLOSED,
        table.terms,
        table.settings,
        tuple(_sitter(table, seat) for seat in seats),
        commitment(table.secret),
        table.in_server,
        deadline=deadline,
        gathering=table.gathering,
        round=table.game.view(funds) if table.game else None,
        news=table.effects.news,
        freed=table.effects.freed,
        time_is_short=table.warned,
        personal=table.kind.solo,
        table_id=table.button_id,
        place=table.place,
        hints=table.gives_hints,
        chips=table.kind.chips,
        series=table.series and replace(table.series),
        position=table.position,
        someone_is_away=bool(not_waited_for),
        not_waited_for=not_waited_for,
        kind=table.kind,
        locale=table.locale,
        hand_revision=max((seat.hand_revision for seat in table.seats), default=0),
        rounds_played=table.evening.rounds,
        summary=_summary(table),
    )


def showdown_view(
    table: Table, round_id: int, settlement: Settlement, accounts: Mapping[int, Account]
) -> TableView:
    """The round just settled, from a table that has already moved on to the next.

    `accounts` are those of its players, as the settlement left them.
    """
    bystanders = table.seats if table.rests_on_showdown else []
    sitters = {seat.number: _sitter(table, seat) for seat in bystanders}
    evening = table.evening if round_id == table.last_round_id else Evening()
    for played in settlement.round.seats:
        account = accounts.get(settlement.accounts[played.number])
        name = table.told_apart(account, played.number, accounts.values()) if account else None
        balance_cents = account.balance_cents if account else 0
        username = table.usernames.get(account.user_id, "") if account else ""
        total = evening.tally_of(account.id).net_cents if account and evening.rounds > 1 else None
        sitters[played.number] = Sitter(
            played.number, name, balance_cents, played.bet_cents, Status.STAKED, username, total
        )
    terms = replace(table.terms, rules=settlement.round.rules, pace=Pace(settlement.record["pace"]))
    view = replace(
        live_view(table, deadline=None),
        revision=table.showdown_revision,
        round_id=round_id,
        stage=Stage.SHOWDOWN,
        terms=terms,
        sitters=tuple(sitters[number] for number in sorted(sitters)),
        round=settlement.round,
        remark=evening.remark,
    )
    return brought_up_to_date(view, table)


def brought_up_to_date(showdown: TableView, table: Table) -> TableView:
    """A showdown's result stays, but what it offers for the next round follows the table."""
    funds = {seat.number: _sitter(table, seat).balance_cents for seat in table.seats}
    rules, news = table.rules, table.effects.news or showdown.news
    ended = table.rests_on_showdown and table.series is not None and table.series.ending
    is_latest = table.rests_on_showdown and showdown.round_id == table.last_round_id
    idled = news is not None and news.event is Event.IDLED
    own_funds_cents = next(iter(funds.values()), None) if table.kind.solo else None

    def current(sitter: Sitter) -> Sitter:
        funds_cents, status = funds.get(sitter.number, sitter.balance_cents), sitter.status
        if funds_cents < rules.min_bet_cents:
            status = Status.BROKE
        elif status is Status.BROKE:
            status = Status.STAKED if sitter.bet_cents else Status.TO_BET
        # A series' last showdown stays as its result, so it must count the forfeits after it.
        balance_cents = funds_cents if ended else sitter.balance_cents
        if (status, balance_cents) == (sitter.status, sitter.balance_cents):
            return sitter
        return replace(sitter, status=status, balance_cents=balance_cents)

    return replace(
        showdown,
        settings=table.settings,
        # Once every seat is free, nobody is waiting for the next round.
        sitters=tuple(current(one) for one in showdown.sitters if table.seats or one.bet_cents),
        showdown=Showdown(table.round_id, rules, not (table.is_open or idled), own_funds_cents),
        news=news,
        locale=table.locale,
        place=table.place,
        series=table.series and replace(table.series),
        position=table.position,
        summary=_summary(table) if is_latest else None,
    )


def _summary(table: Table) -> Summary | None:
    if table.seats or table.evening.rounds < ROUNDS_TO_SUM_UP:
        return None
    players = table.past_players
    evening = table.evening.only(players)
    ranked = sorted(evening.tallies, key=lambda one: -one.net_cents)
    places = {one.account_id: place for place, one in enumerate(ranked, 1)}

    def name(account_id: int) -> str:
        return table.told_apart(players[account_id], places.get(account_id, 0), players.values())

    totals, best = tuple((name(one.account_id), one.net_cents) for one in ranked), evening.best_hand
    best_name = name(best.account_id) if best else ""
    return Summary(evening.rounds, totals, best, best_name) if totals else None


def _sitter(table: Table, seat: Seat) -> Sitter:
    if seat.bet_cents:
        status = Status.LEAVING if seat.leaving or seat.conceded else Status.STAKED
    elif table.is_broke(seat):
        status = Status.BROKE
    elif seat.away or (seat.missed_rounds and table.game):
        status = Status.SITTING_OUT
    else:
        status = Status.TO_BET
    account = seat.account
    username = table.usernames.get(account.user_id, "")
    hidden_cents = seat.bet_cents if table.kind.hides_bets and not table.game else 0
    balance_cents, bet_cents = account.balance_cents + hidden_cents, seat.bet_cents - hidden_cents
    return Sitter(seat.number, table.name_of(seat), balance_cents, bet_cents, status, username)
