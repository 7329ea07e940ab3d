"""A server's settings, and forgetting players and servers."""
