"""The table's message: its text, buttons and picture, and getting it into the channel."""
