"""/tournament season."""

from bot.language import Language
from bot.services.tournaments.season import Season
from bot.storage.seasons import Score
from bot.ui.page import Page, titled
from bot.ui.text import bold_names, name_of, place_mark, relative_time

_MOST_NAMED_WINNERS = 3


def season_page(season: Season, language: Language) -> Page:
    lines = [_line(score, language) for score in season.scores] or [
        language.say("No tournament has finished here this month.")
    ]
    lines += ["", language.say("The season ends {when}.", when=relative_time(season.ends_at))]
    if season.last_winners:
        lines.append(f"🏆 {_last_month(season.last_winners, language)}")
    title = language.say("This month's season", context="title")
    footer = language.say("A point for playing, and one for each player who finishes below you.")
    return Page(embed=titled(title, *lines, footer=footer))


def _line(score: Score, language: Language) -> str:
    points = language.plural("{count} point", "{count} points", score.points)
    played = language.plural(
        "{count} played", "{count} played", score.played, context="tournaments"
    )
    return f"{place_mark(score.place)} {name_of(score.name, language)} · **{points}** · {played}"


def _last_month(winners: list[Score], language: Language) -> str:
    if len(winners) > _MOST_NAMED_WINNERS:
        return language.say("Last month ended in a tie for first place.")
    names = bold_names([one.name for one in winners], language)
    if len(winners) > 1:
        return language.say("Last month's winners: {names}", names=names)
    return language.say("Last month's winner: {name}", name=names)
