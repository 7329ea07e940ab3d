"""Text: measuring it, drawing it, and deciding how much of a name the font can show."""

import unicodedata
from functools import lru_cache
from itertools import dropwhile

import numpy as np
from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures.palette import Colour, Pixels
from bot.ui.pictures.sprites import Sprite, cached_text, from_mask

CAP_HEIGHT = 0.66
"""The height of capitals and digits, as a share of the font's size."""
_OVERHANG = 3  # How far a letter such as f may reach over its neighbour.
_NOT_A_CHARACTER = "\uffff"


@lru_cache(maxsize=32)
def font(size: int) -> ImageFont.FreeTypeFont:
    path = font_files_ttf["SourceSansProBold"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def text_width(text: str, size: int) -> int:
    return sum(_glyph(character, size).shape[1] - 2 * _OVERHANG for character in text)


def text_mask(text: str, size: int) -> Image.Image:
    return Image.fromarray(_text_pixels(text, size))


def _text_pixels(text: str, size: int) -> Pixels:
    """The text, with the middle of its capitals halfway down, and a pixel spare on each side.

    It is put together from kept letters, which is several times faster than FreeType.
    """
    mask = np.zeros((_line_height(size), text_width(text, size) + 2 * _OVERHANG), np.uint8)
    left = 0
    for character in text:
        glyph = _glyph(character, size)
        place = mask[:, left : left + glyph.shape[1]]
        np.maximum(place, glyph, out=place)
        left += glyph.shape[1] - 2 * _OVERHANG
    return mask[:, _OVERHANG - 1 : 1 - _OVERHANG]


def _line_height(size: int) -> int:
    return round(size * 0.7) * 2


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int) -> Pixels:
    height = _line_height(size)
    mask = Image.new("L", (round(font(size).getlength(character)) + 2 * _OVERHANG, height))
    baseline = round((height + size * CAP_HEIGHT) / 2)
    ImageDraw.Draw(mask).text((_OVERHANG, baseline), character, 255, font(size), anchor="ls")
    return np.array(mask)


@cached_text
def text_sprite(text: str, size: int, colour: Colour) -> Sprite:
    return from_mask(_text_pixels(text, size), colour)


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
    return core if core and legible and can_draw(core) else None


def can_draw(text: str) -> bool:
    return all(map(_has_glyph, text))


def _is_drawable_sign(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS" and _has_glyph(character)


@lru_cache(maxsize=2048)
def _has_glyph(character: str) -> bool:
    """Pillow does not expose a font's character map, so compare with the empty box."""
    return _imprint(character) != _imprint(_NOT_A_CHARACTER)


def _imprint(character: str) -> bytes:
    return _text_pixels(character, 12).tobytes()
