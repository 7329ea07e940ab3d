"""Everything a player sees and presses in Discord."""
