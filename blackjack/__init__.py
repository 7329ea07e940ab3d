"""Blackjack as a library: synchronous, with no I/O and no clock. docs/library.md is a tour."""

from blackjack.cards import Card, Rank, Suit, parse_cards
from blackjack.deck import Deck, StackedDeck
from blackjack.game import Game
from blackjack.hand import Hand
from blackjack.invalid_rules import InvalidRules, RuleFault
from blackjack.moves import Decision, IllegalMove, Move, Objection, Phase
from blackjack.outcomes import Outcome, Result
from blackjack.players import GenericPlayer, House, Player
from blackjack.rules import CASINO, CLASSIC, MAX_SEATS, PRESETS, SIMPLE, Rules
from blackjack.view import HandView, HouseView, RoundView, SeatView

__all__ = [
    "CASINO",
    "CLASSIC",
    "MAX_SEATS",
    "PRESETS",
    "SIMPLE",
    "Card",
    "Decision",
    "Deck",
    "Game",
    "GenericPlayer",
    "Hand",
    "HandView",
    "House",
    "HouseView",
    "IllegalMove",
    "InvalidRules",
    "Move",
    "Objection",
    "Outcome",
    "Phase",
    "Player",
    "Rank",
    "Result",
    "RoundView",
    "RuleFault",
    "Rules",
    "SeatView",
    "StackedDeck",
    "Suit",
    "parse_cards",
]
