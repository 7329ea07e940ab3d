"""Card faces and the card back, at any width."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageFilter

from blackjack import Rank, Suit
from bot.ui.pictures.courts import portrait
from bot.ui.pictures.lettering import CAP_HEIGHT, text_mask
from bot.ui.pictures.palette import BLACK, GOLD, INK, PAPER, RED, WINE, mix
from bot.ui.pictures.sketch import CLEAR, Sketch, inset, mirrored
from bot.ui.pictures.sprites import Sprite, cached, from_image
from bot.ui.pictures.suits import pip, suit_colour

SHADOW = 6
"""A card's sprite reaches this far beyond the card on every side."""
_NARROWEST_WITH_PIPS = 96
_COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING)

# For each number: how far down the face its pairs of pips go, and then its single pips.
_THIRDS = (0, 1 / 3, 2 / 3, 1)
_PIPS: dict[Rank, tuple[tuple[float, ...], tuple[float, ...]]] = {
    Rank.TWO: ((), (0.1, 0.9)),
    Rank.THREE: ((), (0, 0.5, 1)),
    Rank.FOUR: ((0, 1), ()),
    Rank.FIVE: ((0, 1), (0.5,)),
    Rank.SIX: ((0, 0.5, 1), ()),
    Rank.SEVEN: ((0, 0.5, 1), (0.25,)),
    Rank.EIGHT: ((0, 0.5, 1), (0.25, 0.75)),
    Rank.NINE: (_THIRDS, (0.5,)),
    Rank.TEN: (_THIRDS, (1 / 6, 5 / 6)),
}


class CardSize(NamedTuple):
    width: int

    @property
    def height(self) -> int:
        return round(self.width * 1.4)

    @property
    def radius(self) -> int:
        return round(self.width / 11)

    @property
    def index_size(self) -> int:
        """The rank's font size. It shrinks more slowly than the card, to stay readable."""
        return round(15 + self.width * 0.29)

    @property
    def index_width(self) -> int:
        """How much of a card must be left uncovered for its rank and suit to show."""
        return round(self.index_size * 0.9)


@cached
def card_face(rank: Rank, suit: Suit, size: CardSize) -> Sprite:
    face = Image.new("RGBA", (size.width, size.height))
    _draw_index(face, rank, suit, size)
    colour = suit_colour(suit)
    margin = round(size.width / 16)
    left = size.index_width
    width, height = size.width - left - margin, size.height - 2 * margin
    if rank in _COURTS:
        height = min(height, round(width * 2.2))
        face.alpha_composite(portrait(rank, colour, width, height), (left, margin))
    elif rank in _PIPS and size.width >= _NARROWEST_WITH_PIPS:
        face.alpha_composite(_pips(rank, suit, width, height - margin), (left, margin * 3 // 2))
    else:
        large = pip(suit, width + margin // 2, colour)
        corner = left - margin // 2, size.height - large.height - round(size.height * 0.17)
        face.alpha_composite(large, corner)
    return _on_stock(face, size)


@cached
def card_back(size: CardSize) -> Sprite:
    return _on_stock(back_design(size), size)


def back_design(size: CardSize) -> Image.Image:
    """A lattice and a medallion, inside a clear border."""
    bottom = size.height * 100 / size.width
    sketch = Sketch(size.width, size.height, unit=size.width / 100)
    sketch.box((0, 0, 100, bottom), 0, WINE)
    for row in range(-7, 8):
        for x in range(2 + row % 2 * 8, 100, 16):
            y = bottom / 2 + row * 11
            sketch.polygon(
                mirrored([(x, y - 8), (x + 5.8, y), (x, y + 8)], x), mix(WINE, RED, 0.67)
            )
    for reach, colour in (36, WINE), (32, GOLD), (29, WINE):
        middle = bottom / 2
        tips = [(50, middle - reach * 1.38), (50 + reach, middle), (50, middle + reach * 1.38)]
        sketch.polygon(mirrored(tips), colour)
    design = sketch.finish()
    emblem = pip(Suit.SPADES, round(size.width * 0.3), GOLD)
    corner = (size.width - emblem.width) // 2, (size.height - emblem.height) // 2 - 1
    design.alpha_composite(emblem, corner)

    border = Sketch(size.width, size.height, unit=size.width / 100)
    border.box(inset((0, 0, 100, bottom), 6), 5, WINE)
    window = border.finish()
    border.box(inset((0, 0, 100, bottom), 9), 3, GOLD)
    border.box(inset((0, 0, 100, bottom), 10.5), 2, CLEAR)
    design.alpha_composite(border.finish())
    design.putalpha(window.getchannel("A"))
    return design


def _draw_index(face: Image.Image, rank: Rank, suit: Suit, size: CardSize) -> None:
    colour = suit_colour(suit)
    mask = text_mask(rank.value, size.index_size)
    if rank is Rank.TEN:  # Condensed, so that it fits the same strip as the other ranks.
        mask = mask.resize((size.index_width - 2, mask.height), Image.Resampling.LANCZOS)
    letters = Image.new("RGBA", mask.size, colour)
    letters.putalpha(mask)
    x, cap_height = size.index_width // 2, round(size.index_size * CAP_HEIGHT)
    top = round(size.index_size * 0.2)
    face.alpha_composite(letters, (x - mask.width // 2, top + (cap_height - mask.height) // 2))
    small = pip(suit, round(size.index_size * 0.6), colour)
    face.alpha_composite(small, (x - small.width // 2, cap_height + 2 * top))


def _pips(rank: Rank, suit: Suit, width: int, height: int) -> Image.Image:
    field = Image.new("RGBA", (width, height))
    upright = pip(suit, round(width * 0.36), suit_colour(suit))
    pairs, singles = _PIPS[rank]
    places = [(x, y) for y in pairs for x in (0.04, 0.96)] + [(0.5, y) for y in singles]
    for x, y in places:
        corner = round(x * (width - upright.width)), round(y * (height - upright.height))
        field.alpha_composite(upright.rotate(180) if y > 0.5 else upright, corner)
    return field


def _on_stock(design: Image.Image, size: CardSize) -> Sprite:
    card = _stock(size).copy()
    card.alpha_composite(design, (SHADOW, SHADOW))
    return from_image(card)


@lru_cache(maxsize=8)
def _stock(size: CardSize) -> Image.Image:
    """A blank card and its shadow."""
    sketch = Sketch(size.width + 2 * SHADOW, size.height + 2 * SHADOW)
    bounds = SHADOW, SHADOW, SHADOW + size.width, SHADOW + size.height
    sketch.box(bounds, size.radius, mix(PAPER, INK, 0.27))
    sketch.box(inset(bounds, 1), size.radius - 1, PAPER)
    card = sketch.finish()
    blur = card.getchannel("A").filter(ImageFilter.GaussianBlur(2.5))
    stock = Image.new("RGBA", card.size)
    stock.paste((*BLACK, 150), (0, 2), blur)
    stock.alpha_composite(card)
    return stock
