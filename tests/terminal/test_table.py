import itertools

import pytest

from blackjack import CASINO, CLASSIC, StackedDeck
from bot.terminal import Table


def table(cards, rules=CLASSIC):
    """A table that deals these cards in every round."""
    return Table(rules, map(StackedDeck, itertools.repeat(cards))).play


def test_a_classic_round_from_welcome_to_goodbye(session):
    lines = session(table("AD 10H 7H 6C 6S 9C 4S 7S 2D"), "2,Ann,Bob,,100,Y,n,hit,no")
    assert lines[0] == "Welcome to Blackjack!"
    assert [line.strip() for line in lines[4:] if line] == [
        "How many players (1-7)? 2",
        "Player 1, what is your name? Ann",
        "Player 2, what is your name? Bob",
        "Each player starts with $500.",
        "Round 1",
        "Ann, you have $500. Your bet ($100)?",
        "Bob, you have $500. Your bet ($100)? 100",
        "Ann AD 6C (7 or 17)",
        "Bob 10H 6S (16)",
        "House 7H xx",
        "Ann, do you want a hit (Y or N)? Y",
        "Ann AD 6C 4S (21)",
        "Ann, do you want a hit (Y or N)? n",
        "House 7H xx",
        "Bob 10H 6S (16)",
        "Bob, do you want a hit (Y or N)? hit",
        "Bob 10H 6S 7S (23)",
        "Bob busts.",
        "The house turns its card.",
        "House 7H 9C (16)",
        "The house draws.",
        "House 7H 9C 2D (18)",
        "Ann wins $100 with 21. Bankroll: $600",
        "Bob loses $100 with 23. Bankroll: $400",
        "Do you want to play again (Y or N)? no",
        "Thanks for playing.",
    ]


def test_a_broke_player_leaves_and_the_others_play_on(session):
    lines = session(table("10 10 10 6 9 9"), "2,Ann,Bob," + ",,n,n,y," * 5 + ",n,n")
    after = lines[lines.index("Ann is broke and leaves the table.") + 1 :]
    assert "Bob pushes with 19. Bankroll: $500" in lines
    assert "Round 6" in after
    assert not any("Ann" in line for line in after)


def test_the_game_ends_when_nobody_can_bet(session):
    lines = session(table("10 10 6 9", CASINO), "1,Ann,490,n,y,10,r")
    assert lines[-4:] == [
        "Ann loses $5 by surrender. Bankroll: $5",
        "Ann cannot bet $10 and leaves the table.",
        "",
        "Thanks for playing.",
    ]


@pytest.mark.parametrize("count", ["", "0", "8", "two", "²", "9" * 5000], ids=range(6))
def test_a_bad_number_of_players_is_asked_again(session, count):
    assert "Please give a number from 1 to 7." in session(table(""), count)


def test_names_are_distinct_short_and_printable(session):
    lines = session(table(""), f"2,A\x1bnn,ANN,house,{'x' * 33},")
    assert lines.count("That name is taken. Please choose another.") == 2
    assert "Please keep it to 32 characters." in lines
    assert "Ann, you have $500. Your bet ($100)? " in lines


def test_a_player_who_gives_no_name_is_numbered(session):
    assert "Player 1 10S 9S (19)" in session(table("10 10 9 9"), "1,,")


@pytest.mark.parametrize(("bet", "won"), [("", 10), ("$50", 50), ("20.00", 20), ("MAX", 500)])
def test_a_bet_is_read_as_people_type_it(session, bet, won):
    lines = session(table("10 10 10 9", CASINO), f"1,Ann,{bet},s")
    assert f"Ann wins ${won} with 20. Bankroll: ${500 + won:,}" in lines


@pytest.mark.parametrize("bet", ["0", "-1", "55.5", "55", "410", "9" * 30, "lots"])
def test_a_bad_bet_is_refused_with_the_limits(session, bet):
    lines = session(table("10 10 6 9", CASINO), f"1,Ann,100,n,y,{bet}")
    assert "You can bet $10 to $400, in steps of $10." in lines


