"""Pictures of the table, a bankroll and a strategy, as small PNGs with alt text."""

from bot.ui.pictures.bankroll import draw_bankroll
from bot.ui.pictures.canvas import Picture
from bot.ui.pictures.scene import Scene, SceneSeat
from bot.ui.pictures.strategy import draw_strategy
from bot.ui.pictures.table import draw_table

__all__ = ["Picture", "Scene", "SceneSeat", "draw_bankroll", "draw_strategy", "draw_table"]
