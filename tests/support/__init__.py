"""Harnesses and helpers. There are three ways to run the bot, from most to least convenient:

- `simulated`: in SimCord, for what players see. Fixtures: `server`, `either`.
- `rig`: on mocks and a manual clock, for races and failures. Fixtures: `rig`, `channel`.
- `processes`: as a real process, against `standin` on loopback. Fixtures: `host`, `standin`.

In all three a player acts in the same words, and `screen.Screen` reads the table:

    await ann.slash("bet", amount="100")
    await ann.at(other_channel).press("Hit")    # on the latest table, unless given a message
    await ann.choose("casino")
    await ann.submit(await ann.press("Other…"), "130")

A press or choice comes `after` so many seconds by Discord's clock. The host's clock does not move.
"""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DELIBERATE_SECONDS = 0.6
"""Too long before a press for it to pass for a double tap."""
