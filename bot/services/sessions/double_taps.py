"""A double tap is one tap. A table stores each player's last press, so every process agrees."""

from bot.services import refusals
from bot.services.caller import Caller, Press, is_double_tap
from bot.services.sessions.state import Seat, Table


def check(table: Table, caller: Caller, *, bets_or_leaves: bool = False) -> None:
    """A bet or Leave must also wait after any other press, and after the buttons have changed."""
    last = table.visits.get(caller.user_id)
    if last and Press(last.press_id, last.pressed).is_doubled_by(caller, any_button=bets_or_leaves):
        raise refusals.DoubleClick
    if bets_or_leaves and caller.pressed and caller.message_edited and caller.message_at_ms:
        phase_is_new = table.shown_revision <= max(table.deal_revision, table.showdown_revision)
        if phase_is_new and is_double_tap(caller.interaction_id, caller.message_at_ms):
            raise refusals.DoubleClick


def remember(table: Table, caller: Caller, seat: Seat) -> None:
    if caller.pressed:
        visit = table.visit(seat)
        visit.press_id, visit.pressed = caller.interaction_id, caller.pressed
