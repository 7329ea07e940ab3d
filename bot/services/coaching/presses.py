"""The second tap of a double tap would land on the next question, unread."""

from bot.services import refusals
from bot.services.caller import Caller, made_at_ms
from bot.storage.receipts import AlreadyApplied

DOUBLE_TAP_MS = 500


def note_press(caller: Caller, last_press_id: int) -> int:
    """The id to keep as the player's last press. One too soon after it is refused."""
    if caller.message_at_ms is None:
        return last_press_id
    if caller.interaction_id == last_press_id:
        raise AlreadyApplied
    if abs(made_at_ms(caller.interaction_id) - made_at_ms(last_press_id)) < DOUBLE_TAP_MS:
        raise refusals.DoubleClick
    return caller.interaction_id
