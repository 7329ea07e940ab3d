"""`holecard odds`: the value of each move on a hand, or a rule set's house edge."""

import argparse
import json
import sys

from blackjack import Card, Rules
from blackjack.coach import Advice, advise_hand, cell_for_total, house_edge_percent, solve_cell
from blackjack.coach.chart import card_name
from bot.cli.options import USAGE_ERROR, add_rules_option, add_set_option, chosen_rules
from bot.cli.typed_cards import Total, read_cards, read_total


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_option(parser, "the rule set to start from (default: classic)")
    add_set_option(parser)
    parser.add_argument(
        "--hand", metavar="CARDS", help='your cards, such as "10 6" or A7, or a total: "soft 18"'
    )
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
    rules = chosen_rules(arguments)
    if arguments.hand is None:
        if arguments.up is not None or arguments.seen is not None:
            raise ValueError("--up and --seen need --hand")
        edge = house_edge_percent(rules)
        return json.dumps({"house_edge_percent": edge}) if arguments.json else _edge_text(edge)

    upcard = _upcard(rules, arguments.up or "")
    seen = read_cards(arguments.seen or "")
    if total := read_total(arguments.hand):
        if seen:
            raise ValueError('--seen needs the hand\'s own cards, such as "10 6", not a total')
        return _chart_answer(rules, total, upcard, as_json=arguments.json)
    hand = read_cards(arguments.hand)
    if len(hand) == 1 and rules.has_hole_card:
        raise ValueError(
            f"a hand has at least two cards under {rules.preset} rules: "
            f'for a total, write "hard {hand[0].get_rank_value()}"'
        )
    advice = advise_hand(rules, hand, upcard, seen)
    if arguments.json:
        return json.dumps({"values": dict(advice.values), "best": advice.best})
    return _advice_text(advice)


def _upcard(rules: Rules, text: str) -> Card | None:
    cards = read_cards(text)
    if len(cards) > 1:
        raise ValueError(f"--up takes one card, not {len(cards)}")
    if rules.has_hole_card and not cards:
        raise ValueError("--hand needs --up, the house's upcard")
    if cards and not rules.has_hole_card:
        raise ValueError(f"the house has no upcard under {rules.preset} rules: leave it out")
    return cards[0] if cards else None


def _chart_answer(rules: Rules, total: Total, upcard: Card | None, *, as_json: bool) -> str:
    points = upcard.get_rank_value() if upcard else None
    solved = solve_cell(rules, cell_for_total(rules, total.points, points, soft=total.soft))
    if as_json:
        return json.dumps({"best": solved.move, "fallback": solved.fallback})
    against = f" against {card_name(points)}" if points else ""
    otherwise = f", or {solved.fallback} if you can't" if solved.fallback != solved.move else ""
    return (
        f"The chart's move on {total}{against}: {solved.move}{otherwise}.\n"
        "Name the cards to see what each move is worth."
    )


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
