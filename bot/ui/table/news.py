"""The lines under a table's headline: what the cards alone would not show."""

from collections.abc import Iterator

from bot.language import Language, Phrase
from bot.services.sessions.state import Event, News
from bot.services.sessions.view import Stage, TableView
from bot.ui.screens.rules import terms_phrase
from bot.ui.table.series import not_waited_for, progress
from bot.ui.text import bold_names, channel_links

_EVENTS = {
    Event.JOINED_NEXT_ROUND: Phrase("{name} is seated for the next round."),
    Event.LEFT: Phrase("{name} left the table."),
    Event.UNSEATED: Phrase("A moderator freed the seat of {name}."),
    Event.CHANGED_RULES: Phrase("{name} changed this table to {terms}."),
    Event.PLAYED_OUT: Phrase("The hand was played out, for a fresh start."),
    Event.CLOSED: Phrase("{name} closed the table."),
    Event.IDLED: Phrase("Nobody has played for five minutes, so every seat is free."),
}


def news(view: TableView, language: Language) -> Iterator[str]:
    if view.news and (sentence := _event(view, view.news, language)):
        yield sentence
    if view.freed:
        yield language.plural(
            "After sitting out, {names} left the table.",
            "After sitting out, {names} left the table.",
            len(view.freed),
            names=bold_names(view.freed, language),
        )
    if view.round and view.round.needed_another_pack:
        yield language.say("The cards ran out, so a second pack was opened.")
    if view.series:
        if view.stage is not Stage.CLOSED:
            yield progress(view, view.series, language)
        if not view.series.ending:
            yield from not_waited_for(view, language)
    elif view.showdown and view.showdown.closed:
        yield plays_elsewhere(view, language) or language.say("The table is now closed.")
    elif view.showdown and (preset := view.showdown.next_rules.preset) != view.rules.preset:
        yield language.say("The next round has **{preset}** rules.", preset=language.choice(preset))
    funds_cents = view.showdown.own_funds_cents if view.showdown else None
    if funds_cents is not None and funds_cents != view.sitters[0].balance_cents:
        yield language.say("You now have **{amount}**.", amount=language.money(funds_cents))


def plays_elsewhere(view: TableView, language: Language) -> str:
    if view.may_open:
        return ""
    channels = channel_links(view.settings.channels, language)
    return language.say("This server now plays in {channels}.", channels=channels)


def _event(view: TableView, what: News, language: Language) -> str:
    names, count = bold_names(what.names, language), len(what.names)
    if what.event is Event.TIMED_OUT:
        return language.plural(
            "{names} ran out of time.", "{names} ran out of time.", count, names=names
        )
    if what.event is Event.FORFEITED:
        return language.plural(
            "{names} did not bet, and lost the forfeit.",
            "{names} did not bet, and lost the forfeit.",
            count,
            names=names,
        )
    if sentence := _EVENTS.get(what.event):
        return language.say(sentence, name=names, terms=terms_phrase(view.terms, language))
    return ""
