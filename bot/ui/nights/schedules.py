"""A schedule in words: when it is set, when it is listed, and when it ends."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.language import Language, Phrase
from bot.services.nights.game_nights import Scheduled
from bot.services.nights.timetable import EMPTY_NIGHTS_TO_END
from bot.storage.schedules import Ended, Recurrence, Schedule
from bot.ui.nights.role_words import role_mention
from bot.ui.page import Page, titled
from bot.ui.text import escape, relative_time

_DAYS = {
    0: Phrase("Mondays at {time}, {zone}"),
    1: Phrase("Tuesdays at {time}, {zone}"),
    2: Phrase("Wednesdays at {time}, {zone}"),
    3: Phrase("Thursdays at {time}, {zone}"),
    4: Phrase("Fridays at {time}, {zone}"),
    5: Phrase("Saturdays at {time}, {zone}"),
    6: Phrase("Sundays at {time}, {zone}"),
    None: Phrase("Every day at {time}, {zone}"),
}
_BEFORE_THE_TIME = " · "


def clock_time(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def full_time(unix_seconds: int) -> str:
    """The weekday, date and time, in each reader's own zone."""
    return f"<t:{unix_seconds}:F>"


def zone_label(zone: str, now: float) -> str:
    """With its present time, by which someone can tell whether it is theirs."""
    return f"{zone}{_BEFORE_THE_TIME}{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"


def zone_typed(text: str) -> str:
    """Discord's client may send a suggestion's label in place of its value."""
    return text.partition(_BEFORE_THE_TIME)[0]


def scheduled_page(scheduled: Scheduled, language: Language) -> Page:
    schedule = scheduled.schedule
    lines = [
        f"**{_recurrence(schedule.choices.when, language)}**",
        next_sentence(schedule, language),
        language.plural(
            "Sign-up opens here {count} minute before.",
            "Sign-up opens here {count} minutes before.",
            schedule.choices.sign_up_minutes,
        ),
        *_extras(schedule, language),
    ]
    if scheduled.replaced_another:
        lines.append(language.say("This replaces the channel's earlier schedule."))
    title = _name(schedule) or language.say("Game night", context="title")
    footer = language.say("/tournament unschedule ends the repeats.")
    return Page(embed=titled(title, *lines, footer=footer))


def unscheduled_page(one_is_under_way: bool, language: Language) -> Page:
    sentences = [language.say("This channel's game nights have ended.")]
    if one_is_under_way:
        sentences.append(
            language.say("The tournament under way plays on, unless you use `/tournament cancel`.")
        )
    return Page(" ".join(sentences))


def schedules_page(schedules: Sequence[Schedule], language: Language) -> Page:
    title = language.say("Game nights", context="title")
    return Page(embed=titled(title, "\n\n".join(_summary(one, language) for one in schedules)))


def next_sentence(schedule: Schedule, language: Language) -> str:
    return language.say(
        "The next game night is {date}, {when}.",
        date=full_time(schedule.starts_at),
        when=relative_time(schedule.starts_at),
    )


def ending_sentence(why: Ended, language: Language) -> str:
    match why:
        case Ended.TOO_FEW:
            return language.plural(
                "These game nights have ended, since too few entered {count} time running. "
                "`/tournament schedule` starts them again.",
                "These game nights have ended, since too few entered {count} times running. "
                "`/tournament schedule` starts them again.",
                EMPTY_NIGHTS_TO_END,
            )
        case Ended.NO_CHANNEL:
            return language.say("These game nights have ended, since their channel was deleted.")
        case Ended.CHANNEL_CLOSED:
            return language.say(
                "These game nights have ended, since `/settings channels` no longer lists their "
                "channel."
            )


def _summary(schedule: Schedule, language: Language) -> str:
    name = _name(schedule)
    heading = " · ".join(filter(None, [name and f"**{name}**", f"<#{schedule.channel_id}>"]))
    when = _recurrence(schedule.choices.when, language)
    if schedule.ended:
        return f"{heading}\n~~{when}~~\n{ending_sentence(schedule.ended, language)}"
    return f"{heading}\n{when}\n{next_sentence(schedule, language)}"


def _extras(schedule: Schedule, language: Language) -> Iterator[str]:
    choices = schedule.choices
    if choices.ping_role_id:
        role = role_mention(choices.ping_role_id, schedule.guild_id)
        yield language.say("Each sign-up mentions {role}.", role=role)
    if choices.champion_role_id:
        role = role_mention(choices.champion_role_id)
        yield language.say("The winner holds {role} until someone else wins.", role=role)
    if prize := choices.options.get("prize"):
        yield language.say("The top three share **{prize}**.", prize=language.money(prize * 100))


def _name(schedule: Schedule) -> str:
    return escape(" ".join(schedule.choices.options.get("name", "").split()))


def _recurrence(when: Recurrence, language: Language) -> str:
    zone = when.zone.replace("_", " ")
    return language.say(_DAYS[when.weekday], time=clock_time(when.minute), zone=zone)
