"""Small pieces of Discord text."""

import re
import unicodedata
from collections.abc import Iterable

from bot.language import Language

_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

# discord.py's own escaping misses mentions and all but the first masked link.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#@:]|^-|(?<=^\d)\.")
# Line breaks, and the marks that would reverse the text after the name.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# The blocks that Unicode reserves for right-to-left scripts, and the right-to-left mark.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# The outer marks do most of the job on a client that does not know isolates.
_ISOLATED = (
    "\N{LEFT-TO-RIGHT MARK}\N{FIRST STRONG ISOLATE}{}"
    "\N{POP DIRECTIONAL ISOLATE}\N{LEFT-TO-RIGHT MARK}"
)


def escape(name: str) -> str:
    """A person's own text, so that Discord shows it as typed."""
    return _isolated(_MARKUP.sub(r"\\\g<0>", _CONTROLS.sub("", name)))


def plain_name(name: str) -> str:
    """A name for where Discord reads no Markdown: a footer, an author line, a label, alt text."""
    return _isolated(_CONTROLS.sub("", name))


def is_blank(name: str) -> bool:
    """Whether it has only spaces, controls, accents and the letters that are drawn as nothing."""
    return all(one in _FILLERS or unicodedata.category(one)[0] in "ZCM" for one in name)


def _isolated(name: str) -> str:
    """A right-to-left name would otherwise pull the numbers beside it into its own order."""
    return _ISOLATED.format(name) if _RIGHT_TO_LEFT.search(name) else name


def name_of(name: str | None, language: Language) -> str:
    """For Markdown. A player who has asked to be forgotten has None."""
    return language.say("A former player") if name is None else escape(name)


def bold_names(names: Iterable[str | None], language: Language) -> str:
    return language.all_of(f"**{name_of(name, language)}**" for name in names)


def place_mark(place: int, *, medal: bool = True) -> str:
    """What begins a line of a ranking."""
    return _MEDALS[place] if medal and place in _MEDALS else f"`{place:>2}`"


def relative_time(unix_seconds: float) -> str:
    """Shown as `in 20 seconds`, and counted down by the reader's own Discord."""
    return f"<t:{round(unix_seconds)}:R>"


def channel_links(channel_ids: Iterable[int], language: Language) -> str:
    return language.all_of(f"<#{channel_id}>" for channel_id in channel_ids)
