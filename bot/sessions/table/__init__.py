"""One channel's table: its state, what can happen to it, and how it is kept and timed."""
