"""The console games: the bot's engine, with no token and no database."""

from bot.terminal.decks import shuffled_decks
from bot.terminal.simple import BlackJack
from bot.terminal.table import Table

__all__ = ["BlackJack", "Table", "shuffled_decks"]
