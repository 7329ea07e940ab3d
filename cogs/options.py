"""Option types that several commands use."""

from typing import Literal

from discord import app_commands

Preset = Literal["classic", "casino", "simple"]
Pace = Literal["turns", "together"]
RoundNumber = app_commands.Range[int, 1, 2**53 - 1]
