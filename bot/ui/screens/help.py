"""/help: one phone screen, with buttons that lead to the rest."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.language import ENGLISH, Language, Phrase
from bot.ui.controls import Action, Control, button
from bot.ui.installs import Install
from bot.ui.page import Page, titled
from bot.ui.screens.privacy_note import HostLinks, privacy_lines

_ACROSS = 3


def _start(in_server: bool, language: Language) -> Iterator[str]:
    yield language.say(
        "Blackjack against the house, for play money. Get closer to 21 without going over."
    )
    yield ""
    yield language.say("Alone: **/blackjack** deals you a hand at once.")
    if in_server:
        yield language.say("With friends: **/join** opens this channel's table, for up to seven.")
        yield language.say("Against a friend: **/challenge** gives you both the same deals.")
    yield language.say("To learn: **/practice** costs nothing.")
    yield language.say("For more money: **/daily** pays once a day.")
    yield ""
    yield language.say(
        "After that, just press the buttons."
        if in_server
        else "After that, just press the buttons. To play with friends, add me to a server."
    )


def _moves(_: bool, language: Language) -> Iterator[str]:
    yield language.say("Every button can also be typed.")
    yield ""
    yield language.say("**/bet** takes a seat and bets")
    yield language.say("**/deal** stops waiting for friends")
    yield language.say("**/hit** takes a card and **/stand** stops")
    yield language.say(
        "**/double**, **/split**, **/surrender** and **/insurance** come with casino rules"
    )
    yield language.say("**/rules** explains or changes the rules")
    yield language.say("**/table** brings the table to the bottom")
    yield language.say("**/leave** gives up your seat")


def _coach(in_server: bool, language: Language) -> Iterator[str]:
    yield language.say("**/practice** drills the best moves, with nothing staked")
    yield language.say("**/myrules** teaches your own casino's game")
    yield language.say("**/puzzle** is five tricky hands a day, the same for everyone")
    yield ""
    if in_server:
        yield language.say("**/hint** shows the best move, and what each is worth")
    yield language.say("**/review** grades your last round")
    if in_server:
        yield language.say("**/odds** gives the house edge and a strategy chart")
    yield language.say("**/verify** proves that a round kept to its sealed shuffle")


def _money(in_server: bool, language: Language) -> Iterator[str]:
    yield language.say("It can't be bought or cashed out. Each server has its own bankrolls.")
    yield ""
    yield language.say("**/balance** shows a bankroll")
    yield language.say("**/daily** collects today's free money")
    yield language.say("**/rebuy** tops you up when you're broke")
    if in_server:
        yield language.say("**/give** shares your winnings")
    yield language.say("**/history** and **/stats** keep your score")
    if in_server:
        yield language.say("**/leaderboard** ranks money, skill and puzzles, also by week")
    yield language.say("**/forgetme** erases you from my records")


def _admins(_: bool, language: Language) -> Iterator[str]:
    yield language.say("With Manage Server:")
    yield language.say("**/settings** sets the rules, limits, clocks, money, channels and language")
    yield language.say("**/bank** changes, imports and exports bankrolls, traces gifts, and bans")
    yield ""
    yield language.say("With Manage Events or Manage Server:")
    yield language.say("**/tournament** runs a game night for up to 500")
    yield language.say("`/tournament schedule` repeats one every week, with a role for its winner")
    yield language.say("`/tournament season` shows anyone this month's points")
    yield ""
    yield language.say("With Manage Messages:")
    yield language.say("**/unseat** frees a seat")
    yield language.say("**/close** closes this channel's table")
    yield ""
    yield language.say("**/status** tells whoever runs the bot how it is doing")


TOPICS = {
    "start": (Phrase("How to play", context="button"), _start),
    "moves": (Phrase("Moves", context="button"), _moves),
    "coach": (Phrase("Coach", context="button"), _coach),
    "money": (Phrase("Money", context="button"), _money),
    "admins": (Phrase("Admins", context="button"), _admins),
}
_ONLY_IN_SERVERS = ("moves", "admins")


def help_page(
    topic: str = "start",
    install: Install = Install.SERVER,
    language: Language = ENGLISH,
    links: HostLinks | None = None,
) -> Page:
    """Under a user install, it names only the commands that the player has."""
    in_server = install is Install.SERVER
    offered = [name for name in TOPICS if in_server or name not in _ONLY_IN_SERVERS]
    topic = topic if topic in offered else "start"
    buttons = [
        button(
            language.say(TOPICS[name][0]),
            Control(Action.HELP, argument=name),
            ButtonStyle.primary if name == topic else ButtonStyle.secondary,
            enabled=name != topic,
        )
        for name in offered
    ]
    if in_server:  # They are the shared table's rules.
        buttons.append(button(language.label("Rules"), Control(Action.RULES)))
    rows = [buttons[start : start + _ACROSS] for start in range(0, len(buttons), _ACROSS)]
    title, lines = TOPICS[topic]
    note = ["", *privacy_lines(links or HostLinks(), language)] if topic == "start" else []
    return Page(embed=titled(language.say(title), *lines(in_server, language), *note), rows=rows)
