"""A duel's message: its words, and its way to the channel."""
