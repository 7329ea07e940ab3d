"""An evening at the console: up to seven players with bankrolls, round after round."""

import itertools
from collections.abc import Iterator

from blackjack import Deck, Game, Rules
from blackjack.money import CENTS_PER_DOLLAR, dollars
from bot.terminal.console import confirm, until_players_leave
from bot.terminal.questions import ask_bet, ask_name, ask_player_count
from bot.terminal.round import Guest, Round
from bot.terminal.text import heading

STARTING_CENTS = 500 * CENTS_PER_DOLLAR


class Table:
    def __init__(self, rules: Rules, decks: Iterator[Deck]) -> None:
        """Raises `ValueError` if nobody could afford a first bet."""
        if rules.min_bet_cents > STARTING_CENTS:
            raise ValueError(
                f"min_bet ({dollars(rules.min_bet_cents)}) is more than the "
                f"{dollars(STARTING_CENTS)} that each player starts with"
            )
        self._rules = rules
        self._decks = decks
        self._guests: dict[int, Guest] = {}

    def play(self) -> None:
        with until_players_leave():
            self._welcome()
            self._seat_guests()
            for number in itertools.count(1):
                print(f"\n{heading(f'Round {number}')}")
                self._play_round()
                self._unseat_broke_guests()
                if not (self._guests and confirm("\nDo you want to play again")):
                    break

    def _welcome(self) -> None:
        rules = self._rules
        print(heading("Welcome to Blackjack!"))
        print("Get closer to 21 than the house does, without going over. Aces count 1 or 11.")
        pays = f"A blackjack pays {rules.blackjack_pays}" if rules.naturals else "A win pays 1:1"
        decks = f"{rules.decks} decks" if rules.decks > 1 else "One deck"
        print(f"{decks}. The house draws to 17. {pays}. Ctrl-C leaves.")
        print(*_unusual_rules(rules), "", sep="\n")

    def _seat_guests(self) -> None:
        for seat in range(1, ask_player_count() + 1):
            name = ask_name(seat, [guest.name for guest in self._guests.values()])
            self._guests[seat] = Guest(name, STARTING_CENTS)
        print(f"Each player starts with {dollars(STARTING_CENTS)}.")

    def _play_round(self) -> None:
        bets = {
            seat: ask_bet(guest.name, self._rules, guest.bankroll_cents)
            for seat, guest in self._guests.items()
        }
        Round(Game(self._rules, next(self._decks), bets), self._guests).play()

    def _unseat_broke_guests(self) -> None:
        least = self._rules.min_bet_cents
        for seat, guest in list(self._guests.items()):
            if guest.bankroll_cents < least:
                why = f"cannot bet {dollars(least)}" if guest.bankroll_cents else "is broke"
                print(f"{guest.name} {why} and leaves the table.")
                del self._guests[seat]


def _unusual_rules(rules: Rules) -> Iterator[str]:
    """What the questions in a round would not make plain."""
    if rules.hits_soft_17:
        yield "The house also draws on a soft 17."
    if rules.double_on != "any":
        yield f"You may double only on a hard {rules.double_on}."
    if rules.resplit_aces:
        yield "A split ace that draws an ace may be split again."
    if not rules.peek:
        yield "The house does not peek: its blackjack takes doubled and split stakes too."
