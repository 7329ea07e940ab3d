"""How a change of settings or money reaches the tables that show it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Change:
    guild_id: int
    user_ids: Collection[int] = ()
    """Whose money changed. Nobody's means the settings, or everyone's."""


class Changes:
    """Whoever stores a change announces it here, once it is committed."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[Change], object]] = []

    def listen(self, listener: Callable[[Change], object]) -> None:
        self._listeners.append(listener)

    def announce(self, change: Change) -> None:
        for listener in self._listeners:
            listener(change)
