"""Sitting down, choosing the rules, betting and leaving."""

from blackjack import MAX_SEATS
from bot.services import refusals
from bot.services.amounts import legal_bet
from bot.services.bank.bankrolls import rebuy_refusal
from bot.services.caller import Caller
from bot.services.refusals import Refusal
from bot.services.servers.settings import Pace
from bot.services.sessions.evening import Evening
from bot.services.sessions.state import REMEMBERED_PLAYERS, Event, News, Place, Seat, Table
from bot.storage.accounts import Account
from bot.storage.ledger import Entry, Kind


def admit(table: Table, caller: Caller) -> None:
    """Refuse the banned, and those whose table it is not. A solo table follows its player."""
    has_owners = table.kind.by_invitation or (table.is_open and not table.kind.open_to_anyone)
    only_looks = not (caller.message_id or table.kind.solo)  # A typed /table, open to all.
    seat = table.seat_of(caller.user_id)
    if has_owners and not (only_looks or seat):
        raise refusals.NotYourTable
    if seat and seat.account.banned:
        raise refusals.Banned
    before = table.place
    table.place = Place(
        caller.channel_id, caller.parent_channel_id, before.private, caller.token_only
    )
    if before.channel_id != caller.channel_id and not table.channel_is_allowed:
        raise refusals.WrongChannel(table.settings.channels)
    if caller.locale and (table.kind.solo or not table.in_server):
        table.locale = caller.locale
    table.usernames[caller.user_id] = caller.person.username
    if len(table.usernames) > REMEMBERED_PLAYERS:
        del table.usernames[next(one for one in table.usernames if not table.seat_of(one))]


def require_seat(table: Table, user_id: int) -> Seat:
    seat = table.seat_of(user_id)
    if seat is None:
        raise refusals.NotSeated if table.is_open else refusals.NoTable
    return seat


def sit(table: Table, account: Account) -> Seat:
    """Take a seat, or come back to one's own, and to its hand if that has not been stood."""
    seat = table.seat_of(account.user_id)
    if not table.seats:
        table.evening = Evening()
    if seat is None:
        seat = Seat(_free_number(table), account)
        table.gathering &= bool(table.bettors)
        table.seats.append(seat)
    seat.account = account
    seat.missed_rounds = 0
    seat.leaving = seat.away = False
    if table.game and not seat.bet_cents:
        table.effects.news = News(Event.JOINED_NEXT_ROUND, (table.name_of(seat),))
    return seat


def _free_number(table: Table) -> int:
    if len(table.seats) == MAX_SEATS:
        absent = [
            seat
            for seat in table.seats
            if table.sits_out(seat) or (seat.missed_rounds and not seat.bet_cents)
        ]
        if not absent:
            raise refusals.TableFull
        free(table, max(absent, key=lambda seat: seat.missed_rounds))
    return min(set(range(1, MAX_SEATS + 1)) - {seat.number for seat in table.seats})


def free(table: Table, seat: Seat) -> None:
    """Take the seat of someone who is sitting out, and say so."""
    table.seats.remove(seat)
    table.effects.freed += (table.name_of(seat),)


def choose(table: Table, seat: Seat, preset: str | None, pace: Pace | None) -> Refusal | None:
    """Set the table's rules and pace, or say why not. What it already plays is never refused."""
    terms = table.terms
    seat.away = False
    new_rules = preset not in (None, terms.rules.preset)
    if not new_rules and pace in (None, terms.pace):
        return None
    if new_rules and not table.settings.players_pick_rules:
        return refusals.RulesFixedByServer(terms)
    longest_seated = next(one for one in table.seats if not one.away)
    if seat is not longest_seated:
        return refusals.NotLongestSeated(terms, table.name_of(longest_seated))
    if table.bettors:
        return refusals.RulesFrozen(terms)
    for default, value in (("default_rules", preset), ("pace", pace)):
        if value:
            table.pick(default, value)
    if len(table.seats) > 1:
        table.effects.news = News(Event.CHANGED_RULES, (table.name_of(seat),))
    return None


def bet(table: Table, seat: Seat, amount: str | None, interaction_id: int, now: float) -> None:
    """Stake an amount as typed, in place of any earlier bet."""
    cents = _legal_bet(table, seat, amount, now)
    if not table.bettors:
        table.frozen_terms = table.terms
        table.commitment_unseen |= table.shown_revision < table.secret_revision
        if not table.series:  # A series' clock has run since the last showdown.
            table.restart_clock()
    hold(table, seat, cents - seat.bet_cents)
    seat.bet_cents = table.visit(seat).bet_cents = cents
    seat.bet_interaction_id = interaction_id
    if cents != seat.account.last_bet_cents:
        table.effects.new_usual_bet = (seat.account.id, cents)


def _legal_bet(table: Table, seat: Seat, amount: str | None, now: float) -> int:
    rules, account = table.rules, seat.account
    funds_cents = account.balance_cents + seat.bet_cents
    usual = account.last_bet_cents
    if amount is None:
        cents = usual if rules.allows_bet(usual) else rules.min_bet_cents
    else:
        cents = legal_bet(amount, rules, funds_cents)
    if cents <= funds_cents:
        return cents
    if most_cents := rules.largest_bet(funds_cents):
        offer = (table.round_id, most_cents)
        raise refusals.BetTooDear(rules, cents, funds_cents, offer, table.button_id)
    if table.kind.chips:
        raise refusals.OutOfChips
    no_rebuy = rebuy_refusal(account, table.settings, rules.min_bet_cents, now)
    raise refusals.Broke(
        rules, funds_cents, table.settings.starting_cents, no_rebuy, table.button_id
    )


def hold(table: Table, seat: Seat, cents: int) -> None:
    """Move money from the bankroll to the table, or back if `cents` is negative."""
    if cents:
        table.effects.entries.append(Entry(seat.account.id, Kind.STAKE, -cents, cents))


def return_bet(table: Table, seat: Seat) -> None:
    hold(table, seat, -seat.bet_cents)
    seat.bet_cents = seat.bet_interaction_id = 0
    if not table.bettors:
        table.frozen_terms = None


def vacate(table: Table, seat: Seat, *, forced: bool = False) -> None:
    """Return an undealt bet and free the seat. A dealt hand keeps its seat until it is settled."""
    if table.game and seat.bet_cents:
        seat.leaving = True
        seat.conceded |= forced
        return
    return_bet(table, seat)
    table.seats.remove(seat)
    table.gathering &= bool(table.bettors)


def close(table: Table, news: News) -> None:
    for seat in list(table.seats):
        vacate(table, seat, forced=True)
    table.effects.news = news
