"""Words, numbers and money in a reader's language. docs/architecture.md says how to use it."""

from bot.language.language import ENGLISH, Language, Phrase

__all__ = ["ENGLISH", "Language", "Phrase"]
