"""Replies to /bank ban and /bank unban."""

from bot.language import Language
from bot.services.caller import Person
from bot.ui.page import Page
from bot.ui.text import bold_names


def banned_page(person: Person, language: Language) -> Page:
    return Page(
        language.say(
            "{name} is banned: they can't play, collect, give, receive or enter here, and are on "
            "no leaderboard. Their money is kept. `/bank history` shows whom they gave to, and "
            "`/bank unban` lets them back.",
            name=bold_names([person.name], language),
        )
    )


def unbanned_page(person: Person, was_banned: bool, language: Language) -> Page:
    return Page(
        language.say(
            "{name} can play here again." if was_banned else "No change: {name} wasn't banned.",
            name=bold_names([person.name], language),
        )
    )
