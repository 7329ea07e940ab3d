"""`holecard play`: the console games."""

import argparse
import io
import os
import sys

from blackjack import SIMPLE
from bot.cli.options import USAGE_ERROR, add_rules_option, add_set_option, chosen_rules
from bot.terminal import BlackJack, Table, shuffled_decks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_option(
        parser, "classic (the default), casino with every move, or simple with no bets"
    )
    add_set_option(parser)
    parser.add_argument("--seed", help="any number or word: the same seed deals the same cards")


def run(arguments: argparse.Namespace) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may hold letters that the locale lacks.
    try:
        rules = chosen_rules(arguments)
        decks = shuffled_decks(rules, arguments.seed)
        game = BlackJack(decks) if rules.preset == SIMPLE.preset else Table(rules, decks)
    except ValueError as error:
        print(f"holecard play: {error}", file=sys.stderr)
        return USAGE_ERROR
    try:
        game.play()
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain on flushing again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
