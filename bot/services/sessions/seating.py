"""Sitting down, choosing the rules, betting and leaving."""

from blackjack import MAX_SEATS
from bot.services import refusals
from bot.services.amounts import parse_bet
from bot.services.bank.bankrolls import rebuy_refusal
from bot.services.caller import Caller
from bot.services.servers.settings import Pace
from bot.services.sessions.state import Event, News, Seat, Table
from bot.storage.accounts import Account
from bot.storage.ledger import Entry, Kind


def require_seat(table: Table, user_id: int) -> Seat:
    seat = table.seat_of(user_id)
    if seat is None:
        raise refusals.NotSeated if table.is_open else refusals.NoTable
    return seat


def check_channel(table: Table, caller: Caller) -> None:
    allowed = table.settings.allows_table_in(caller.channel_id, caller.parent_channel_id)
    if not table.is_open and not allowed:
        raise refusals.WrongChannel(channels=table.settings.channels)


def sit(table: Table, account: Account) -> Seat:
    """Take a seat, or come back to one's own."""
    seat = table.seat_of(account.user_id)
    if seat is None:
        seat = Seat(_free_number(table), account)
        table.gathering = False
        table.seats.append(seat)
    seat.account = account
    seat.missed_rounds = 0
    seat.leaving = False
    if table.game and not seat.bet_cents:
        table.effects.news = News(Event.JOINED_NEXT_ROUND, (account.name,))
    return seat


def _free_number(table: Table) -> int:
    if len(table.seats) == MAX_SEATS:
        absent = [seat for seat in table.seats if table.sits_out(seat)]
        if not absent:
            raise refusals.TableFull
        table.seats.remove(max(absent, key=lambda seat: seat.missed_rounds))
    return min(set(range(1, MAX_SEATS + 1)) - {seat.number for seat in table.seats})


def choose(table: Table, user_id: int, preset: str | None, pace: Pace | None) -> None:
    """Set the channel's rules and pace. Asking for what it already plays is never refused."""
    terms = table.terms
    new_rules = preset not in (None, terms.rules.preset)
    if not new_rules and pace in (None, terms.pace):
        return
    seat = require_seat(table, user_id)
    if new_rules and not table.settings.players_pick_rules:
        raise refusals.RulesFixedByServer(terms=terms)
    if seat is not table.seats[0]:
        raise refusals.NotLongestSeated(terms=terms, name=table.seats[0].account.name)
    if table.bettors:
        raise refusals.RulesFrozen(terms=terms)
    table.preset = preset or table.preset
    table.pace = pace or table.pace
    if len(table.seats) > 1:
        table.effects.news = News(Event.CHANGED_RULES, (seat.account.name,))


def bet(table: Table, seat: Seat, amount: str | None, interaction_id: int, now: float) -> None:
    """Stake an amount as typed, in place of any earlier bet."""
    cents = _legal_bet(table, seat, amount, now)
    if not table.bettors:
        table.frozen_terms = table.terms
        table.clock_started_at = now
    hold(table, seat, cents - seat.bet_cents)
    seat.bet_cents = cents
    seat.bet_interaction_id = interaction_id
    if cents != seat.account.last_bet_cents:
        table.effects.new_usual_bet = (seat.account.id, cents)


def _legal_bet(table: Table, seat: Seat, amount: str | None, now: float) -> int:
    rules, account = table.rules, seat.account
    funds_cents = account.balance_cents + seat.bet_cents
    usual = account.last_bet_cents
    if amount is None:
        cents: int | None = usual if rules.allows_bet(usual) else rules.min_bet_cents
    else:
        cents = parse_bet(amount, rules, funds_cents)
    if cents is None or not rules.allows_bet(cents):
        raise refusals.BadBet(rules=rules)
    if cents <= funds_cents:
        return cents
    if most_cents := rules.largest_bet(funds_cents):
        raise refusals.BetTooDear(
            rules=rules,
            cents=cents,
            funds_cents=funds_cents,
            offer=(table.round_id, most_cents),
        )
    no_rebuy = rebuy_refusal(account, table.settings, rules.min_bet_cents, now)
    raise refusals.Broke(
        rules=rules,
        funds_cents=funds_cents,
        starting_cents=table.settings.starting_cents,
        no_rebuy=no_rebuy,
    )


def hold(table: Table, seat: Seat, cents: int) -> None:
    """Move money from the bankroll to the table, or back if `cents` is negative."""
    if cents:
        table.effects.entries.append(Entry(seat.account.id, Kind.STAKE, -cents, cents))


def vacate(table: Table, seat: Seat) -> None:
    """Return an undealt bet and free the seat. A dealt hand keeps its seat until it is settled."""
    if table.game and seat.bet_cents:
        seat.leaving = seat.conceded = True
        return
    hold(table, seat, -seat.bet_cents)
    table.seats.remove(seat)
    if not table.bettors:
        table.frozen_terms = None
