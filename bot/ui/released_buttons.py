"""Reads the buttons that versions 1 and 2 drew. Nothing else reads the bot's own words.

Their bets name a formatted amount. Their moves name no revision, so the hands that the player saw
are known only from the message's English text.
"""

import re

import discord

_AMOUNT = re.compile(r"\$?[0-9]{1,3}(,[0-9]{3})*")
_HAND_LINE = re.compile(
    r"^(?:▶ )?(?:\*\*(?:You|(?P<seat>\d) · (?:\\.|[^*\\\n])*)\*\*|↳) +"
    r"(?P<cards>(?:\w+[♣♦♥♠] )+)\(",
    re.MULTILINE,
)


def plain_digits(amount: str) -> str:
    """`$1,000` as `1000`. Any other text is returned as it is."""
    return re.sub("[$,]", "", amount) if _AMOUNT.fullmatch(amount) else amount


def hands_on(message: discord.Message) -> dict[int, list[str]] | None:
    """The cards of each seat's hands, if any are found. A personal table has only seat 1."""
    text = "\n".join([message.content, *(embed.description or "" for embed in message.embeds)])
    hands: dict[int, list[str]] = {}
    seat = 1
    for line in _HAND_LINE.finditer(text):
        seat = int(line["seat"] or seat)
        hands.setdefault(seat, []).append(line["cards"].rstrip())
    return hands or None
