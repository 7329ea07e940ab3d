"""Commands as they are registered: descriptions and choices translated, and names in English."""

import logging
from collections.abc import Iterator
from functools import cache
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.language import locales
from bot.language.catalogue import Key, command_texts
from bot.language.entries import CHOICE, COMMAND

log = logging.getLogger(__name__)

MAX_COMMAND_LENGTH = 8_000
_CONTEXTS = {
    Location.command_description: COMMAND,
    Location.group_description: COMMAND,
    Location.parameter_description: COMMAND,
    Location.choice_name: CHOICE,
}

Payload = dict[str, Any]


class CommandTranslator(app_commands.Translator):
    def __init__(self, keys: frozenset[Key], offered: tuple[str, ...] | None) -> None:
        codes = {locale: locales.code_for(locale.value, offered) for locale in discord.Locale}
        self._texts = {
            locale: _texts(code, keys)
            for locale, code in codes.items()
            if code and code != locales.SOURCE
        }

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale in self._texts and context.location in _CONTEXTS:
            return self._texts[locale].get((_CONTEXTS[context.location], string.message))
        return None


_texts = cache(command_texts)


async def translated_commands(
    tree: app_commands.CommandTree[Any], offered: tuple[str, ...] | None
) -> list[Payload]:
    """One that is too long stays in English, since Discord would refuse them all."""
    commands = tree.get_commands()
    english = [command.to_dict(tree) for command in commands]
    keys = frozenset(key for payload in english for key, _ in texts_in(payload))
    translator = CommandTranslator(keys, offered)
    payloads = []
    for command, untranslated in zip(commands, english, strict=True):
        payload = await command.get_translated_payload(tree, translator)
        if command_length(payload) > MAX_COMMAND_LENGTH:
            log.warning("/%s is too long with its translations, so it has none", command.name)
            payload = untranslated
        _drop_languages_not_offered(payload, offered)
        payloads.append(payload)
    return payloads


def texts_in(payload: Payload, parent: str = "") -> Iterator[tuple[Key, str]]:
    """What there is to translate in a command, each with where it is, such as `/bet amount`."""
    where = f"{parent} {payload['name']}" if parent else f"/{payload['name']}"
    yield (COMMAND, payload["description"]), where
    for choice in payload.get("choices", ()):
        if choice["value"] not in locales.NAMES and any(map(str.isalpha, choice["name"])):
            yield (CHOICE, choice["name"]), where
    for option in payload.get("options", ()):
        yield from texts_in(option, where)


def command_length(payload: Payload) -> int:
    """As Discord counts it: every name, description and value, each in its longest language."""
    own = sum(
        max(map(len, [str(payload[key]), *payload.get(f"{key}_localizations", {}).values()]))
        for key in ("name", "description", "value")
        if key in payload
    )
    return own + sum(map(command_length, payload.get("options") or payload.get("choices", ())))


def _drop_languages_not_offered(payload: Payload, offered: tuple[str, ...] | None) -> None:
    for option in payload.get("options", ()):
        _drop_languages_not_offered(option, offered)
    if "choices" in payload:
        payload["choices"] = [
            choice
            for choice in payload["choices"]
            if choice["value"] not in locales.NAMES or locales.code_for(choice["value"], offered)
        ]
