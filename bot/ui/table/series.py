"""What a tournament's table says of the tournament: which round it is, and who stands where."""

from bot.services.sessions.state import Series
from bot.services.sessions.view import Stage, TableView
from bot.storage.stacks import Ending
from bot.ui.currency import CHIPS
from bot.ui.text import bold_names, counted, ordinal, relative_time

_TAKING_BETS = Stage.BETTING, Stage.SHOWDOWN


def progress(view: TableView, series: Series) -> str:
    if series.ending is Ending.ABANDONED:
        return "**The tournament has been called off.**"
    if series.ending:
        return _heat_over(view, series) if view.kind.solo else "**The final is over.**"
    number = series.begun + (view.stage is Stage.BETTING)
    if view.kind.solo:  # A phone has room for one more line.
        ends_at = view.position and view.position.ends_at
        clock = f" · ends {relative_time(ends_at)}" if ends_at else ""
        return f"Heat {number}/{series.rounds}{_place(view, ' · {}')}{clock}"
    if not view.showdown:
        hidden = " Bets are hidden." if view.round is None else ""
        return f"Final, round {number} of {series.rounds}.{hidden}"
    clock = f" {relative_time(view.deadline)}" if view.deadline else " is next"
    return f"▶ Bet now: round {number + 1}/{series.rounds}{clock}."


def not_waited_for(view: TableView) -> list[str]:
    """The clock shown is not theirs: the cards come as soon as the others have bet."""
    if view.kind.solo or not view.not_waited_for or view.stage not in _TAKING_BETS:
        return []
    return [f"Not waiting for {bold_names(view.not_waited_for)}: press **I'm back**."]


def _heat_over(view: TableView, series: Series) -> str:
    if not series.begun:
        return "**Time is up.** You did not play, which ranks below all who did."
    cents = view.sitters[0].balance_cents if view.sitters else 0
    if cents < series.rules.min_bet_cents and series.ending is Ending.FINISHED:
        return "**You're out of chips.** Thanks for playing!"
    sentences = ["**Time is up.**" if series.ending is Ending.TIME_UP else "**Your heat is over.**"]
    if unplayed := series.rounds - series.begun:
        each = CHIPS.full(series.forfeit_cents)
        sentences.append(f"You forfeit {each} a round for {counted(unplayed, 'round')} not played.")
    sentences.append(f"You finish with **{CHIPS.full(cents)}**.")
    so_far = _place(view, " That's {} so far.") if series.ending is Ending.FINISHED else ""
    return " ".join(sentences) + so_far


def _place(view: TableView, sentence: str) -> str:
    position = view.position
    if position is None or position.place is None:
        return ""
    return sentence.format(f"**{ordinal(position.place)}** of {position.entrants:,}")
