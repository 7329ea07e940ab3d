"""Writes the template and the catalogues, with nothing in them that changes by itself."""

import io
from collections.abc import Iterable
from pathlib import Path

from babel.messages import Catalog
from babel.messages.plurals import get_plural
from babel.messages.pofile import write_po

from bot.language import catalogue, locales
from bot.language.entries import limit_of
from translating.source import BadSource, Text

TEMPLATE = locales.FOLDER / "holecard.pot"
_HEADER = """\
{comment}
msgid ""
msgstr ""
"Project-Id-Version: Holecard\\n"
"Language: {language}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"Plural-Forms: {plural_forms}\\n\""""
_TEMPLATE_HEADER = _HEADER.format(
    comment="# Holecard's English, written by `make translations`. See docs/translating.md.",
    language="",
    plural_forms="nplurals=2; plural=(n != 1);",
)
_NEW_COMMENT = """\
# Holecard: {name}.
# Model-translated, and not reviewed by a native speaker.
# To correct it, edit this file, by hand or with a tool such as Poedit, and run
# `make translations`. docs/translating.md has the rules, and how to add a language."""


def template_of(texts: Iterable[Text]) -> Catalog:
    """By file, so that a screen's sentences are together, and within it by their English."""
    template = Catalog()
    for text in sorted(texts, key=lambda text: (text.file, text.context, text.english, text.note)):
        earlier = template.get(text.english[0], text.context or None)
        if earlier and catalogue.english_of(earlier) != text.english:
            raise BadSource(f"{text.file}: {text.english[0]!r} has another plural elsewhere")
        limit = limit_of(text.context)
        template.add(
            text.english if text.english[1:] else text.english[0],
            context=text.context or None,
            locations=[(text.file, 0)],
            auto_comments=[text.note] if text.note else [],
            flags=[f"max-length:{limit}"] if limit else [],
        )
    return template


def template_text(template: Catalog) -> str:
    return as_text(_TEMPLATE_HEADER, template)


def new_header(code: str) -> str:
    language = code.replace("-", "_")
    comment = _NEW_COMMENT.format(name=locales.name_of(code))
    return _HEADER.format(comment=comment, language=language, plural_forms=get_plural(language))


def update(path: Path, template: Catalog) -> None:
    """Where the English has changed, the old translation is kept as fuzzy, and is not used."""
    text = path.read_text(encoding="utf-8-sig") if path.exists() else new_header(path.stem)
    po = catalogue.parse(text, strict=True)
    po.update(template)
    write(path, as_text(text.partition("\n\n")[0].strip(), po))


def as_text(header: str, po: Catalog) -> str:
    for message in po:
        message.flags.discard("python-format")  # Babel sees that in "50% of".
    entries = io.BytesIO()
    write_po(entries, po, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    return f"{header}\n\n{entries.getvalue().decode()}".rstrip() + "\n"


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")
