"""A double tap is one tap. A table stores each player's last press, so every process agrees."""

from bot.services import refusals
from bot.services.caller import Caller, Press, is_double_tap
from bot.services.sessions.state import Seat, Table


def check(table: Table, caller: Caller, *, bets_or_leaves: bool = False) -> None:
    """A bet or Leave must also wait after any other press, and after the buttons have changed."""
    visit = table.visits.get(caller.user_id)
    last = Press(visit.press_id, visit.pressed, visit.offered) if visit else Press(0)
    if last.is_doubled_by(caller, any_button=bets_or_leaves):
        raise refusals.DoubleClick
    if caller.message_edited:
        phase_is_new = table.shown_revision <= max(table.deal_revision, table.showdown_revision)
        must_wait = bets_or_leaves and phase_is_new
    else:  # The press that opened a reply, such as a list of bets, may have stored nothing.
        must_wait = bool(caller.offered) and not caller.on_table
    shown_at_ms = caller.message_at_ms
    if must_wait and caller.pressed and is_double_tap(caller.interaction_id, shown_at_ms or 0):
        raise refusals.DoubleClick


def remember(table: Table, caller: Caller, seat: Seat) -> None:
    if caller.pressed:
        visit = table.visit(seat)
        visit.press_id, visit.pressed = caller.interaction_id, caller.pressed
        visit.offered = caller.offered
