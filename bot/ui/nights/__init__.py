"""Game nights in Discord: their words, the way to the channel, and the roles."""
