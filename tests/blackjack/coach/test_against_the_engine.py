"""What the coach calculates is what the real engine pays."""

from collections import Counter
from dataclasses import replace

import pytest

from blackjack import CASINO, Game, Move, StackedDeck, parse_cards
from blackjack.coach import house_edge_percent, shoe
from blackjack.coach.advice import on_position
from blackjack.coach.position import Position
from blackjack.deck import OutOfCards
from tests.support.coached import CHANGES, PLAIN, Estimate, losses
from tests.support.game import BET, play

ROUNDS = 2000
TWO_DECKS = CASINO.changed({"decks": 2, "insurance": False, "resplit_aces": True})


def every_ending(rules, cards, unseen, moves, chance=1.0):
    """Each way that the round can go, with its chance: these moves, then split or else stand."""
    try:
        game = Game(rules, StackedDeck(" ".join(cards)), {1: BET})
        if not game.acting_seats:  # The peek has ended it.
            return
        play(game, moves)
        while legal := game.legal_moves(1):
            game.play(1, Move.SPLIT if Move.SPLIT in legal else Move.STAND)
    except OutOfCards:
        for card, count in unseen.items():
            share = chance * count / unseen.total()
            yield from every_ending(rules, [*cards, card], unseen - Counter([card]), moves, share)
    else:
        yield chance, game.view().seat(1).net_cents / BET


def worth(rules, first, later, unseen, moves):
    """`first` is dealt before the hole card, which is any unseen one, and `later` after it."""
    endings = [
        ending
        for hole, count in unseen.items()
        for ending in every_ending(
            rules, [*first, hole, *later], unseen - Counter([hole]), moves, count
        )
    ]
    return sum(chance * net for chance, net in endings) / sum(chance for chance, _ in endings)


def counts(unseen):
    kinds = shoe.kinds_of(parse_cards(" ".join(unseen.elements())))
    return tuple(map(kinds.count, shoe.KINDS))


# Every split hand here stands, so the order of the cards is all there is to get right.
@pytest.mark.parametrize("peek", [True, False])
@pytest.mark.parametrize("resplitting", [False, True], ids=["first split", "with a hand waiting"])
@pytest.mark.parametrize(
    ("pair", "upcard", "unseen", "split_hands"),
    [
        ("A", "10", {"A": 4, "7": 3, "10": 6}, 4),
        ("A", "A", {"A": 3, "6": 3, "10": 5}, 3),
        ("9", "8", {"9": 5, "10": 6}, 4),
    ],
)
def test_a_resplit_is_worth_what_every_order_of_the_cards_pays(
    pair, upcard, unseen, split_hands, resplitting, peek
):
    rules = TWO_DECKS.changed({"peek": peek, "split_hands": split_hands})
    first, unseen = [pair, upcard, pair], Counter(unseen)
    later, before = ([pair], "split") if resplitting else ([], "")
    kind, upcard_kind = shoe.kinds_of(parse_cards(f"{pair} {upcard}"))
    position = replace(
        Position.unsplit(rules, (kind, kind), upcard_kind),
        unseen=counts(unseen),
        hands_held=1 + resplitting,
        hands_waiting=int(resplitting),
    )
    values = on_position(position).values
    split, stand = (worth(rules, first, later, unseen, f"{before} {m}") for m in ("split", "stand"))
    assert values[Move.SPLIT] - values[Move.STAND] == pytest.approx(split - stand, abs=1e-12)


@pytest.fixture(scope="module")
def plain_losses():
    return losses(PLAIN, ROUNDS)


@pytest.mark.slow
@pytest.mark.parametrize("change", ["double_on=10-11", "resplit_aces=yes", "peek=no"])
def test_a_coached_player_loses_the_house_edge(change, plain_losses):
    """`python -m benchmarks edges` plays far more rounds."""
    rules = PLAIN.changed(CHANGES[change])
    edge, lost = house_edge_percent(rules), losses(rules, ROUNDS)
    assert lost != plain_losses
    assert Estimate.of(lost).covers(edge)
    assert Estimate.of_change(lost, plain_losses).covers(edge - house_edge_percent(PLAIN))
