"""Tournaments: sign-up, a heat at private tables, a public final, and a podium."""
