"""A picture being composed in palette indices, and the finished thing."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bot.ui.pictures import png
from bot.ui.pictures.lettering import text_sprite
from bot.ui.pictures.palette import OPAQUE, Colour, Pixels, blend_table, index_of
from bot.ui.pictures.sketch import CLEAR, Paint, Sketch, inset
from bot.ui.pictures.sprites import Sprite, cached, from_image

WIDTH = 800
"""Twice the width at which Discord shows a picture, so that it is sharp on dense screens."""
MAX_ALT_LENGTH = 1024
_SMALL_PANEL = 64  # Up to this width, a panel is quicker to paint in one piece.
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

Rim = NDArray[np.intp]
"""The few pixels of a solid shape's rectangle that let the background through. It has two rows:
how far each is from the top left corner in a picture, and where its row of the blend table is."""


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.left + self.width // 2, self.top + self.height // 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Canvas:
    def __init__(self, background: Pixels) -> None:
        self.pixels = background.copy()

    @classmethod
    def plain(cls, height: int, colour: Colour, width: int = WIDTH) -> Self:
        return cls(np.full((height, width), index_of(colour), np.uint8))

    def put(self, sprite: Sprite, left: int, top: int) -> None:
        """Paint a sprite. Whatever falls outside the canvas is lost."""
        if top < 0 or left < 0:
            sprite = sprite[max(0, -top) :, max(0, -left) :]
            top, left = max(0, top), max(0, left)
        under = self.pixels[top : top + sprite.shape[0], left : left + sprite.shape[1]]
        places = sprite[: under.shape[0], : under.shape[1]].astype(np.uint32)
        places <<= 8
        places |= under
        under[:] = blend_table().take(places, mode="wrap")  # The mode with the cheapest check.

    def put_solid(self, face: Pixels, rim: Rim, left: int, top: int) -> None:
        """Like `put`, but only the rim is blended. What would overhang is moved inside."""
        height, width = face.shape
        left, top = max(0, min(left, WIDTH - width)), max(0, min(top, len(self.pixels) - height))
        from_corner = self.pixels.reshape(-1)[top * WIDTH + left :]
        places, blends = rim
        blended = blend_table().take(blends | from_corner.take(places), mode="wrap")
        self.pixels[top : top + height, left : left + width] = face
        from_corner[places] = blended

    def put_panel(self, face: Pixels, left: int, top: int, radius: int, edge: Colour) -> None:
        """Paint a solid panel that was drawn beforehand, with its corners cut round."""
        height, width = face.shape
        self.put_solid(face, _panel_rim(height, width, radius, edge), left, top)

    def put_centred(self, sprite: Sprite, x: int, y: int) -> None:
        self.put(sprite, x - sprite.shape[1] // 2, y - sprite.shape[0] // 2)

    def text(
        self, text: str, x: int, y: int, size: int, colour: Colour, align: float = CENTRE
    ) -> None:
        """Write one line, with the middle of its capitals at `y`."""
        sprite = text_sprite(text, size, colour)
        self.put(sprite, x - round(sprite.shape[1] * align), y - sprite.shape[0] // 2)

    def panel(
        self, box: Box, radius: int, fill: Paint = CLEAR, edge: Paint | None = None, line: int = 2
    ) -> None:
        """Paint a rectangle with round corners."""
        corners = 2 * (max(radius, line) + 1)
        narrowest = box.width if box.width <= max(corners, _SMALL_PANEL) else corners
        ends = _panel_ends(narrowest, box.height, radius, fill, edge or fill, line)
        half = narrowest // 2
        middle = Box(box.left + half, box.top, box.width - narrowest, box.height)
        if not middle.width:
            self.put(ends, box.left, box.top)
            return
        self.put(ends[:, :half], box.left, box.top)
        self.put(ends[:, half:], middle.right, box.top)
        left, top, width, height = middle
        self._fill(left, top, width, line, edge or fill)
        self._fill(left, top + line, width, height - 2 * line, fill)
        self._fill(left, top + height - line, width, line, edge or fill)

    def _fill(self, left: int, top: int, width: int, height: int, paint: Paint) -> None:
        """Blending is most of the cost of a picture, and solid or clear paint needs none."""
        under = self.pixels[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
        if len(paint) == 3:
            under[:] = index_of(paint)
        elif paint[3]:
            under[:] = blend_table()[round(paint[3] * OPAQUE / 255), index_of(paint[:3])].take(
                under
            )

    def reuse(self, box: Box, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Fill a box by `draw(canvas, box, *arguments)`, or with what that made of it last time.

        It is for parts that many pictures share, and that lie on the same background in each.
        """
        under = self.pixels[box.top : box.bottom, box.left : box.right]
        under[:] = _drawn_over(under.tobytes(), under.shape[1], draw, arguments)

    def finish(self, alt: str) -> Picture:
        if len(alt) > MAX_ALT_LENGTH:
            alt = alt[: MAX_ALT_LENGTH - 1] + "…"
        return Picture(png.encode(self.pixels), alt)


def rim_of(sprite: Sprite) -> Rim:
    rows, columns = np.nonzero(sprite >> 8 < OPAQUE)
    return np.stack([rows * WIDTH + columns, sprite[rows, columns].astype(np.intp) << 8])


@cached
def _panel_rim(height: int, width: int, radius: int, edge: Colour) -> Rim:
    narrowest = min(width, 2 * (radius + 1))
    ends = _panel_ends(narrowest, height, radius, edge, edge, 0)
    copies = np.ones(narrowest, np.intp)
    copies[narrowest // 2] += width - narrowest
    return rim_of(ends.repeat(copies, axis=1))


@cached
def _drawn_over(
    under: bytes, width: int, draw: Callable[..., None], arguments: tuple[Hashable, ...]
) -> Pixels:
    canvas = Canvas(np.frombuffer(under, np.uint8).reshape(-1, width))
    draw(canvas, Box(0, 0, width, len(canvas.pixels)), *arguments)
    return canvas.pixels


@cached
def _panel_ends(
    width: int, height: int, radius: int, fill: Paint, edge: Paint, line: int
) -> Sprite:
    """A small panel, or a wide one less its middle: those come in too many widths to keep."""
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), radius, edge)
    if fill != edge:
        sketch.box(inset((0, 0, width, height), line), max(0, radius - line), fill)
    return from_image(sketch.finish())
