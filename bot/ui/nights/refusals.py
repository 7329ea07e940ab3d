"""Why a schedule, or the removal of an entrant, is turned down."""

from bot.language import Language
from bot.services import refusals
from bot.ui.nights.role_words import fault_sentence, role_mention
from bot.ui.nights.schedules import clock_time
from bot.ui.text import channel_links, escape


def night_refusal(refusal: refusals.Refusal, language: Language) -> str | None:
    match refusal:
        case refusals.UnknownZone([]):
            return language.say(
                "I don't know that time zone. Type a large city that keeps your time, and pick "
                "from the list, such as {example}.",
                example="`Europe/Berlin`",
            )
        case refusals.UnknownZone(nearest):
            return language.say(
                "I don't know that time zone. Try {zones}.",
                zones=language.one_of(f"`{zone}`" for zone in nearest),
            )
        case refusals.UnclearTime([]):
            return language.say("I can't read that time. Write it like `20:00` or `8pm`.")
        case refusals.UnclearTime(minutes):
            return language.say(
                "That time is unclear. Write it as {times}.",
                times=language.one_of(f"`{clock_time(minute)}`" for minute in minutes),
            )
        case refusals.UnusableRole(option, fault):
            refused = language.say("I can't use that {option}.", option=f"`{option}`")
            return f"{refused} {fault_sentence(fault, language)}"
        case refusals.RoleAtStake(role_id):
            return language.say(
                "This tournament's winner gets {role}, so only someone who could give that role "
                "may start it early or remove an entrant.",
                role=role_mention(role_id),
            )
        case refusals.TooManySchedules(limit):
            return language.plural(
                "A server can have {count} schedule. End one with `/tournament unschedule`.",
                "A server can have {count} schedules. End one with `/tournament unschedule`.",
                limit,
            )
        case refusals.NoSchedule([]):
            return language.say("This channel has no schedule. `/tournament schedule` sets one.")
        case refusals.NoSchedule(elsewhere):
            return language.say(
                "This channel has no schedule. Use the command in {channels}.",
                channels=channel_links(elsewhere, language),
            )
        case refusals.TheyHaveNotEntered(name):
            return language.say("**{name}** isn't in this tournament.", name=escape(name))
        case refusals.WasRemoved():
            return language.say("You were removed from this tournament. Look out for the next.")
    return None
