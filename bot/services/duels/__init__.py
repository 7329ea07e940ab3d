"""Duels: two players, the same deals, and a private table each."""
