"""What is wrong with something that the bot has sent in the pseudo-language."""

import re
from functools import cache

import discord

from bot.language.entries import LIMITS, VERBATIM
from bot.language.locales import NAMES as LANGUAGE_NAMES
from bot.ui.page import Abilities
from tests.support.languages.pseudo import CURRENCY, in_english
from tests.support.standin.errors import Rejected
from tests.support.standin.limits import check_message
from translating.source import command_tree

_NOT_WORDS = re.compile(r"\b[0-9a-f]{8,}\b|\b\d+\.\d+\.\d+\b|\d[KMBT]\b|\b[A-Z]\b")
"""Digests, versions, abbreviated amounts, and the letters of cards and charts."""
_ENGLISH_NUMBER = re.compile(r"\d,\d{3}\b|\d\.\d\d?\b")
_ESCAPED_CURRENCY = f"\\{CURRENCY}"
_MARKDOWN = {"content", "embeds.title", "embeds.description", "fields.name", "fields.value"}
_PLAIN = {
    "footer.text": 2048,
    "author.name": 256,
    "attachments.description": 1024,
    "choices.name": LIMITS["choice"],
    "components.label": LIMITS["button"],
    "components.placeholder": LIMITS["menu"],
    "component.placeholder": LIMITS["form hint"],
    "options.label": LIMITS["menu"],
    "options.description": LIMITS["menu"],
    "title": LIMITS["form"],
}
_FORM_LABEL = discord.ComponentType.label.value


def faults_in_text(text, allowed=(), *, markdown=False):
    """`allowed` has the words that are users' own, such as their names."""
    own = re.sub(rf"{_names(tuple(allowed))}|{VERBATIM.pattern}", " ", text)
    own = _NOT_WORDS.sub(" ", own)
    if words := re.findall("[A-Za-z]+", own):
        yield f"untranslated, or too long for its place: {' '.join(dict.fromkeys(words))}"
    if "$" in own:
        yield "money that was not written by language.money"
    if number := _ENGLISH_NUMBER.search(own):
        yield f"a number that was not written by language.number: {number[0]}"
    if markdown and CURRENCY in own.replace(_ESCAPED_CURRENCY, ""):
        yield "money from language.plain, where Discord reads Markdown"
    if not markdown and _ESCAPED_CURRENCY in own:
        yield "money that needs language.plain, since Discord reads no Markdown there"


def faults_in_payload(payload, allowed=()):
    """Of a message, a form or autocomplete's suggestions, as JSON."""
    if payload.get("content") or payload.get("embeds"):
        parts = {"content": "", "embeds": [], "components": []}
        try:
            check_message({key: payload.get(key) or parts[key] for key in parts}, ())
        except Rejected as error:
            yield f"Discord would refuse it: {error}"
    for place, text, limit in _texts(payload):
        faults = list(faults_in_text(text, allowed, markdown=place in _MARKDOWN))
        if limit and len(text) > limit:
            faults.append(f"{len(text)} characters, where Discord takes {limit}")
        yield from (f"{fault}\n    in {place}: {in_english(text)!r}" for fault in faults)


def assert_translated(page, *allowed):
    """For a `Page` that a test has made by itself, in the `pseudo` language."""
    arguments = page.to_send(Abilities())
    payload = {
        "content": arguments["content"],
        "embeds": [embed.to_dict() for embed in arguments["embeds"]],
        "components": arguments["view"].to_components(),
        "attachments": [{"description": file.description} for file in arguments.get("files", ())],
    }
    assert_none(faults_in_payload(payload, allowed))


def assert_none(faults):
    listed = "\n".join(dict.fromkeys(faults))
    if listed:
        raise AssertionError(f"In the pseudo-language:\n{listed}")


def _texts(node, parent=""):
    if isinstance(node, list):
        for child in node:
            yield from _texts(child, parent)
    elif isinstance(node, dict):
        for key, value in node.items():
            place = f"{parent}.{key}".lstrip(".")
            if not isinstance(value, str):
                yield from _texts(value, key)
            elif node.get("type") == _FORM_LABEL and key == "label":
                yield "a form's label", value, LIMITS["form"]
            elif place in _MARKDOWN or place in _PLAIN:
                yield place, value, _PLAIN.get(place)


@cache
def _names(allowed):
    commands = [f"/{command.qualified_name}" for command in command_tree().walk_commands()]
    names = sorted({*allowed, *commands, *LANGUAGE_NAMES.values(), "Holecard"}, key=len)
    return rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, reversed(names)))})(?![A-Za-z])"
