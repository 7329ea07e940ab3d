"""Each player's last press, in memory, to catch double taps on buttons that change no table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from bot.services import refusals
from bot.services.caller import Press
from bot.storage.database import StorageError
from bot.ui.context import InteractionContext
from bot.ui.controls import Action

_REMEMBERED_PLAYERS = 1_000
_TOURNAMENT_ACTIONS = {Action.ENTER, Action.WITHDRAW, Action.PLAY_HEAT, Action.OWN_PLACE}
"""These are side by side, and a second tap on one would undo or hide the first."""


@dataclass(slots=True)
class _Last:
    press: Press
    message_id: int
    message_at_ms: int | None
    failed: bool = False


class RecentPresses:
    def __init__(self) -> None:
        self._by_user: LRUCache[int, _Last] = LRUCache(_REMEMBERED_PLAYERS)

    @contextmanager
    def guarding(self, context: InteractionContext) -> Iterator[None]:
        """Refuse a second tap, or else remember the press that is handled inside."""
        action = context.control.action if context.control and context.pressed else None
        if action in (None, Action.MOVE):  # A move that is refused twice is told why twice.
            yield
            return
        if last := self._by_user.get(context.user_id):
            bets = action is Action.BET and context.clicked_is_private
            bets_on_reply = bets and context.message_id > last.press.id
            any_button = bets_on_reply or action in _TOURNAMENT_ACTIONS
            related = bets_on_reply or context.message_id == last.message_id
            if related and last.press.is_doubled_by(context, any_button=any_button):
                raise refusals.DoubleClick
            if action is Action.CANCEL:
                _check_unanswered(last, context)
        press = Press(context.interaction_id, context.pressed)
        this = _Last(press, context.message_id, context.message_at_ms)
        self._by_user[context.user_id] = this
        try:
            yield
        except refusals.DoubleClick:  # A tap that was ignored must not get the next one ignored.
            self._by_user.pop(context.user_id, None)
            raise
        except (refusals.Refusal, StorageError):
            this.failed = True
            raise


def _check_unanswered(last: _Last, cancel: InteractionContext) -> None:
    """A question keeps its buttons until the result of Yes is shown."""
    answered = last.message_id == cancel.message_id and last.press.pressed != cancel.pressed
    if answered and last.message_at_ms == cancel.message_at_ms and not last.failed:
        raise refusals.TooLateToCancel
