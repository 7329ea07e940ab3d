"""Scenes to draw, made by playing real rounds."""

import random
from io import BytesIO

from PIL import Image

from blackjack import CASINO, Deck, Game, Move, StackedDeck
from bot.ui.pictures import Scene, SceneSeat

NAMES = ("Ace", "Дилер", "high_roller_with_a_very_long_tag", "🎲 Lucky 🎲", "玩家", "Zoë", "Τύχη")


def image_of(picture):
    return Image.open(BytesIO(picture.png))


def scene_of(game, names=NAMES):
    seats = tuple(
        SceneSeat(number, names[number - 1], player.bet_cents)
        for number, player in game.players.items()
    )
    return Scene(game.rules, seats, game.view())


def stacked(cards, moves="", *, seats=1, rules=CASINO, cents=10_000, names=NAMES, together=False):
    """The scene after `moves`, each made by the first seat that is waited for."""
    bets = dict.fromkeys(range(1, seats + 1), cents)
    game = Game(rules, StackedDeck(cards), bets, together=together)
    for move in moves.split():
        game.play(game.acting_seats[0], Move(move))
    return scene_of(game, names)


def random_round(seed, seats, rules=CASINO):
    """Every scene of a round in which players split when they can and otherwise guess."""
    chance = random.Random(seed)
    bets = {
        seat: chance.randrange(rules.min_bet_cents, rules.max_bet_cents + 1, rules.bet_step_cents)
        for seat in chance.sample(range(1, 8), seats)
    }
    game = Game(rules, Deck(rules.decks, chance.randbytes(32)), bets)
    yield scene_of(game)
    while game.acting_seats:
        seat = game.acting_seats[0]
        moves = game.legal_moves(seat)
        game.play(seat, Move.SPLIT if Move.SPLIT in moves else chance.choice(moves))
        yield scene_of(game)


def all_split(*, seats=7, hits=0, pair="8", draws="3♦ K♥ 10♣ 9♠", **options):
    """The showdown after every seat has split to four hands and hit each `hits` times."""
    deal = f"{pair}♠ " * seats + "7♦ " + f"{pair}♥ " * seats + "J♣ "
    cards = f"{pair}♦ {pair}♣ " + "".join(f"{card} " + "A♥ " * hits for card in draws.split())
    moves = "split " * 3 + ("hit " * hits + "stand ") * 4
    return stacked(deal + cards * seats, moves * seats, seats=seats, **options)
