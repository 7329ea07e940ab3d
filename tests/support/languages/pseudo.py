"""A language made from the source's English: 40% longer, and with no plain letter left in it."""

import re
import string
from functools import cache

from bot.language import catalogue
from bot.language.entries import CHOICE, COMMAND, LIMITS, PLACEHOLDER, VERBATIM
from translating import files, source

LOCALE = "el"
"""It borrows Greek's numbers, lists and months, which have no Latin letter either."""
CURRENCY = "_¤"
"""One that has to be escaped in Markdown."""

_ACCENTED = "åβçďéφĝĥíĵķłμñöπθřšťüνŵχýžÅΒÇĎÉΦĜĤÍĴĶŁΜÑÖΠΘŘŠŤÜΝŴΧÝŽ"
_TO_PSEUDO = str.maketrans(string.ascii_letters, _ACCENTED)
_PADDING = "°"
_TO_ENGLISH = str.maketrans(_ACCENTED, string.ascii_letters, _PADDING)
_KEPT_OR_WORD = re.compile(f"{PLACEHOLDER.pattern}|{VERBATIM.pattern}|(?P<word>[A-Za-z]+)")


def translated(english):
    def word(match):
        if not match["word"]:
            return match[0]
        with_its_space = len(match[0]) + 1
        return match[0].translate(_TO_PSEUDO) + _PADDING * round(0.4 * with_its_space)

    return _KEPT_OR_WORD.sub(word, english)


def in_english(text):
    return text.translate(_TO_ENGLISH)


@cache
def po_text():
    po = files.template_of(source.all_texts())
    for message in po:
        forms = tuple(map(translated, catalogue.english_of(message)))
        if message.context in (COMMAND, CHOICE):
            # These stand alone, and a translator is held to their limit.
            too_many = max(len(forms[0]) - LIMITS[message.context], 0)
            forms = (forms[0].replace(_PADDING, "", too_many),)
        message.string = forms if message.pluralizable else forms[0]
    return files.as_text(files.new_header(LOCALE), po)
