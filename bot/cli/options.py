"""Options that several commands take."""

import argparse

from blackjack import PRESETS, Rules

USAGE_ERROR = 2


def add_rules_option(parser: argparse.ArgumentParser, help_text: str) -> None:
    parser.add_argument(
        "--rules", type=str.lower, choices=PRESETS, default="classic", help=help_text
    )


def add_set_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="changes",
        metavar="KEY=VALUE",
        help="change a rule, such as decks=2; may be repeated",
    )


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    """The rules that `--rules` and `--set` name. Raises `ValueError` with the reason."""
    values = {}
    # A program that calls a command's `run` may give no changes.
    for change in getattr(arguments, "changes", ()):
        key, equals, value = change.partition("=")
        if not equals:
            raise ValueError(f"--set takes KEY=VALUE, such as decks=2, not {change!r}")
        values[key.strip().lower()] = value
    return PRESETS[arguments.rules].changed(values)
