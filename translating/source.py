"""Finds the English that there is to translate: in the source, and in the commands.

Babel's own extractor cannot read a context that is given by keyword.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import discord
from discord import app_commands

from bot.language.entries import BUTTON, PLACEHOLDER
from bot.ui.translator import texts_in
from cogs import COGS

ROOT = Path(__file__).parent.parent
_FOR_TRANSLATORS = "# Translators:"


@dataclass(frozen=True)
class Text:
    context: str
    english: tuple[str, ...]
    """One text, or a singular and a plural."""
    file: str
    note: str = ""


class BadSource(Exception):
    """A sentence that is written so that it cannot be translated."""


def all_texts() -> Iterator[Text]:
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]):
        code = path.read_text(encoding="utf-8")
        if "language" in code:
            yield from texts_in_code(code, path.relative_to(ROOT).as_posix())
    tree = command_tree()
    for command in tree.get_commands():
        file = f"{(command.module or '').replace('.', '/')}.py"
        for (context, english), where in texts_in(command.to_dict(tree)):
            yield Text(context, (english,), file, where)


def command_tree() -> app_commands.CommandTree[discord.Client]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    tree = app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    for cog in (cog_class() for cog_class in COGS):
        for command in [cog.app_command] if cog.app_command else cog.get_app_commands():
            tree.add_command(command)
    return tree


def texts_in_code(code: str, file: str) -> Iterator[Text]:
    lines = code.splitlines()
    for call in ast.walk(ast.parse(code)):
        if isinstance(call, ast.Call) and call.args:
            try:
                for context, english in _texts_of(call):
                    yield Text(context, english, file, _note_above(lines, call.lineno))
            except BadSource as error:
                raise BadSource(f"{file}, line {call.lineno}: {error}") from None


def _texts_of(call: ast.Call) -> Iterator[tuple[str, tuple[str, ...]]]:
    found: list[tuple[str, ...]]
    match call.func:
        case ast.Attribute(value=ast.Name(id="self")):
            return  # One of Language's methods, calling another.
        case ast.Name(id="Phrase"):
            yield _context(call), (_literal(call.args[0]),)
            return
        case ast.Attribute(attr="say"):
            context, found = _context(call), [(one,) for one in _either(call.args[0], phrases=True)]
        case ast.Attribute(attr="label"):
            context, found = BUTTON, [(one,) for one in _either(call.args[0], phrases=False)]
        case ast.Attribute(attr="plural"):
            context, found = _context(call), [(_literal(call.args[0]), _literal(call.args[1]))]
        case _:
            return
    for english in found:
        _check_values(call, english)
        yield context, english


def _either(node: ast.expr, *, phrases: bool) -> list[str]:
    if isinstance(node, ast.IfExp):
        return [*_either(node.body, phrases=phrases), *_either(node.orelse, phrases=phrases)]
    is_built = isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp)
    return [_literal(node)] if is_built or not phrases else []


def _literal(node: ast.expr) -> str:
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        raise BadSource("write the English out whole, with {placeholders} for what varies")
    if {"{", "}"} & set(PLACEHOLDER.sub("", node.value)):
        raise BadSource("a placeholder is a plain name, such as {amount}")
    return node.value


def _context(call: ast.Call) -> str:
    return next((_literal(one.value) for one in call.keywords if one.arg == "context"), "")


def _check_values(call: ast.Call, english: tuple[str, ...]) -> None:
    given = {keyword.arg for keyword in call.keywords} - {"context"}
    first, *plural = (set(PLACEHOLDER.findall(text)) for text in english)
    if plural and first - plural[0] - {"count"}:
        raise BadSource("the plural lacks a placeholder of the singular")
    missing = first.union(*plural) - given - ({"count"} if plural else set())
    if missing and None not in given:
        raise BadSource(f"no value is given for {{{min(missing)}}}")


def _note_above(lines: list[str], number: int) -> str:
    above = (line.strip() for line in reversed(lines[: number - 1]))
    comment = " ".join(reversed(list(takewhile(lambda line: line.startswith("#"), above))))
    return comment.partition(_FOR_TRANSLATORS)[2].replace(" # ", " ").strip()
