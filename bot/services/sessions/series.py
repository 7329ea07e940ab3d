"""What is different at a table that plays a set number of rounds: forfeits, and an end."""

from bot.services.sessions import seating
from bot.services.sessions.state import MISSED_ROUNDS_TO_GIVE_UP, Event, News, Seat, Series, Table
from bot.storage.ledger import Entry, Kind
from bot.storage.stacks import Ending


def count_round(table: Table, series: Series) -> None:
    """A round begins. Whoever has no bet in it forfeits, but keeps their seat."""
    series.begun += 1
    absent = [seat for seat in table.seats if not seat.bet_cents]
    if names := tuple(table.name_of(seat) for seat in absent if not table.is_broke(seat)):
        table.effects.news = News(Event.FORFEITED, names)
    for seat in absent:
        seat.away |= seat.missed_rounds >= MISSED_ROUNDS_TO_GIVE_UP
        _forfeit(table, seat, series.forfeit_cents)


def stop(table: Table, series: Series, ending: Ending) -> None:
    """End early. A dealt hand is played out as timed out, and an undealt bet goes back."""
    for seat in table.bettors:
        if table.game:
            seat.away = True
        else:
            seating.return_bet(table, seat)
    _end(table, series, ending)


def carry_on(table: Table, series: Series) -> None:
    """Between rounds, end the series if it has run its course, and charge for unplayed rounds."""
    if table.effects.settlement:  # Bets on the next round are open from the showdown.
        table.restart_clock()
    all_out = all(_funds_cents(table, seat) < series.rules.min_bet_cents for seat in table.seats)
    if not series.ending and (all_out or series.begun == series.rounds):
        _end(table, series, Ending.FINISHED)
    if table.effects.series_ended and series.ending is not Ending.ABANDONED:
        for seat in table.seats:
            _forfeit(table, seat, series.forfeit_cents * (series.rounds - series.begun))


def _end(table: Table, series: Series, ending: Ending) -> None:
    series.ending, table.effects.series_ended = ending, True
    # Where each round has its own message, the last showdown stays, without its buttons.
    stays = table.rests_on_showdown and not table.kind.solo
    table.effects.visible, table.effects.redraws_showdown = not stays, stays


def _forfeit(table: Table, seat: Seat, cents: int) -> None:
    if cents := min(cents, _funds_cents(table, seat)):
        table.effects.entries.append(Entry(seat.account.id, Kind.FORFEIT, -cents))


def _funds_cents(table: Table, seat: Seat) -> int:
    """What the seat will have once this action is stored."""
    pending = (one for one in table.effects.entries if one.account_id == seat.account.id)
    return seat.account.balance_cents + sum(one.balance_cents for one in pending)
