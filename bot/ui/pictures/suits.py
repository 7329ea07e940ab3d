"""The four suits, each drawn on a square 100 units wide."""

from functools import lru_cache

from PIL import Image

from blackjack import Suit
from bot.ui.pictures.palette import INK, RED, Colour
from bot.ui.pictures.sketch import Sketch, curve, mirrored


def suit_colour(suit: Suit) -> Colour:
    return RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else INK


@lru_cache(maxsize=64)
def pip(suit: Suit, size: int, colour: Colour) -> Image.Image:
    sketch = Sketch(size, size, unit=size / 100)
    stem = mirrored(curve((53, 55), (53, 80), (58, 92), (69, 99)))
    match suit:
        case Suit.HEARTS:
            lobe = curve((50, 25), (57, -5), (97, -3), (97, 31))
            sketch.polygon(mirrored(lobe + curve((97, 31), (97, 57), (64, 72), (50, 99))), colour)
        case Suit.DIAMONDS:
            upper = curve((50, -1), (61, 18), (75, 35), (91, 50))
            sketch.polygon(mirrored(upper + [(x, 100 - y) for x, y in reversed(upper)]), colour)
        case Suit.SPADES:
            tip = curve((50, 0), (62, 22), (94, 37), (94, 60))
            sketch.polygon(mirrored(tip + curve((94, 60), (94, 85), (60, 88), (50, 63))), colour)
            sketch.polygon(stem, colour)
        case Suit.CLUBS:
            for x, y in (50, 22), (22, 60), (78, 60):
                sketch.disc(x, y, 22, colour)
                sketch.line([(x, y), (50, 54)], colour, 15)
            sketch.polygon(stem, colour)
    return sketch.finish()
