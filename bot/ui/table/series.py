"""What a table says of its tournament or duel: which round it is, and who stands where."""

from bot.language import Language
from bot.services.sessions.state import Series
from bot.services.sessions.view import Stage, TableView
from bot.storage.stacks import Ending
from bot.ui.text import bold_names, relative_time

_TAKING_BETS = Stage.BETTING, Stage.SHOWDOWN


def progress(view: TableView, series: Series, language: Language) -> str:
    if series.ending is Ending.ABANDONED and series.duel_id:
        return language.say("**The duel has been called off.**")
    if series.ending is Ending.ABANDONED:
        return language.say("**The tournament has been called off.**")
    if series.ending and view.kind.solo:
        over = _heat_over(view, series, language)
        if series.duel_id and series.ending is Ending.FINISHED:
            return f"{over} {language.say('The result comes when you have both finished.')}"
        return over
    if series.ending:
        return language.say("**The final is over.**")
    number = series.begun + (view.stage is Stage.BETTING)
    if series.duel_id:
        return language.say(
            "Duel, round {number} of {rounds}.", number=number, rounds=series.rounds
        )
    if view.kind.solo:
        return _heat_line(view, number, series.rounds, language)
    if not view.showdown:
        return language.say(
            "Final, round {number} of {rounds}."
            if view.round
            else "Final, round {number} of {rounds}. Bets are hidden.",
            number=number,
            rounds=series.rounds,
        )
    coming = f"{number + 1}/{series.rounds}"
    if view.deadline:
        when = relative_time(view.deadline)
        # Translators: Such as "Bet now: round 2/5 in 20 seconds."
        return "▶ " + language.say("Bet now: round {round} {when}.", round=coming, when=when)
    return "▶ " + language.say("Bet now: round {round} is next.", round=coming)


def not_waited_for(view: TableView, language: Language) -> list[str]:
    """The clock shown is not theirs: the cards come as soon as the others have bet."""
    if view.kind.solo or not view.not_waited_for or view.stage not in _TAKING_BETS:
        return []
    names = bold_names(view.not_waited_for, language)
    return [language.say("Not waiting for {names}: press **I'm back**.", names=names)]


def _heat_line(view: TableView, number: int, rounds: int, language: Language) -> str:
    """A phone has room for one more line."""
    parts = [language.say("Heat {number}/{rounds}", number=number, rounds=rounds)]
    if place := _place(view, language):
        parts.append(language.say("**{place}** of {entrants}", **place))
    if view.position and view.position.ends_at:
        parts.append(language.say("ends {when}", when=relative_time(view.position.ends_at)))
    return " · ".join(parts)


def _heat_over(view: TableView, series: Series, language: Language) -> str:
    if not series.begun:
        return language.say(
            "**Time is up.**"
            if series.duel_id
            else "**Time is up.** You did not play, which ranks below all who did."
        )
    cents = view.sitters[0].balance_cents if view.sitters else 0
    if cents < series.rules.min_bet_cents and series.ending is Ending.FINISHED:
        return language.say("**You're out of chips.** Thanks for playing!")
    if series.ending is Ending.TIME_UP:
        sentences = [language.say("**Time is up.**")]
    else:
        sentences = [
            language.say("**All played.**" if series.duel_id else "**Your heat is over.**")
        ]
    if unplayed := series.rounds - series.begun:
        sentences.append(
            language.plural(
                "You forfeit {amount} a round for {count} round not played.",
                "You forfeit {amount} a round for {count} rounds not played.",
                unplayed,
                amount=language.money(series.forfeit_cents),
            )
        )
    sentences.append(language.say("You finish with **{chips}**.", chips=language.money(cents)))
    if series.ending is Ending.FINISHED and (place := _place(view, language)):
        sentences.append(language.say("That's **{place}** of {entrants} so far.", **place))
    return " ".join(sentences)


def _place(view: TableView, language: Language) -> dict[str, str]:
    position = view.position
    if position is None or position.place is None:
        return {}
    return {"place": language.place(position.place), "entrants": language.number(position.entrants)}
