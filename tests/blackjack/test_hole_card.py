import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack import Card, Deck, Game, Hand, Phase, Rank, StackedDeck, Suit, parse_cards
from blackjack.record import write_record
from tests.support.game import SEEDED, bets_under, deal, rule_sets, secrets


@settings(SEEDED, max_examples=150)
@given(rule_sets().filter(lambda rules: rules.has_hole_card), secrets, st.booleans(), st.data())
def test_no_view_depends_on_the_hole_card_before_the_showdown(rules, secret, together, data):
    bets = data.draw(bets_under(rules))
    deck = Deck(8, secret)
    cards = [deck.deal(Hand()) for _ in range(150)]
    games = []
    for rank in Rank:
        cards[2 * len(bets) + 1] = Card(rank, Suit.CLUBS)
        games.append(Game(rules, StackedDeck(cards), bets, together=together))

    while games := [game for game in games if game.phase is not Phase.SETTLED]:
        view = games[0].view()
        assert all(game.view() == view for game in games)
        assert (len(view.house.cards), view.house.has_hidden_card) == (1, True)
        seat = data.draw(st.sampled_from(view.acting_seats))
        move = data.draw(st.sampled_from(view.seat(seat).legal_moves))
        for game in games:
            game.play(seat, move)


@settings(SEEDED, max_examples=100)
@given(rule_sets().filter(lambda rules: rules.naturals), secrets, st.booleans(), st.data())
def test_without_a_peek_nothing_gives_a_natural_away_before_the_showdown(
    rules, secret, together, data
):
    rules, deck = rules.changed({"peek": False}), Deck(8, secret)
    bets = data.draw(bets_under(rules))
    cards = [deck.deal(Hand()) for _ in range(150)]
    cards[len(bets)], hole = data.draw(st.permutations(parse_cards("A K")))
    games = []
    for card in (hole, Card.parse("7")):
        cards[2 * len(bets) + 1] = card
        games.append(Game(rules, StackedDeck(cards), bets, together=together))
    natural, plain = games

    while plain.acting_seats:
        view = plain.view()
        assert natural.view() == view
        seat = data.draw(st.sampled_from(view.acting_seats))
        move = data.draw(st.sampled_from(view.seat(seat).legal_moves))
        for game in games:
            game.play(seat, move)
    assert (natural.view().house.natural, plain.view().house.natural) == (True, False)


def test_a_round_under_way_has_no_record():
    with pytest.raises(ValueError, match="must be settled"):
        write_record(deal("10 6", house="10 9"), bytes(32), "")
