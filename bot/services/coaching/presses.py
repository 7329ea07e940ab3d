"""The second tap of a double tap would land on the next question, unread."""

from bot.services import refusals
from bot.services.caller import Caller, Press
from bot.storage.receipts import AlreadyApplied


def note_press(caller: Caller, last_press_id: int) -> int:
    """The id to keep as the player's last press. One too soon after it is refused."""
    if not caller.pressed:
        return last_press_id
    if caller.interaction_id == last_press_id:
        raise AlreadyApplied
    if Press(last_press_id).is_doubled_by(caller, any_button=True):
        raise refusals.DoubleClick
    return caller.interaction_id
