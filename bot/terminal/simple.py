"""The simple game: one player against the computer, with no bets."""

from collections.abc import Iterator, Sequence

from blackjack import SIMPLE, Card, Deck, Game, Hand, HandView, HouseView, Move, Outcome
from bot.terminal.console import confirm, pause, until_players_leave
from bot.terminal.decks import shuffled_decks
from bot.terminal.text import card_text, heading, news

_SEAT = 1
_INTRODUCTION = """\
It is you against the computer: get closer to 21 than it does, without going over.
Number cards count their number; jacks, queens and kings 10; aces always 11.
You draw first, one card at a time. Then the computer draws until it has 17 or more.
"""


class BlackJack:
    """Plays one game for each call of `play`, which produces all the output."""

    def __init__(self, decks: Iterator[Deck] | None = None) -> None:
        self._decks = decks or shuffled_decks(SIMPLE)

    def play(self) -> None:
        with until_players_leave():
            print(heading("Welcome to Blackjack!"))
            print(_INTRODUCTION)
            # The engine wants a stake, which this game never shows.
            game = Game(SIMPLE, next(self._decks), {_SEAT: SIMPLE.min_bet_cents})
            hand = self._player_turn(game)
            house = game.view().house
            if not hand.bust:
                self._computer_turn(house)
            print(f"\n{self._verdict(hand, house)}")

    def _player_turn(self, game: Game) -> HandView:
        held = game.players[_SEAT].hand
        print(_draw_line("You draw", held.cards))
        while not held.finished:
            if confirm("Do you want a hit"):
                game.play(_SEAT, Move.HIT)
                print(_draw_line("You draw", held.cards))
            else:
                game.play(_SEAT, Move.STAND)
        print(news("You bust!", -1) if held.is_bust else f"You stand on {held.total}.")
        return game.view().seats[0].hands[0]

    def _computer_turn(self, house: HouseView) -> None:
        print()
        for count in range(1, len(house.cards) + 1):
            pause()
            print(_draw_line("The computer draws", house.cards[:count]))
        stands = f"The computer stands on {house.total}."
        print(news("The computer busts!", 1) if house.bust else stands)

    def _verdict(self, hand: HandView, house: HouseView) -> str:
        match hand.result and hand.result.outcome:
            case Outcome.BUST:
                return news("The computer wins.", -1)
            case Outcome.LOSE:
                return news(f"The computer wins, {house.total} to {hand.total}.", -1)
            case Outcome.PUSH:
                return news(f"It's a tie at {hand.total}.", 0)
            case _:
                return news(
                    "You win!" if house.bust else f"You win, {hand.total} to {house.total}!", 1
                )


def _draw_line(who_draws: str, cards: Sequence[Card]) -> str:
    """The last of these cards, with its value and the running total."""
    card, total = cards[-1], Hand(cards, soft_aces=SIMPLE.soft_aces).total
    return f"{who_draws} {card_text(card)}, worth {card.get_rank_value()}. Total: {total}"
