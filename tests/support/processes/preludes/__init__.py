"""Modules that a child imports before the bot, to change its cards or its surroundings."""