def test_casino_offers_the_legal_moves_and_shows_each_split_hand_in_turn(session):
    lines = session(table("8H 10 8D 9 3C KC 2C 5C 9D", CASINO), "1,Ann,100,P,double,r,y,d,y")
    assert lines[lines.index("House 10S xx") + 2 :][:14] == [
        "Ann, do you want a hit (Y or N), or to double (D), split (P) or surrender (R)? P",
        "Ann 8H 3C (11) - hand 1 of 2",
        "Ann, do you want a hit (Y or N), or to double (D)? double",
        "Ann doubles to $200.",
        "Ann 8H 3C KC (21) - hand 1 of 2",
        "Ann 8D 2C (10) - hand 2 of 2",
        "Ann, do you want a hit (Y or N), or to double (D)? r",
        "Please answer Y to hit, N to stand or D to double.",
        "Ann, do you want a hit (Y or N), or to double (D)? y",
        "Ann 8D 2C 5C (15) - hand 2 of 2",
        "Ann, do you want a hit (Y or N)? d",
        "Please answer Y to hit or N to stand.",
        "Ann, do you want a hit (Y or N)? y",
        "Ann 8D 2C 5C 9D (24) - hand 2 of 2",
    ]
    assert "Ann wins $200 with 21 on hand 1." in lines
    assert "Ann loses $100 with 24 on hand 2. Bankroll: $600" in lines


def test_what_a_player_cannot_afford_is_not_offered(session):
    lines = session(table("8 A 8 7", CASINO), "1,Ann,all,n")
    assert "Ann cannot afford insurance." in lines
    assert "The house has no blackjack." in lines
    assert "Ann, do you want a hit (Y or N), or to surrender (R)? n" in lines


def test_insurance_pays_against_a_blackjack(session):
    lines = session(table("10 A 9 K", CASINO), "1,Ann,100,yes")
    assert "Ann, do you want insurance for $50 (Y or N)? yes" in lines
    assert "The house has a blackjack." in lines
    assert "Ann loses $100 with 19. Insurance pays $100. Bankroll: $500" in lines


def test_a_round_decided_on_the_deal_still_turns_the_hole_card_last(session):
    lines = session(table("A 9 K 7", CASINO), "1,Ann,10")
    assert lines.index("House 9S xx") < lines.index("House 9S 7S (16)")
    assert "Ann wins $15 with a blackjack. Bankroll: $515" in lines


def test_without_a_peek_insurance_waits_for_the_showdown(session):
    rules = CASINO.changed({"peek": False, "double_on": "10-11"})
    lines = session(table("6 A 5 K 9", rules), "1,Ann,100,y,d,n")
    assert "You may double only on a hard 10-11." in lines
    assert "The house does not peek, so insurance is settled at the showdown." in lines
    assert "The house has no blackjack." not in lines
    assert lines.index("Ann doubles to $200.") < lines.index("The house has a blackjack.")
    assert "Ann loses $200 with 20. Insurance pays $100. Bankroll: $400" in lines


def test_split_aces_are_asked_only_whether_to_split_again(session):
    rules = CASINO.changed({"resplit_aces": True})
    lines = session(table("A 10 A 9 A K A 9", rules), "1,Ann,100,p,hit,y,n,n")
    asked = "Ann, do you want to split the aces again (Y or N)?"
    assert [line for line in lines if line.startswith(asked)] == [
        f"{asked} {answer}" for answer in ("hit", "y", "n")
    ]
    assert "Ann wins $100 with 20 on hand 3. Bankroll: $600" in lines


def test_split_aces_stand_without_the_money_to_split_again(session):
    lines = session(table("A 10 A 9 A K", CASINO.changed({"resplit_aces": True})), "1,Ann,250,p,n")
    assert "Ann cannot afford to split the aces again." in lines
    assert "Ann wins $250 with 21 on hand 2. Bankroll: $500" in lines
