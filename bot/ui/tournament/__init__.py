"""A tournament's card: its words, and its way to the channel."""
