"""The words of the short messages that go with a tournament's own."""

from collections.abc import Iterator

from bot.language import Language
from bot.services.nights.notices import (
    Handover,
    HeatBegun,
    Notice,
    PrizeDropped,
    SignUpOpen,
    Update,
)
from bot.services.nights.timetable import LATEST_MINUTES
from bot.ui.controls import play_button
from bot.ui.nights.role_words import fault_sentence, role_mention
from bot.ui.nights.schedules import ending_sentence, full_time, next_sentence
from bot.ui.page import Page
from bot.ui.text import relative_time


def notice_page(notice: Notice, language: Language) -> Page:
    match notice:
        case SignUpOpen():
            return _sign_up_open(notice, language)
        case PrizeDropped():
            return Page(
                language.say(
                    "This game night has no prize, as whoever scheduled it no longer has **Manage "
                    "Server**, or has left my records. To bring it back, repeat "
                    "`/tournament schedule`."
                )
            )
        case HeatBegun(number, user_ids):
            names = " ".join(f"<@{user_id}>" for user_id in user_ids)
            begun = language.say("The heat has begun. Press **Play** for your table.")
            rows = [[play_button(number, language)]]
            return Page(f"{begun}\n-# {names}", rows=rows, mention=user_ids)
        case Update():
            return Page("\n".join(_update_lines(notice, language)))


def _sign_up_open(notice: SignUpOpen, language: Language) -> Page:
    role = role_mention(notice.role_id, notice.guild_id)
    if notice.fault:
        unsent = language.say("I didn't notify {role} of this sign-up.", role=role)
        return Page(f"{unsent} {fault_sentence(notice.fault, language)}")
    text = language.say(
        "{role} Game night starts {when}. Press **Enter**, above, to play.",
        role=role,
        when=relative_time(notice.starts_at),
    )
    if notice.role_id == notice.guild_id:
        return Page(text, mention_everyone=True)
    return Page(text, mention_role=notice.role_id)


def _update_lines(update: Update, language: Language) -> Iterator[str]:
    if update.handover:
        yield _handover_sentence(update.handover, language)
    if update.skipped_at and update.was_busy:
        yield language.say(
            "The game night of {date} was skipped, as another tournament was still under way.",
            date=full_time(update.skipped_at),
        )
    elif update.skipped_at:
        yield language.plural(
            "The game night of {date} was skipped, as I missed its start by over {count} minute.",
            "The game night of {date} was skipped, as I missed its start by over {count} minutes.",
            LATEST_MINUTES,
            date=full_time(update.skipped_at),
        )
    if update.schedule and update.schedule.ended:
        yield ending_sentence(update.schedule.ended, language)
    elif update.schedule:
        yield next_sentence(update.schedule, language)


def _handover_sentence(handover: Handover, language: Language) -> str:
    role = role_mention(handover.role_id)
    if handover.fault:
        stands = language.say("The result stands, but I couldn't pass on {role}.", role=role)
        return f"{stands} {fault_sentence(handover.fault, language)}"
    if handover.winners == 1:
        return language.say("The winner now holds {role}.", role=role)
    return language.say("The winners now share {role}.", role=role)
