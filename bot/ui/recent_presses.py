"""Slips that a table's own rules cannot see, since the first press changed no table.

Each player's last press, other than a move, is kept in memory.
"""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.services import refusals
from bot.services.caller import is_double_tap, made_at_ms
from bot.storage.database import StorageError
from bot.ui.context import InteractionContext
from bot.ui.controls import Action

_REMEMBERED_PLAYERS = 1_000


@dataclass(slots=True)
class _Press:
    id: int
    pressed: str
    message_id: int
    message_at_ms: int | None
    failed: bool = False


class RecentPresses:
    def __init__(self) -> None:
        self._by_user: OrderedDict[int, _Press] = OrderedDict()

    @contextmanager
    def unless_a_slip(self, context: InteractionContext) -> Iterator[None]:
        """Refuse a slip, or else remember the press that is handled inside."""
        action = context.control.action if context.control and context.pressed else None
        if action in (None, Action.MOVE):  # A move that is refused twice is told why twice.
            yield
            return
        press = _Press(
            context.interaction_id, context.pressed, context.message_id, context.message_at_ms
        )
        if last := self._by_user.get(context.user_id):
            _check_tap(last, press, bets=action is Action.BET and context.clicked_is_private)
            if action is Action.CANCEL:
                _check_unanswered(last, press)
        self._by_user[context.user_id] = press
        self._by_user.move_to_end(context.user_id)
        if len(self._by_user) > _REMEMBERED_PLAYERS:
            self._by_user.popitem(last=False)
        try:
            yield
        except refusals.DoubleClick:  # A tap that was ignored must not get the next one ignored.
            self._by_user.pop(context.user_id, None)
            raise
        except (refusals.Refusal, StorageError):
            press.failed = True
            raise


def _check_tap(last: _Press, press: _Press, *, bets: bool) -> None:
    """A reply to the first tap can push a bet button of its own under the second."""
    repeats = (press.message_id, press.pressed) == (last.message_id, last.pressed)
    on_its_reply = press.message_id > last.id
    if (repeats or (bets and on_its_reply)) and is_double_tap(press.id, made_at_ms(last.id)):
        raise refusals.DoubleClick


def _check_unanswered(last: _Press, cancel: _Press) -> None:
    """A question keeps its buttons until the result of Yes is shown."""
    answered = last.message_id == cancel.message_id and last.pressed != cancel.pressed
    if answered and last.message_at_ms == cancel.message_at_ms and not last.failed:
        raise refusals.TooLateToCancel
