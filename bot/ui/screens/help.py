"""/help: one phone screen, with buttons that lead to the rest."""

from discord import ButtonStyle

from bot.ui.controls import Action, Control, button
from bot.ui.installs import Install
from bot.ui.page import Page, card

_ACROSS = 3

TOPICS = {
    "start": (
        "How to play",
        "Blackjack against the house, for play money. Get closer to 21 without going over.",
        "",
        "Alone: **/blackjack** deals you a hand at once.",
        "With friends: **/join** opens this channel's table, for up to seven.",
        "To learn: **/practice** costs nothing.",
        "",
        "After that, just press the buttons. For doubles and splits with friends, "
        "pick casino rules from the table's menu.",
    ),
    "moves": (
        "Moves",
        "Every button can also be typed.",
        "",
        "**/bet** takes a seat and bets",
        "**/deal** stops waiting for friends",
        "**/hit** takes a card and **/stand** stops",
        "**/double**, **/split**, **/surrender** and **/insurance** come with casino rules",
        "**/rules** explains or changes the rules",
        "**/table** brings the table to the bottom",
        "**/leave** gives up your seat",
    ),
    "coach": (
        "Coach",
        "**/practice** drills the best moves, with nothing staked",
        "**/puzzle** is five tricky hands a day, the same for everyone",
        "",
        "**/hint** shows the best move, and what each is worth",
        "**/review** grades your last round",
        "**/odds** gives the house edge and a strategy chart",
        "**/verify** proves that a round was dealt as promised",
    ),
    "money": (
        "Money",
        "It can't be bought or cashed out. Each server has its own bankrolls.",
        "",
        "**/balance** shows a bankroll",
        "**/daily** collects today's free money",
        "**/rebuy** tops you up when you're broke",
        "**/give** shares your winnings",
        "**/history** and **/stats** keep your score",
        "**/leaderboard** ranks the server, for all time or this week",
        "**/forgetme** erases you from my records",
    ),
    "admins": (
        "Admins",
        "With Manage Server:",
        "**/settings** sets the rules, limits, clocks, money and channels",
        "**/bank** grants, takes, resets and exports bankrolls",
        "",
        "With Manage Events or Manage Server:",
        "**/tournament** runs a game night for up to 500",
        "",
        "With Manage Messages:",
        "**/unseat** frees a seat",
        "**/close** closes this channel's table",
        "",
        "**/status** tells whoever runs the bot how it is doing",
    ),
}

_TOPICS_UNDER_A_USER_INSTALL = {
    "start": (
        "How to play",
        "Blackjack against the house, for play money. Get closer to 21 without going over.",
        "",
        "Alone: **/blackjack** deals you a hand at once.",
        "To learn: **/practice** costs nothing.",
        "",
        "After that, just press the buttons. To play with friends, add me to a server.",
    ),
    "coach": (
        "Coach",
        "**/practice** drills the best moves, with nothing staked",
        "**/puzzle** is five tricky hands a day, the same for everyone",
        "",
        "**/review** grades your last round",
        "**/verify** proves that a round was dealt as promised",
    ),
    "money": (
        "Money",
        "It can't be bought or cashed out. Each server has its own bankrolls.",
        "",
        "**/balance** shows a bankroll",
        "**/daily** collects today's free money",
        "**/rebuy** tops you up when you're broke",
        "**/history** and **/stats** keep your score",
        "**/forgetme** erases you from my records",
    ),
}


def help_page(topic: str = "start", install: Install = Install.SERVER) -> Page:
    topics = TOPICS if install is Install.SERVER else _TOPICS_UNDER_A_USER_INSTALL
    topic = topic if topic in topics else "start"
    buttons = [
        button(
            title,
            Control(Action.HELP, argument=name),
            ButtonStyle.primary if name == topic else ButtonStyle.secondary,
            enabled=name != topic,
        )
        for name, (title, *_) in topics.items()
    ]
    if install is Install.SERVER:  # They are the shared table's rules.
        buttons.append(button("Rules", Control(Action.RULES)))
    rows = [buttons[start : start + _ACROSS] for start in range(0, len(buttons), _ACROSS)]
    return Page(embed=card(*topics[topic]), rows=rows)
