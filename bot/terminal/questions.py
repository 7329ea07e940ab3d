"""What the table asks its players, and which answers it takes."""

import re
from collections.abc import Collection, Sequence

from blackjack import MAX_SEATS, Move, Rules
from blackjack.money import CENTS_PER_DOLLAR, dollars
from bot.terminal.console import YES_OR_NO, BadAnswer, ask, confirm
from bot.terminal.text import HOUSE

_LONGEST_NAME = 32
_WHOLE_DOLLARS = re.compile(r"\$? ?([0-9]{1,9})(\.00?)?")
# S is taken by stand.
_KEYS = {Move.DOUBLE: "d", Move.SPLIT: "p", Move.SURRENDER: "r"}


def ask_player_count() -> int:
    def understand(answer: str) -> int:
        if answer not in map(str, range(1, MAX_SEATS + 1)):
            raise BadAnswer(f"Please give a number from 1 to {MAX_SEATS}.")
        return int(answer)

    return ask(f"How many players (1-{MAX_SEATS})?", understand)


def ask_name(seat: int, taken: Collection[str]) -> str:
    def understand(answer: str) -> str:
        name = answer or f"Player {seat}"
        if len(name) > _LONGEST_NAME:
            raise BadAnswer(f"Please keep it to {_LONGEST_NAME} characters.")
        if name.casefold() in map(str.casefold, (HOUSE, *taken)):
            raise BadAnswer("That name is taken. Please choose another.")
        return name

    return ask(f"Player {seat}, what is your name?", understand)


def ask_bet(name: str, rules: Rules, bankroll_cents: int) -> int:
    """A legal bet in cents, from a player who can afford the minimum."""
    least = rules.min_bet_cents
    most = rules.largest_bet(bankroll_cents) or least
    words = {"": least, "min": least, "max": most, "all": most}
    span = dollars(least) if least == most else f"{dollars(least)} to {dollars(most)}"

    def understand(answer: str) -> int:
        if answer.lower() in words:
            return words[answer.lower()]
        amount = _WHOLE_DOLLARS.fullmatch(answer)
        cents = int(amount[1]) * CENTS_PER_DOLLAR if amount else 0
        if rules.allows_bet(cents) and cents <= most:
            return cents
        if least == most:
            raise BadAnswer(f"You can bet only {span}. Press Enter to bet it.")
        raise BadAnswer(f"You can bet {span}, in steps of {dollars(rules.bet_step_cents)}.")

    offer = span if least == most else f"{span}, Enter for {dollars(least)}"
    return ask(f"{name}, you have {dollars(bankroll_cents)}. Your bet ({offer})?", understand)


def ask_insurance(name: str, cost_cents: int) -> Move:
    wanted = confirm(f"{name}, do you want insurance for {dollars(cost_cents)}")
    return Move.INSURE if wanted else Move.DECLINE


def ask_move(name: str, legal: Sequence[Move]) -> Move:
    if Move.HIT not in legal:
        return _ask_resplit(name)
    others = {move: key for move, key in _KEYS.items() if move in legal}
    answers = {word: Move.HIT if yes else Move.STAND for word, yes in YES_OR_NO.items()}
    answers |= {word: move for move, key in others.items() for word in (key, move.value)}

    def understand(answer: str) -> Move:
        if answer.lower() not in answers:
            choices = [
                "Y to hit",
                "N to stand",
                *(f"{k.upper()} to {m}" for m, k in others.items()),
            ]
            raise BadAnswer(f"Please answer {_one_of(choices)}.")
        return answers[answer.lower()]

    offers = [f"{move} ({key.upper()})" for move, key in others.items()]
    rest = f", or to {_one_of(offers)}" if offers else ""
    return ask(f"{name}, do you want a hit (Y or N){rest}?", understand)


def _ask_resplit(name: str) -> Move:
    """A split ace cannot hit, so the word for that must not pass for a yes."""
    answers = dict.fromkeys(("y", "yes", _KEYS[Move.SPLIT], "split"), Move.SPLIT)
    answers |= {word: Move.STAND for word, yes in YES_OR_NO.items() if not yes}

    def understand(answer: str) -> Move:
        if answer.lower() not in answers:
            raise BadAnswer("A split ace takes one card. Please answer Y to split or N to stand.")
        return answers[answer.lower()]

    return ask(f"{name}, do you want to split the aces again (Y or N)?", understand)


def _one_of(choices: Sequence[str]) -> str:
    *first, last = choices
    return f"{', '.join(first)} or {last}" if first else last
