"""SIGTERM and Ctrl-C, which always end the process with status 0 within 5 s."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable

log = logging.getLogger(__name__)

DEADLINE_SECONDS = 4


def exit_on_signal() -> None:
    """For start-up, when there is no move to finish and a migration is all or nothing."""
    _handle_with(lambda *_: os._exit(0))


def cancel_on_signal(task: asyncio.Task[int]) -> None:
    """Let the task clean up, but not for long: whatever was shown is already stored."""

    def on_signal(*_: object) -> None:
        _handle_with(signal.SIG_IGN)  # Heroku repeats the signal, which must not cut this short.
        # A thread, since at exit Python waits for the database's and the coach's with no loop.
        deadline = threading.Timer(DEADLINE_SECONDS, _stop_waiting)
        deadline.daemon = True
        task.get_loop().call_soon_threadsafe(deadline.start)
        task.get_loop().call_soon_threadsafe(task.cancel)

    _handle_with(on_signal)


def _handle_with(handler: Callable[..., None] | signal.Handlers) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)


def _stop_waiting() -> None:
    log.warning("Exiting with work unfinished after %d s", DEADLINE_SECONDS)
    os._exit(0)
