"""`holecard demo`."""

import argparse
import asyncio
import logging
import os
import sys
import webbrowser
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec

from bot.cli.hosting import run_with_settings
from bot.hosting.logs import start_logging
from bot.hosting.signals import cancel_on_signal
from bot.settings import BadSettings, Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, help="the port on this computer; any free one if left out"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> int:
    async def serve_until_stopped(settings: Settings) -> int:
        # The warnings are about the real database, which the demo does not use.
        serving = asyncio.create_task(_serve(replace(settings, warnings=()), arguments))
        cancel_on_signal(serving)  # So that the throw-away database is cleared away.
        with suppress(asyncio.CancelledError):
            return await serving
        return 0

    return run_with_settings(serve_until_stopped, begin=_begin_log)


def _begin_log(settings: Settings) -> None:
    start_logging(replace(settings, log_level="WARNING"))
    for name in ("discord.client", "discord.state"):  # They warn about a client of SimCord's own.
        logging.getLogger(name).setLevel(logging.ERROR)


async def _serve(settings: Settings, arguments: argparse.Namespace) -> int:
    if find_spec("simcord") is None:
        raise BadSettings('The demo needs its extra: run `make demo`, or `pip install ".[demo]"`.')
    from simcord import SetupError

    from bot.demo import demo

    try:
        async with demo(settings, arguments.port) as page:
            print(f"The demo is at {page.url}\nNothing is kept. Press Ctrl-C to stop.", flush=True)
            if not arguments.no_browser and _has_screen():
                webbrowser.open(page.url)
            await page.wait_closed()
    except (SetupError, OSError) as error:
        raise BadSettings(f"The demo could not start: {error}") from error
    return 0


def _has_screen() -> bool:
    """Without one, Python would start a text browser, which cannot show the page."""
    return sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
