"""/leaderboard."""

from bot.language import Language, Phrase
from bot.storage import weeks
from bot.storage.leaderboards import MIN_DECISIONS, MIN_HANDS, Board, Ranking, Standing
from bot.storage.stats import MICROBETS
from bot.ui.controls import Action
from bot.ui.page import Page, titled
from bot.ui.screens.paging import pager
from bot.ui.text import bold_names, escape, place_mark, relative_time

WEEKLY_NAMES = {Board.NET: "week", Board.SKILL: "week_skill", Board.PUZZLE: "week_puzzle"}
"""What a custom id has in place of a board's name, for the week's."""

_TITLES = {
    Board.NET: Phrase("Leaderboard · Net winnings", context="title"),
    Board.BANKROLL: Phrase("Leaderboard · Bankrolls", context="title"),
    Board.WIN_RATE: Phrase("Leaderboard · Win rate", context="title"),
    Board.SKILL: Phrase("Leaderboard · Skill", context="title"),
    Board.PUZZLE: Phrase("Leaderboard · Puzzles this week", context="title"),
}
_WEEKLY_TITLES = _TITLES | {
    Board.NET: Phrase("Leaderboard · This week", context="title"),
    Board.SKILL: Phrase("Leaderboard · Skill this week", context="title"),
}
_SINCE_MONDAY = {
    Board.NET: Phrase("Net winnings since Monday. Ends {when}."),
    Board.SKILL: Phrase("Decisions since Monday. Ends {when}."),
    Board.PUZZLE: Phrase("Right answers since Monday. Ends {when}."),
}
_SKILL_METHOD = Phrase(
    "The share of a bet lost to mistakes, per decision. Everyone's mistakes count one extra bet, "
    "so a long record beats a few easy hands."
)


def leaderboard_page(ranking: Ranking, asker_id: int, language: Language) -> Page:
    def line(standing: Standing) -> str:
        name = escape(standing.name)
        shown = f"**{name}**" if standing.user_id == asker_id else name
        return f"{place_mark(standing.rank)} {shown} · {_score(ranking.board, standing, language)}"

    lines = [line(one) for one in ranking.standings] or [language.say("Nobody is listed yet.")]
    lines += ["", _own_rank(ranking, language)]
    if ranking.week:
        ends = relative_time(weeks.ends_at(ranking.week))
        lines.append(language.say(_SINCE_MONDAY[ranking.board], when=ends))
    if champion := ranking.last_champion:
        lines.append(
            language.say(
                "👑 Last week's champion: {name}, with {amount}",
                name=bold_names([champion.name], language),
                amount=language.money(champion.net_cents, signed=True),
            )
        )
    prefix = f"{asker_id},{WEEKLY_NAMES[ranking.board] if ranking.week else ranking.board},"
    buttons = pager(Action.LEADERBOARD, prefix, ranking.page, ranking.has_more, language)
    footer = [language.say(_SKILL_METHOD)] if ranking.board is Board.SKILL else []
    if buttons:
        footer.append(language.say("Page {page}", page=language.number(ranking.page)))
    title = language.say((_WEEKLY_TITLES if ranking.week else _TITLES)[ranking.board])
    return Page(embed=titled(title, *lines, footer="\n".join(footer)), rows=[buttons])


def _score(board: Board, standing: Standing, language: Language) -> str:
    match board:
        case Board.NET | Board.BANKROLL:
            return language.money(standing.score, signed=board is Board.NET)
        case Board.WIN_RATE:
            share = language.percent(standing.score / 1_000_000, 1)
            return language.say("{share} of hands", share=share)
        case Board.SKILL:
            return language.plural(
                "{share} in {count} decision",
                "{share} in {count} decisions",
                standing.out_of,
                share=language.percent(abs(standing.score) / MICROBETS, 2),
            )
        case Board.PUZZLE:
            return language.plural(
                "{right} right in {count} puzzle",
                "{right} right in {count} puzzles",
                standing.out_of,
                right=standing.score,
            )


def _own_rank(ranking: Ranking, language: Language) -> str:
    if own := ranking.own:
        rank = language.say("Your rank: **#{rank}**", rank=language.number(own.rank))
        return f"{rank} · {_score(ranking.board, own, language)}"
    match ranking.board:
        case Board.NET:
            return language.say(
                "Play a hand this week to be listed."
                if ranking.week
                else "Play a hand to be listed."
            )
        case Board.BANKROLL:
            return language.say("Join a table to be listed.")
        case Board.WIN_RATE:
            return language.plural(
                "Play {count} hand to be listed.", "Play {count} hands to be listed.", MIN_HANDS
            )
        case Board.SKILL:
            return language.plural(
                "Make {count} decision without a hint to be listed.",
                "Make {count} decisions without a hint to be listed.",
                MIN_DECISIONS,
            )
        case Board.PUZZLE:
            return language.say("Finish a /puzzle in this server to be listed.")
