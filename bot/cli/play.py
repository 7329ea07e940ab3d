"""`holecard play`: the console games."""

import argparse
import io
import os
import sys

from blackjack import PRESETS, SIMPLE
from bot.cli.options import add_rules_option
from bot.terminal import BlackJack, Table, shuffled_decks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_option(
        parser, "classic (the default), casino with every move, or simple with no bets"
    )
    parser.add_argument("--seed", help="any number or word: the same seed deals the same cards")


def run(arguments: argparse.Namespace) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may hold letters that the locale lacks.
    rules = PRESETS[arguments.rules]
    decks = shuffled_decks(rules, arguments.seed)
    game = BlackJack(decks) if rules is SIMPLE else Table(rules, decks)
    try:
        game.play()
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain on flushing again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
