"""What the commands for hosts share: one sentence and a telling exit status for each failure."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from bot.cli.output import say
from bot.settings import EXIT_BAD_SETTINGS, BadSettings, Settings, load_settings
from bot.storage.database import StorageError, UnusableDatabase

EXIT_TRY_LATER = 75  # EX_TEMPFAIL in sysexits.h
EXIT_INTERRUPTED = 130

Job = Callable[[Settings], Coroutine[Any, Any, int]]
Runner = Callable[[Coroutine[Any, Any, int]], int]


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}", error=True)


def run_with_settings(
    job: Job,
    *,
    need_token: bool = False,
    run_loop: Runner = asyncio.run,
    begin: Callable[[Settings], None] = lambda settings: print_warnings(settings.warnings),
) -> int:
    try:
        settings = load_settings(need_token=need_token)
        begin(settings)
        return run_loop(job(settings))
    except (BadSettings, UnusableDatabase) as error:
        say(error, error=True)
        return EXIT_BAD_SETTINGS
    except StorageError as error:
        say(f"The database failed: {error}", error=True)
        return EXIT_TRY_LATER
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
