"""Advice, grading, practice and the daily puzzle."""
