"""Two rules that keep a slip from costing a stake. Both read only the table and the request.

A double tap is one tap; and a move applies only to a hand that its player could see.
"""

from blackjack import Move
from bot.services import refusals
from bot.services.caller import Caller, is_double_tap, made_at_ms
from bot.services.sessions.state import Seat, Table


def check_tap(table: Table, caller: Caller, *, bets_or_leaves: bool = False) -> None:
    """Refuse a press that only landed where it did because the one before it had moved things."""
    if not caller.pressed:
        return
    moments_ms = []
    last = table.visits.get(caller.user_id)
    if last and (bets_or_leaves or last.pressed == caller.pressed):
        moments_ms.append(made_at_ms(last.press_id))
    phase_is_new = table.shown_revision <= max(table.deal_revision, table.showdown_revision)
    if bets_or_leaves and phase_is_new and caller.message_edited and caller.message_at_ms:
        moments_ms.append(caller.message_at_ms)
    if any(is_double_tap(caller.interaction_id, moment) for moment in moments_ms):
        raise refusals.DoubleClick


def note_tap(table: Table, caller: Caller, seat: Seat) -> None:
    if caller.pressed:
        visit = table.visit(seat)
        visit.press_id, visit.pressed = caller.interaction_id, caller.pressed


def check_hand_was_seen(table: Table, caller: Caller, seat: Seat, move: Move) -> None:
    """A press is judged by the cards on its own message, a typed move by what is known as shown."""
    game = table.game
    seen = table.shown_revision >= seat.hand_revision
    if game and caller.shown_hands is not None and not game.objection(seat.number, move):
        hands = list(map(str, game.players[seat.number].hands))
        stored_by_version_1 = not seat.hand_revision
        seen = stored_by_version_1 or hands == caller.shown_hands.get(seat.number)
    if not seen:
        raise refusals.NotShown(moved=seat.hand_revision != table.deal_revision)


def has_unseen_result(table: Table, *, names_a_bet: bool) -> bool:
    """Whether a request to deal may be a retry, or be meant for a hand that has since timed out."""
    timed_out = any(seat.away for seat in table.seats)
    return table.showdown_is_unshown and not (timed_out and names_a_bet)
