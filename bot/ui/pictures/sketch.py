"""Smooth shapes. Pillow draws hard edges, so these are drawn large and reduced."""

from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image, ImageDraw

from bot.ui.pictures.palette import Colour

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]
"""Left, top, right, bottom."""
Paint = Colour | tuple[int, int, int, int]

CLEAR = (0, 0, 0, 0)
_ZOOM = 3


class Sketch:
    """A transparent sheet, `unit` pixels to each step of its coordinates. Paint replaces paint."""

    def __init__(self, width: int, height: int, unit: float = 1) -> None:
        self._image = Image.new("RGBA", (width * _ZOOM, height * _ZOOM))
        self._draw = ImageDraw.Draw(self._image)
        self._scale = unit * _ZOOM

    def polygon(self, points: Iterable[Point], paint: Paint) -> None:
        self._draw.polygon(self._points(points), paint)

    def line(self, points: Iterable[Point], paint: Paint, width: float) -> None:
        self._draw.line(self._points(points), paint, max(1, round(width * self._scale)), "curve")

    def ellipse(self, bounds: Bounds, paint: Paint) -> None:
        self._draw.ellipse(self._bounds(bounds), paint)

    def disc(self, x: float, y: float, radius: float, paint: Paint) -> None:
        self.ellipse((x - radius, y - radius, x + radius, y + radius), paint)

    def wedge(self, bounds: Bounds, start_degrees: float, end_degrees: float, paint: Paint) -> None:
        self._draw.pieslice(self._bounds(bounds), start_degrees, end_degrees, paint)

    def box(self, bounds: Bounds, radius: float, paint: Paint) -> None:
        self._draw.rounded_rectangle(self._bounds(bounds), round(radius * self._scale), paint)

    def finish(self) -> Image.Image:
        return self._image.reduce(_ZOOM)

    def _points(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _bounds(self, bounds: Bounds) -> Bounds:
        left, top, right, bottom = (round(edge * self._scale) for edge in bounds)
        return left, top, max(left, right - 1), max(top, bottom - 1)


def inset(bounds: Bounds, by: float) -> Bounds:
    left, top, right, bottom = bounds
    return left + by, top + by, right - by, bottom - by


def curve(*controls: Point) -> list[Point]:
    """Points along a cubic Bézier curve."""
    t = np.linspace(0, 1, 12)
    weights = np.stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3], axis=1)
    return [(x, y) for x, y in (weights @ np.array(controls)).tolist()]


def mirrored(half: Sequence[Point]) -> list[Point]:
    """A whole outline from the half of it on one side of x = 50."""
    return [*half, *((100 - x, y) for x, y in reversed(half))]
