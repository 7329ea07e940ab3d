"""Small pieces of Discord text."""

import re
from collections.abc import Iterable

FORGOTTEN_NAME = "A former player"

# discord.py's own escaping misses mentions and all but the first masked link.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#@:]|^-|(?<=^\d)\.")
# Line breaks, and the marks that would reverse the text after the name.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def escape(name: str | None) -> str:
    """A person's own text, so that Discord shows it as typed."""
    if name is None:
        return FORGOTTEN_NAME
    return _MARKUP.sub(r"\\\g<0>", _CONTROLS.sub("", name))


def bold_names(names: Iterable[str | None]) -> str:
    return listed([f"**{escape(name)}**" for name in names])


def listed(words: list[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def relative_time(unix_seconds: float) -> str:
    """Shown as `in 20 seconds`, and counted down by the reader's own Discord."""
    return f"<t:{round(unix_seconds)}:R>"


def channel_links(channel_ids: Iterable[int]) -> str:
    return listed([f"<#{channel_id}>" for channel_id in channel_ids])
