"""Options that several commands take."""

import argparse

from blackjack import PRESETS


def add_rules_option(parser: argparse.ArgumentParser, help_text: str) -> None:
    parser.add_argument(
        "--rules", type=str.lower, choices=PRESETS, default="classic", help=help_text
    )
