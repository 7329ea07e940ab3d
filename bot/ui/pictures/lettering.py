"""Text: measuring it, drawing it, and deciding how much of a name the font can show."""

import unicodedata
from functools import lru_cache
from itertools import dropwhile

from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures.palette import Colour
from bot.ui.pictures.sprites import Sprite, cached, from_mask

CAP_HEIGHT = 0.66
"""The height of capitals and digits, as a share of the font's size."""
_NOT_A_CHARACTER = "\uffff"


@lru_cache(maxsize=32)
def font(size: int) -> ImageFont.FreeTypeFont:
    path = font_files_ttf["SourceSansProBold"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def text_width(text: str, size: int) -> int:
    return round(font(size).getlength(text))


def text_mask(text: str, size: int) -> Image.Image:
    """The text, with the middle of its capitals halfway down, and a pixel spare on each side."""
    height = round(size * 0.7) * 2
    mask = Image.new("L", (text_width(text, size) + 2, height))
    baseline = round((height + size * CAP_HEIGHT) / 2)
    ImageDraw.Draw(mask).text((1, baseline), text, 255, font(size), anchor="ls")
    return mask


@cached
def text_sprite(text: str, size: int, colour: Colour) -> Sprite:
    return from_mask(text_mask(text, size), colour)


@lru_cache(maxsize=1024)
def shortened(text: str, size: int, width: int) -> str:
    """The text, cut with an ellipsis if it is wider than `width`."""
    if text_width(text, size) <= width:
        return text
    room = width - text_width("…", size)
    for length, character in enumerate(text):
        room -= text_width(character, size)
        if room < 0:
            text = text[:length]
            break
    return text.rstrip() + "…"


@lru_cache(maxsize=1024)
def drawable_name(name: str) -> str | None:
    """The name without the ornaments that the font lacks, or None if it needs missing letters."""
    plain = unicodedata.normalize("NFKC", name)  # Turns most fancy alphabets into plain ones.
    kept = [c for c in plain if c.isalnum() or c.isspace() or _is_drawable_sign(c)]
    for _end in range(2):
        kept = list(dropwhile(lambda c: not _has_glyph(c), reversed(kept)))
    core = " ".join("".join(kept).split())
    mostly_kept = 2 * sum(map(str.isalnum, core)) > sum(map(str.isalnum, plain))
    legible = mostly_kept or core == plain.strip()
    return core if core and legible and all(map(_has_glyph, core)) else None


def _is_drawable_sign(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS" and _has_glyph(character)


@lru_cache(maxsize=2048)
def _has_glyph(character: str) -> bool:
    """Pillow does not expose a font's character map, so compare with the empty box."""
    return _imprint(character) != _imprint(_NOT_A_CHARACTER)


def _imprint(character: str) -> bytes:
    return text_mask(character, 12).tobytes()
