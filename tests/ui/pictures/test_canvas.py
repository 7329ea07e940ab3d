import numpy as np
import pytest
from PIL import Image

from bot.ui.pictures.canvas import WIDTH, Box, Canvas, rim_of
from bot.ui.pictures.palette import GOLD, INK, PAPER, mix
from bot.ui.pictures.sprites import ArrayCache, from_image, from_mask
from tests.support.scenes import image_of


def test_a_translucent_sprite_blends_with_what_is_under_it():
    canvas = Canvas.plain(4, INK)
    canvas.put(from_mask(Image.new("L", (2, 2), 146), PAPER), 0, 0)
    blended = image_of(canvas.finish("")).convert("RGB").getpixel((0, 0))
    assert np.allclose(blended, mix(INK, PAPER, 146 / 255), atol=12)


def test_what_falls_off_the_canvas_is_lost_and_does_not_wrap():
    canvas = Canvas.plain(20, INK)
    before = canvas.pixels.copy()
    for box in Box(-6, -6, 10, 10), Box(797, 17, 10, 10), Box(-50, 5, 10, 10), Box(900, 5, 10, 10):
        canvas.panel(box, 0, PAPER)
    assert np.count_nonzero(canvas.pixels != before) == 4 * 4 + 3 * 3


def test_alt_text_is_cut_to_discords_limit():
    assert len(Canvas.plain(1, INK).finish("word " * 300).alt) == 1024


def test_a_full_cache_drops_what_was_used_longest_ago():
    made = []

    @ArrayCache(limit_bytes=25_000)
    def array(name):
        made.append(name)
        return np.zeros(10_000, np.uint8)

    for name in "abacab":
        array(name)
    assert made == ["a", "b", "c", "b"]


def test_a_solid_shape_is_painted_exactly_as_its_sprite_is():
    chance = np.random.default_rng(0)
    background = chance.integers(200, size=(40, WIDTH), dtype=np.uint8)
    sprite = from_image(Image.fromarray(chance.integers(256, size=(20, 30, 4), dtype=np.uint8)))
    blended, copied = Canvas(background), Canvas(background)
    blended.put(sprite, 50, 7)
    copied.put_solid(sprite.astype(np.uint8), rim_of(sprite), 50, 7)
    assert (copied.pixels == blended.pixels).all()
    assert (copied.pixels != background).any()


@pytest.mark.parametrize("width", [26, 27, 64, 301])
def test_a_panel_drawn_beforehand_gets_the_same_corners(width):
    face = Canvas.plain(30, GOLD, width)
    face.panel(Box(0, 0, width, 30), 12, PAPER, GOLD)
    direct, beforehand = Canvas.plain(40, INK), Canvas.plain(40, INK)
    direct.panel(Box(9, 5, width, 30), 12, PAPER, GOLD)
    beforehand.put_panel(face.pixels, 9, 5, 12, GOLD)
    assert (beforehand.pixels == direct.pixels).all()


def test_a_solid_panel_that_would_overhang_is_moved_inside():
    canvas, face = Canvas.plain(20, INK), Canvas.plain(10, PAPER, 10).pixels
    for left, top in (-6, -6), (797, 17):
        canvas.put_panel(face, left, top, 0, PAPER)
    assert (canvas.pixels[:10, :10] == face).all()
    assert (canvas.pixels[-10:, -10:] == face).all()
