"""Nobody plays on from a hand or a result that they have not been shown."""

from blackjack import Move
from bot.services import refusals
from bot.services.caller import Caller
from bot.services.sessions.state import Seat, Table


def check_hand(table: Table, caller: Caller, seat: Seat, move: Move) -> None:
    """A legal press is judged by its own button, and any other move by what was last shown."""
    game = table.game
    seen = table.shown_revision >= seat.hand_revision
    if game and not game.objection(seat.number, move):
        if caller.shown_revision is not None:
            seen = caller.shown_revision >= seat.hand_revision
        elif caller.shown_hands is not None and seat.hand_revision:  # Version 1 stored none.
            hands = list(map(str, game.players[seat.number].hands))
            seen = hands == caller.shown_hands.get(seat.number)
    if not seen:
        raise refusals.NotShown(moved=seat.hand_revision != table.deal_revision)


def has_unseen_result(table: Table, *, names_a_bet: bool) -> bool:
    """Whether a request to deal may be a retry, or be meant for a hand that has since timed out."""
    return not names_a_bet if table.timed_out else table.showdown_is_unshown
