"""`holecard odds`: the value of each move on a hand, or a rule set's house edge."""

import argparse
import json
import sys

from blackjack import PRESETS, Rules, parse_cards
from blackjack.coach import Advice, advise_hand, house_edge_percent
from bot.cli.options import add_rules_option

USAGE_ERROR = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_option(parser, "the rule set to start from (default: classic)")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="changes",
        metavar="KEY=VALUE",
        help="change a rule, such as decks=2; may be repeated",
    )
    parser.add_argument("--hand", metavar="CARDS", help='your cards, such as "10 6"')
    parser.add_argument("--up", metavar="CARD", help="the house's upcard")
    parser.add_argument("--seen", metavar="CARDS", help="any other cards that are face up")
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")


def run(arguments: argparse.Namespace) -> int:
    try:
        print(_answer(arguments))
    except ValueError as error:
        print(f"holecard odds: {error}", file=sys.stderr)
        return USAGE_ERROR
    return 0


def _answer(arguments: argparse.Namespace) -> str:
    rules = _rules(arguments.rules, arguments.changes)
    if arguments.hand is None:
        if arguments.up is not None or arguments.seen is not None:
            raise ValueError("--up and --seen need --hand")
        edge = house_edge_percent(rules)
        return json.dumps({"house_edge_percent": edge}) if arguments.json else _edge_text(edge)

    upcards = parse_cards(arguments.up or "")
    if len(upcards) > 1:
        raise ValueError(f"--up takes one card, not {len(upcards)}")
    if rules.has_hole_card and not upcards:
        raise ValueError("--hand needs --up, the house's upcard")
    hand, seen = parse_cards(arguments.hand), parse_cards(arguments.seen or "")
    advice = advise_hand(rules, hand, upcards[0] if upcards else None, seen)
    if arguments.json:
        return json.dumps({"values": dict(advice.values), "best": advice.best})
    return _advice_text(advice)


def _rules(preset: str, changes: list[str]) -> Rules:
    values = {}
    for change in changes:
        key, equals, value = change.partition("=")
        if not equals:
            raise ValueError(f"--set takes KEY=VALUE, such as decks=2, not {change!r}")
        values[key.strip().lower()] = value
    return PRESETS[preset].changed(values)


def _edge_text(edge: float) -> str:
    text = f"House edge: {edge:.3f}% of the initial bet, with best play."
    return f"{text} The players have the advantage." if edge < 0 else text


def _advice_text(advice: Advice) -> str:
    lines = ["Average result of each move, in initial bets:"]
    for move in sorted(advice.values, key=advice.loss):
        mark = "  best" if move is advice.best else ""
        lines.append(f"  {move:<10}{advice.values[move]:+.4f}{mark}")
    lines.append(f"The next card busts this hand {advice.bust_chance:.1%} of the time.")
    return "\n".join(lines)
