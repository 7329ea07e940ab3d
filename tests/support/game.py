"""Ways to set up rounds, by hand and at random."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from blackjack import CASINO, CLASSIC, SIMPLE, Deck, Game, Move, Rules, StackedDeck
from blackjack.record import write_record

BET = 10_000
SEEDED = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)


def deal(*hands, house, draws="", rules=CASINO, together=False):
    """A round with $100 on each of these two-card hands, and `draws` next in the deck."""
    firsts, seconds = zip(*(hand.split() for hand in (*hands, house)), strict=True)
    deck = StackedDeck(" ".join([*firsts, *seconds, draws]))
    return Game(rules, deck, dict.fromkeys(range(1, len(hands) + 1), BET), together=together)


def play(game, moves):
    """Make each move for the first seat that is to act."""
    for move in moves.split():
        game.play(game.acting_seats[0], Move(move))
    return game


def play_out(game, choose):
    """Settle the round, with `choose` picking among the seats to act and among their moves."""
    while game.acting_seats:
        seat = choose(game.acting_seats)
        game.play(seat, choose(game.legal_moves(seat)))
    return game


def random_record(chance, rules=CASINO, together=False):
    secret, client_seed = chance.randbytes(32), "11-22-33"
    bets = dict.fromkeys((1, 2, 5), BET)
    game = Game(rules, Deck(rules.decks, secret, client_seed), bets, together=together)
    return write_record(play_out(game, chance.choice), secret, client_seed)


def results(game, seat=1):
    """Each hand's outcome and net dollars."""
    hands = game.view().seat(seat).hands
    return [(hand.result.outcome, hand.result.net_cents / 100) for hand in hands]


secrets = st.binary(min_size=32, max_size=32)


@st.composite
def rule_sets(draw):
    """Any valid rule set, most of them with several casino moves."""
    step = draw(st.sampled_from([1, 5, 7, 100]))
    least = step * draw(st.integers(1, 3))
    keys = {
        "preset": draw(st.sampled_from([CASINO, CASINO, CLASSIC, CLASSIC, SIMPLE])).preset,
        "decks": draw(st.integers(1, 8)),
        "min_bet": least,
        "max_bet": least + step * draw(st.integers(0, 9)),
        "bet_step": step,
    }
    if keys["preset"] == "simple":
        return Rules(**keys)
    mostly = st.sampled_from([True, True, False])
    pays = draw(st.sampled_from(["3:2", "6:5", "1:1", "none"]))
    double, split_hands = draw(mostly), draw(st.sampled_from([4, 3, 2, 1]))
    peek = pays == "none" or draw(mostly)
    return Rules(
        **keys,
        blackjack_pays=pays,
        hits_soft_17=draw(st.booleans()),
        double=double,
        double_after_split=double and split_hands > 1 and draw(mostly),
        split_hands=split_hands,
        surrender=pays != "none" and peek and draw(mostly),
        insurance=pays != "none" and draw(mostly),
        double_on=draw(st.sampled_from(["any", "any", "9-11", "10-11"])) if double else "any",
        resplit_aces=split_hands > 2 and draw(st.booleans()),
        peek=peek,
    )


def bets_under(rules):
    amounts = range(rules.min_bet_cents, rules.max_bet_cents + 1, rules.bet_step_cents)
    return st.dictionaries(st.integers(1, 7), st.sampled_from(amounts), min_size=1)
