"""Benchmarks of the whole bot, running as a process against the stand-in for Discord."""
