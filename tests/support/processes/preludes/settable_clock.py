"""Fixed cards, on a host whose time of day `Host.set_clock` can step while the bot runs."""

import importlib
import time
from datetime import UTC, datetime
from pathlib import Path

import discord

_STEP = Path("clock-step")
_true_time = time.time

time.time = lambda: _true_time() + (float(_STEP.read_text()) if _STEP.exists() else 0)
discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)
importlib.import_module("tests.support.processes.preludes.fixed_cards")
