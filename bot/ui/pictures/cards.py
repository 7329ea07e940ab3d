"""Card faces and the card back, at any width."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from blackjack import Card, Rank, Suit
from bot.ui.pictures.canvas import Canvas, Rim, rim_of
from bot.ui.pictures.courts import frame, portrait
from bot.ui.pictures.lettering import CAP_HEIGHT, text_mask
from bot.ui.pictures.palette import BLACK, GOLD, INK, PAPER, RED, WINE, Pixels, mix, nearest
from bot.ui.pictures.sketch import CLEAR, Sketch, inset, mirrored
from bot.ui.pictures.sprites import cached, from_image
from bot.ui.pictures.suits import pip, suit_colour

SHADOW = 5
"""A card's shadow reaches this far beyond the card on every side."""
_COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING)

# For each number: how far down the face its pairs of pips go, and then its single pips.
_THIRDS = (0, 1 / 3, 2 / 3, 1)
_PIPS: dict[Rank, tuple[tuple[float, ...], tuple[float, ...]]] = {
    Rank.ACE: ((), (0.5,)),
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
        return round(min(15 + self.width * 0.29, self.width * 0.57))

    @property
    def index_width(self) -> int:
        """How much of a card must be left uncovered for its rank and suit to show."""
        return round(self.index_size * 0.9)

    @property
    def has_pips(self) -> bool:
        """Whether there is room for a number's pips. A smaller card has one large suit."""
        return self.width >= 96

    @property
    def loosest_step(self) -> int:
        """The most of a covered card to show. A sliver of a large suit would only be clutter."""
        return round(self.width * 0.68) if self.has_pips else self.index_width


def draw_cards(
    canvas: Canvas, cards: Sequence[Card | None], size: CardSize, left: int, top: int, step: int
) -> None:
    """A row of cards, each `step` to the right of the last. None is one that lies face down."""
    for index, card in enumerate(cards):
        face = card_face(card.rank, card.suit, size) if card else card_back(size)
        if index < len(cards) - 1:  # Only the part that the next card leaves showing.
            face = face[:, : step + SHADOW + size.radius]
        canvas.put_solid(
            face, _rim(size, face.shape[1]), left + index * step - SHADOW, top - SHADOW
        )


@cached
def _rim(size: CardSize, width: int) -> Rim:
    return rim_of(from_image(_stock(size))[:, :width])


@cached
def card_face(rank: Rank, suit: Suit, size: CardSize) -> Pixels:
    face = Image.new("RGBA", (size.width, size.height))
    _draw_index(face, rank, suit, size)
    colour = suit_colour(suit)
    margin = round(size.width / 16)
    left = size.index_width
    width, height = size.width - left - margin, size.height - 2 * margin
    if rank in _COURTS:
        height = min(height, round(width * 2.4))
        face.alpha_composite(portrait(rank, colour, width, height), (left, margin))
    elif size.has_pips:
        face.alpha_composite(_pips(rank, suit, width, height), (left, margin))
    else:
        large = pip(suit, width - 1, colour)
        face.alpha_composite(large, (left + 1, round(size.height * 0.8) - width))
    return _on_stock(face, size)


@cached
def card_back(size: CardSize) -> Pixels:
    """A lattice and a medallion, inside a white border."""
    bottom = size.height * 100 / size.width
    sketch = Sketch(size.width, size.height, unit=size.width / 100)
    for reach, colour in (36, WINE), (32, GOLD), (29, WINE):
        middle = bottom / 2
        tips = [(50, middle - reach * 1.38), (50 + reach, middle), (50, middle + reach * 1.38)]
        sketch.polygon(mirrored(tips), colour)
    design = _lattice(size)
    design.alpha_composite(sketch.finish())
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
    return _on_stock(design, size)


def _lattice(size: CardSize) -> Image.Image:
    """It repeats on whole pixels, so that it compresses to almost nothing."""
    period = size.width // 20 * 2
    y, x = np.ogrid[: size.height, : size.width]
    x, y = x - size.width // 2, y - size.height // 2
    threads = ((x + y) % period < 2) | ((x - y) % period < 2)
    return Image.fromarray(np.where(threads[..., None], WINE, RED).astype(np.uint8)).convert("RGBA")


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
    """Framed, as on a jumbo-index deck, so that the index's own suit is not counted with them."""
    field = frame(width, height).copy()
    upright = pip(suit, round(width * (0.8 if rank is Rank.ACE else 0.32)), suit_colour(suit))
    pairs, singles = _PIPS[rank]
    pad = round(width * 0.09)
    across, down = width - upright.width - 2 * pad, height - upright.height - 4 * pad
    for x, y in [(x, y) for y in pairs for x in (0, 1)] + [(0.5, y) for y in singles]:
        corner = pad + round(x * across), round(1.5 * pad + y * down)
        field.alpha_composite(upright.rotate(180) if y > 0.5 else upright, corner)
    return field


def _on_stock(design: Image.Image, size: CardSize) -> Pixels:
    card = _stock(size).copy()
    card.alpha_composite(design, (SHADOW, SHADOW))
    return nearest(card)


@lru_cache(maxsize=8)
def _stock(size: CardSize) -> Image.Image:
    """A blank card and its shadow."""
    sketch = Sketch(size.width + 2 * SHADOW, size.height + 2 * SHADOW)
    bounds = SHADOW, SHADOW, SHADOW + size.width, SHADOW + size.height
    sketch.box(bounds, size.radius, mix(PAPER, INK, 0.4))
    sketch.box(inset(bounds, 1), size.radius - 1, PAPER)
    card = sketch.finish()
    blur = card.getchannel("A").filter(ImageFilter.GaussianBlur(2))
    stock = Image.new("RGBA", card.size)
    stock.paste((*BLACK, 150), (0, 2), blur)
    stock.alpha_composite(card)
    return stock
