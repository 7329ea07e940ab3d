"""Pictures of the table, a bankroll, a strategy and a podium, as small PNGs with alt text."""

from bot.ui.pictures.bankroll import draw_bankroll
from bot.ui.pictures.canvas import Picture
from bot.ui.pictures.podium import Placed, draw_podium
from bot.ui.pictures.scene import Scene, SceneSeat
from bot.ui.pictures.strategy import draw_strategy
from bot.ui.pictures.table import draw_table

__all__ = [
    "Picture",
    "Placed",
    "Scene",
    "SceneSeat",
    "draw_bankroll",
    "draw_podium",
    "draw_strategy",
    "draw_table",
]
