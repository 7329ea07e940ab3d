"""A tournament's podium."""

import io

import pytest
from PIL import Image

from bot.ui.pictures import Placed, draw_podium


@pytest.mark.parametrize("places", [[1], [1, 2], [1, 1, 3], [1, 2, 2, 2], [1] * 10])
def test_any_podium_is_wide_and_low_and_tells_of_its_first_three(places):
    players = [Placed(place, "山田" if place == 2 else "W" * 32, 3_750_000_050) for place in places]
    picture = draw_podium(players)
    width, height = Image.open(io.BytesIO(picture.png)).size
    assert width >= 2 * height
    assert picture.alt.count("37,500,000.50 chips") == min(len(places), 3)
    assert "$" not in picture.alt
