"""The host's clock runs CLOCK_AHEAD_SECONDS ahead, so that a long downtime takes no time."""

import os
from datetime import UTC, datetime, timedelta

import discord

AHEAD = timedelta(seconds=float(os.environ["CLOCK_AHEAD_SECONDS"]))

discord.utils.utcnow = lambda: datetime.now(UTC) + AHEAD
