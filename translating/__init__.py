"""Keeps the catalogues in step with the source, and checks them. See docs/translating.md."""
