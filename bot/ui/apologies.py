"""What a player is told when the fault is the bot's."""

from bot.language import Language
from bot.ui.installs import Install
from bot.ui.page import Page


def apology(reference: str, storage_failed: bool, install: Install, language: Language) -> Page:
    trouble = language.say(
        "Sorry, I couldn't reach my records."
        if storage_failed
        else "Sorry, something went wrong on my side."
    )
    advice = language.say(
        "Your money is safe. Check /table or /balance, then try again."
        if install is Install.SERVER
        else "Your money is safe. Check /balance, then try again."
    )
    report = language.say(
        "If it keeps happening, give whoever hosts me this reference: `{reference}`",
        reference=reference,
    )
    return Page(f"{trouble} {advice}\n-# {report}")


def written_by_newer_release(language: Language) -> Page:
    return Page(
        language.say(
            "That needs something saved by a newer version of Holecard than me, so I have left it "
            "untouched. Try again in a minute, and if it lasts, ask whoever hosts me to upgrade."
        )
    )
