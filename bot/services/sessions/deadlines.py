"""What a table does when nobody acts.

A timer only wakes the table; what is due is read from its state. So a timer that outlives its
round or turn finds nothing to do. `since` is when players were last able to reach the table:
no clock runs from before that.
"""

from blackjack import Phase
from bot.services.clock import TIMER_SLACK_SECONDS
from bot.services.sessions import play
from bot.services.sessions.state import Event, News, Seat, Table

NUDGE_SECONDS = 15
IDLE_SECONDS = 5 * 60


def deadline(table: Table, since: float) -> float:
    """When the hand stands, the cards are dealt, or the idle table closes."""
    if table.game:
        seconds = table.terms.turn_seconds
    elif table.ready_to_deal:  # The last write found that whoever was awaited has gone broke.
        seconds = 0
    else:
        seconds = table.terms.bet_seconds if table.bettors else IDLE_SECONDS
    return max(table.clock_started_at, since) + seconds


def next_alarm(table: Table, since: float) -> float:
    nudge_at = max(table.clock_started_at, since) + NUDGE_SECONDS
    return min(nudge_at, deadline(table, since)) if _to_nudge(table) else deadline(table, since)


def ring(table: Table, since: float, now: float) -> bool:
    """Do what is due, and say whether anything was."""
    if now + TIMER_SLACK_SECONDS < next_alarm(table, since):
        return False
    if now + TIMER_SLACK_SECONDS < deadline(table, since):
        table.effects.mentioned = _to_nudge(table)
        for seat in table.effects.mentioned:
            seat.nudged = True
    elif table.game:
        _time_out(table, now)
    elif table.bettors:
        play.deal(table, now)
    else:
        table.seats = []
        table.effects.news = News(Event.IDLED)
        table.effects.visible = not table.rests_on_showdown
    return True


def _to_nudge(table: Table) -> list[Seat]:
    acting = table.acting
    others_wait = any(
        not (seat in acting or seat.leaving or table.sits_out(seat)) for seat in table.seats
    )
    return [seat for seat in acting if not seat.nudged] if others_wait else []


def _time_out(table: Table, now: float) -> None:
    late = table.effects.moved = table.acting
    table.effects.news = News(Event.TIMED_OUT, tuple(seat.account.name for seat in late))
    game = table.game
    one_clock_for_all = game is not None and game.together and game.phase is Phase.PLAYING
    for seat in late:
        play.stand_for(table, seat, now)
        while one_clock_for_all and seat in table.acting:
            play.stand_for(table, seat, now)
