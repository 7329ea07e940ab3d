"""A language's translations, read from its .po file when they are first needed."""

import gettext
import logging
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from functools import cache

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from bot.language import entries, locales
from bot.language.conventions import Conventions, conventions_of

log = logging.getLogger(__name__)

Key = tuple[str, str]
"""A context, which may be empty, and the English: of a plural, its singular."""


@dataclass(frozen=True, eq=False)
class Catalogue:
    code: str = locales.SOURCE
    conventions: Conventions = field(default_factory=Conventions)
    texts: Mapping[Key, str] = field(default_factory=dict)
    plurals: Mapping[Key, tuple[str, ...]] = field(default_factory=dict)
    form_for: Callable[[int], int] = bool
    """Which of a plural's forms goes with a count."""


@cache
def load(code: str) -> Catalogue:
    """Only its sound entries, so that any other is shown in English."""
    conventions = conventions_of(code)  # First, so that reading reuses the memory that it frees.
    po = _read(code)
    sound = [message for message in po if message.id and _is_usable(message, po, code)]
    return Catalogue(
        code,
        conventions,
        {key_of(one): forms_of(one)[0] for one in sound if not one.pluralizable},
        {key_of(one): forms_of(one) for one in sound if one.pluralizable},
        _plural_rule(po.plural_expr, po.num_plurals),
    )


def command_texts(code: str, keys: Set[Key]) -> dict[Key, str]:
    """For registering the commands. Each start needs every language's, so it reads no more."""
    contexts = {f'msgctxt "{context}"' for context, _ in keys}
    po = _read(code, lambda entry: any(context in entry for context in contexts))
    found = (po.get(english, context) for context, english in keys)
    return {key_of(one): forms_of(one)[0] for one in found if one and _is_usable(one, po, code)}


def key_of(message: Message) -> Key:
    return message.context or "", english_of(message)[0]


def english_of(message: Message) -> tuple[str, ...]:
    return (message.id,) if isinstance(message.id, str) else tuple(message.id)


def forms_of(message: Message) -> tuple[str, ...]:
    string = message.string or ""
    return (string,) if isinstance(string, str) else tuple(string)


def is_translated(message: Message) -> bool:
    return any(forms_of(message)) and not message.fuzzy


def faults_of(message: Message, po: Catalog) -> list[str]:
    context, form_for = message.context or "", _plural_rule(po.plural_expr, po.num_plurals)
    return list(entries.faults(context, english_of(message), forms_of(message), form_for))


def parse(text: str, *, strict: bool = False) -> Catalog:
    """Raises `ValueError` if the header is unusable, or with `strict` for any bad line."""
    try:
        po = read_po(text.split("\n"), abort_invalid=strict)
    except PoFileError as error:
        raise ValueError(f"line {error.lineno + 1}: {error.line}") from error
    _plural_rule(po.plural_expr, po.num_plurals)
    return po


def _read(code: str, wanted: Callable[[str], bool] = bool) -> Catalog:
    try:
        header, *rest = locales.path_of(code).read_text(encoding="utf-8-sig").split("\n\n")
        return parse("\n\n".join([header, *filter(wanted, rest)]))
    except (OSError, ValueError) as error:
        log.warning("%s.po cannot be read, so English is used: %s", code, error)
        return Catalog()


def _is_usable(message: Message, po: Catalog, code: str) -> bool:
    if not is_translated(message):
        return False
    faults = faults_of(message, po)
    for fault in faults:
        log.warning("In %s.po, %r %s, so English is used", code, key_of(message)[1], fault)
    return not faults


@cache
def _plural_rule(expression: str, forms: int) -> Callable[[int], int]:
    rule = gettext.c2py(expression)
    if any(rule(count) not in range(forms) for count in (*range(200), 10**6)):
        raise ValueError(f"Plural-Forms has a rule for more than {forms} forms")
    return rule
