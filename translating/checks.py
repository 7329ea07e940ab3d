"""What is wrong in a catalogue, and how much of the source it covers."""

import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message

from bot.language import catalogue, locales
from bot.language.entries import BUTTON
from bot.ui.translator import MAX_COMMAND_LENGTH, CommandTranslator, command_length, texts_in
from translating.source import command_tree

_PRESS = re.compile(r"[Pp]ress \*\*(.+?)\*\*")


def faults_in(path: Path) -> Iterator[str]:
    """An entry that is missing or out of date is no fault: it is shown in English."""
    if not locales.serves_discord(path.stem):
        yield f"{path.name} is not named for one of Discord's locales, such as pt-BR"
    try:
        po = _read(path)
    except ValueError as error:
        yield f"{path.name} cannot be read: {error}"
        return
    for message in _translated(po):
        for fault in (*catalogue.faults_of(message, po), *_misnamed_buttons(message, po)):
            yield f"{path.name}, line {message.lineno}: {catalogue.key_of(message)[1]!r} {fault}"


async def overlong_commands() -> Iterator[str]:
    tree = command_tree()
    commands = tree.get_commands()
    keys = frozenset(key for command in commands for key, _ in texts_in(command.to_dict(tree)))
    translator = CommandTranslator(keys, None)
    lengths = {
        command.name: command_length(await command.get_translated_payload(tree, translator))
        for command in commands
    }
    return (
        f"/{name} has {length} characters, counting each description in its longest language, "
        f"and Discord takes {MAX_COMMAND_LENGTH}"
        for name, length in lengths.items()
        if length > MAX_COMMAND_LENGTH
    )


def coverage(path: Path, template: Catalog) -> int:
    """How many of the template's entries a reader gets in this language."""
    po = _read(path)
    sound = {catalogue.key_of(one) for one in _translated(po) if not catalogue.faults_of(one, po)}
    return sum(catalogue.key_of(message) in sound for message in template)


def _read(path: Path) -> Catalog:
    return catalogue.parse(path.read_text(encoding="utf-8-sig"), strict=True)


def _translated(po: Catalog) -> list[Message]:
    return [message for message in po if message.id and catalogue.is_translated(message)]


def _misnamed_buttons(message: Message, po: Catalog) -> Iterator[str]:
    for english in _PRESS.findall(catalogue.english_of(message)[-1]):
        button = po.get(english, BUTTON)
        if button and catalogue.is_translated(button) and "{" not in english:
            label = f"**{button.string}**"
            if not all(label in form for form in catalogue.forms_of(message)):
                yield f"does not call the button by its label, {label}"
