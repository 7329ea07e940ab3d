"""A move made before the same player's previous move was shown is a double click.

Both times come from Discord: a click's is in its id, an update's is its message's timestamp.
"""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass

from bot.services import refusals
from bot.services.caller import Caller, made_at_ms
from bot.services.sessions.publishing import Showing
from bot.services.sessions.state import Seat

# Only the process that made a move knows when it was shown. Another, in a deploy, judges a click
# made within this time by the age of its message, and gives a typed move the benefit of the doubt.
_UNSEEN_MOVE_MS = 3_000


@dataclass(frozen=True, slots=True)
class LastMove:
    interaction_id: int
    showing: Showing


class DoubleClicks:
    def __init__(self) -> None:
        self._last: dict[int, LastMove] = {}

    def note(self, seat: Seat, showing: Showing) -> None:
        self._last[seat.account.user_id] = LastMove(seat.move_interaction_id, showing)

    def keep_only(self, user_ids: Collection[int]) -> None:
        self._last = {user: last for user, last in self._last.items() if user in user_ids}

    async def check_arrival(self, caller: Caller) -> LastMove | None:
        """Judge a move against the previous one, which is returned for `check_turn`.

        An update can be on screen before Discord has confirmed it, so one in flight is awaited.
        """
        last = self._last.get(caller.user_id)
        if last is None:
            return None
        was_in_flight = not last.showing.done()
        shown_at_ms = await asyncio.shield(last.showing) if was_in_flight else last.showing.result()
        if (
            was_in_flight
            if shown_at_ms is None
            else made_at_ms(caller.interaction_id) < shown_at_ms
        ):
            raise refusals.DoubleClick
        return last

    def check_turn(self, caller: Caller, seat: Seat | None, judged: LastMove | None) -> None:
        """With the table locked, look for a previous move that `check_arrival` did not know."""
        if self._last.get(caller.user_id, judged) is not judged:
            raise refusals.DoubleClick
        if seat is None or caller.message_at_ms is None:
            return
        if judged is None or judged.interaction_id != seat.move_interaction_id:
            moved_at_ms = made_at_ms(seat.move_interaction_id)
            soon_after = made_at_ms(caller.interaction_id) < moved_at_ms + _UNSEEN_MOVE_MS
            if soon_after and caller.message_at_ms < moved_at_ms:
                raise refusals.DoubleClick
