"""/help: one phone screen, with buttons that lead to the rest."""

from discord import ButtonStyle

from bot.ui.controls import Action, Control, button
from bot.ui.page import Page, card

TOPICS = {
    "start": (
        "How to play",
        "Blackjack against the house, for play money. Up to seven share a channel's table.",
        "",
        "**/blackjack** deals you a quick game of your own",
        "**/bet** starts playing at once",
        "**/join** opens a table that waits for friends",
        "**/hit** takes a card and **/stand** stops",
        "**/table** brings the table to the bottom",
        "**/leave** gives up your seat",
        "",
        "Every move also has a button. For doubles and splits, try `/join rules:casino`.",
    ),
    "moves": (
        "Moves and coach",
        "**/deal** starts without waiting for friends",
        "**/double**, **/split**, **/surrender** and **/insurance** come with casino rules",
        "**/rules** explains this table",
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
        "**/history**, **/stats** and **/leaderboard** keep score",
        "**/forgetme** erases you from my records",
    ),
    "admins": (
        "Admins",
        "With Manage Server:",
        "**/settings** sets the rules, limits, clocks, money and channels",
        "**/bank** grants, takes, resets and exports bankrolls",
        "",
        "With Manage Messages:",
        "**/unseat** frees a seat",
        "**/close** closes this channel's table",
    ),
}


def help_page(topic: str = "start") -> Page:
    buttons = [
        button(
            title,
            Control(Action.HELP, argument=name),
            ButtonStyle.primary if name == topic else ButtonStyle.secondary,
            enabled=name != topic,
        )
        for name, (title, *_) in TOPICS.items()
    ]
    rules = button("This table's rules", Control(Action.RULES))
    return Page(embed=card(*TOPICS[topic]), rows=[[*buttons, rules]])
