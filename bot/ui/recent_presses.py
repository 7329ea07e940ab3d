"""Each player's last press, in memory, so that a double tap is one tap on every message."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cachetools import LRUCache

from bot.services import refusals
from bot.services.caller import Press
from bot.ui.context import InteractionContext
from bot.ui.controls import Action

_REMEMBERED_PLAYERS = 1_000
_SIDE_BY_SIDE = {
    *(Action.ENTER, Action.WITHDRAW, Action.PLAY_HEAT, Action.OWN_PLACE),
    *(Action.ACCEPT_DUEL, Action.DECLINE_DUEL, Action.WITHDRAW_DUEL, Action.REMATCH),
}
"""A second tap that landed on one of these would undo or hide the first."""


class RecentPresses:
    def __init__(self) -> None:
        self._by_user: LRUCache[int, Press] = LRUCache(_REMEMBERED_PLAYERS)

    @contextmanager
    def guarding(self, context: InteractionContext) -> Iterator[None]:
        """Refuse a second tap, or else remember the press that is handled inside."""
        if not (context.control and context.pressed):
            yield
            return
        user_id, action = context.user_id, context.control.action
        last = self._by_user.get(user_id)
        if last and last.is_doubled_by(context, any_button=action in _SIDE_BY_SIDE):
            raise refusals.DoubleClick
        press = Press(context.interaction_id, context.pressed, context.offered)
        self._by_user[user_id] = press
        try:
            yield
        except refusals.DoubleClick:  # A tap that was ignored must not get the next one ignored.
            self._by_user.pop(user_id, None)
            raise
        except refusals.Refusal as refusal:
            # A refused move may be tried again at once, unless the refusal showed a new hand.
            if action is Action.MOVE and not isinstance(refusal, refusals.NotShown):
                self._by_user[user_id] = replace(press, pressed="")
            raise
