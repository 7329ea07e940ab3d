import numpy as np
from PIL import Image

from bot.ui.pictures.canvas import Box, Canvas
from bot.ui.pictures.palette import INK, PAPER, mix
from bot.ui.pictures.sprites import ArrayCache, from_mask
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
