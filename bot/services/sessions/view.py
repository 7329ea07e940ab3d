"""A table as its channel may see it: a frozen copy of committed state, with no secret in it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from blackjack import RoundView, Rules
from blackjack.shuffle import commitment
from bot.services.caller import DIRECT_MESSAGES
from bot.services.servers.settings import ServerSettings, Terms
from bot.services.sessions.state import News, Seat, Settlement, Table
from bot.storage.accounts import Account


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
    number: int
    name: str | None
    """None for a player who has asked to be forgotten."""
    balance_cents: int
    bet_cents: int
    status: Status


@dataclass(frozen=True, slots=True)
class Showdown:
    next_round_id: int
    next_rules: Rules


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

    @property
    def rules(self) -> Rules:
        return self.terms.rules


def live_view(table: Table, deadline: float) -> TableView:
    seats = sorted(table.seats, key=lambda seat: seat.number)
    funds = {seat.number: seat.account.balance_cents for seat in seats}
    stage = Stage.DEALT if table.game else Stage.BETTING if table.is_open else Stage.CLOSED
    return TableView(
        table.revision,
        table.round_id,
        stage,
        table.terms,
        table.settings,
        tuple(_sitter(table, seat) for seat in seats),
        commitment(table.secret),
        in_server=table.guild_id != DIRECT_MESSAGES,
        deadline=deadline if table.bettors else None,
        gathering=table.gathering,
        round=table.game.view(funds) if table.game else None,
        news=table.effects.news,
    )


def showdown_view(
    table: Table, round_id: int, settlement: Settlement, accounts: Mapping[int, Account]
) -> TableView:
    """The round just settled, from a table that has already moved on to the next."""
    sitters = {seat.number: _sitter(table, seat) for seat in table.seats}
    for played in settlement.round.seats:
        account = accounts.get(settlement.accounts[played.number])
        name, balance_cents = (account.name, account.balance_cents) if account else (None, 0)
        status = Status.BROKE if balance_cents < table.rules.min_bet_cents else Status.STAKED
        sitters[played.number] = Sitter(
            played.number, name, balance_cents, played.bet_cents, status
        )
    return TableView(
        table.showdown_revision,
        round_id,
        Stage.SHOWDOWN,
        replace(table.terms, rules=settlement.round.rules, pace=settlement.record["pace"]),
        table.settings,
        tuple(sitters[number] for number in sorted(sitters)),
        commitment(table.secret),
        in_server=table.guild_id != DIRECT_MESSAGES,
        round=settlement.round,
        showdown=Showdown(table.round_id, table.rules),
        news=table.effects.news,
    )


def _sitter(table: Table, seat: Seat) -> Sitter:
    if seat.bet_cents:
        status = Status.LEAVING if seat.conceded else Status.STAKED
    elif table.is_broke(seat):
        status = Status.BROKE
    else:
        status = Status.SITTING_OUT if seat.missed_rounds else Status.TO_BET
    account = seat.account
    return Sitter(seat.number, account.name, account.balance_cents, seat.bet_cents, status)
