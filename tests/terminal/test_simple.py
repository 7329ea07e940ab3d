import pytest

from blackjack import StackedDeck
from bot.terminal import BlackJack


def game(cards):
    return BlackJack(iter([StackedDeck(cards)])).play


def test_each_card_comes_with_its_value_and_the_running_total(session):
    lines = session(game("AD 9C KH 6S 2S"), "y,n")
    assert lines[0] == "Welcome to Blackjack!"
    assert [line for line in lines[4:] if line] == [
        "You draw AD, worth 11. Total: 11",
        "Do you want a hit (Y or N)? y",
        "You draw 9C, worth 9. Total: 20",
        "Do you want a hit (Y or N)? n",
        "You stand on 20.",
        "The computer draws KH, worth 10. Total: 10",
        "The computer draws 6S, worth 6. Total: 16",
        "The computer draws 2S, worth 2. Total: 18",
        "The computer stands on 18.",
        "You win, 20 to 18!",
        "Thanks for playing.",
    ]


@pytest.mark.parametrize(
    ("cards", "last_news", "verdict"),
    [
        ("A A", "You bust!", "The computer wins."),
        ("2 3 A A", "The computer busts!", "You win!"),
        ("K 7 A 6", "The computer stands on 17.", "It's a tie at 17."),
        ("K 7 K 8", "The computer stands on 18.", "The computer wins, 18 to 17."),
    ],
)
def test_the_winner_is_announced(session, cards, last_news, verdict):
    assert session(game(cards), "y,n")[-5:-2] == [last_news, "", verdict]


@pytest.mark.parametrize("answers", ["y,n", "YES,No", " h ,S", "Hit,STAND", "maybe,,y,yn,n"])
def test_answers_are_taken_in_any_form_and_others_are_asked_again(session, answers):
    lines = session(game("K 9 K 8"), answers)
    assert "You win, 19 to 18!" in lines
    assert lines.count("Please answer Y or N.") == answers.count(",") - 1


def test_it_needs_no_arguments(session):
    assert any(line.startswith("The computer draws") for line in session(BlackJack().play, "n"))
