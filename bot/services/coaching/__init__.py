"""Advice and grading."""
