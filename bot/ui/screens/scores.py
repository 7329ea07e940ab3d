"""/history, /stats and /leaderboard."""

from collections.abc import Callable

from blackjack.money import dollars, signed_dollars
from bot.services.bank.archive import Career, HistoryPage
from bot.storage import weeks
from bot.storage.history import Movement
from bot.storage.leaderboards import MIN_DECISIONS, MIN_HANDS, Board, Ranking, Standing
from bot.storage.ledger import Kind
from bot.storage.stats import MICROBETS, Stats
from bot.ui.controls import Action, Component, Control, button
from bot.ui.page import Page, card
from bot.ui.pictures import Picture
from bot.ui.text import bold_names, counted, escape, place_mark, relative_time

WEEK = "week"
"""What a custom id has in place of a board's name, for the week's."""

_MOVEMENTS = {
    Kind.OPENING: "Starting bankroll",
    Kind.REBUY: "Rebuy",
    Kind.DAILY: "Daily",
    Kind.PRIZE: "Tournament prize",
}
# With the other person's name, and without it once they have been forgotten.
_BY_ADMINS = {
    Kind.GRANT: ("Granted by {name}", "Granted by a former player"),
    Kind.TAKE: ("Taken by {name}", "Taken by a former player"),
    Kind.SET: ("Set by {name}", "Set by a former player"),
    Kind.RESET: ("Reset by {name}", "Reset by a former player"),
}
_GIFT_FROM = ("Gift from {name}", "Gift from a former player")
_GIFT_TO = ("Gift to {name}", "Gift to a former player")
_BOARDS: dict[Board, tuple[str, str, Callable[[int], str]]] = {
    Board.NET: ("Net winnings", "Play a hand to be listed.", signed_dollars),
    Board.BANKROLL: ("Bankrolls", "Join a table to be listed.", dollars),
    Board.WIN_RATE: (
        "Win rate",
        f"Play {MIN_HANDS} hands to be listed.",
        lambda score: f"{score / 1_000_000:.1%} of hands",
    ),
    Board.SKILL: (
        "Skill: value lost per decision",
        f"Make {MIN_DECISIONS} decisions without a hint to be listed.",
        lambda score: f"{abs(score) / MICROBETS:.2%} of a bet",
    ),
}


def _pager(action: Action, prefix: str, page: int, has_more: bool) -> list[Component]:
    if page == 1 and not has_more:
        return []
    return [
        button("Previous", Control(action, argument=f"{prefix}{page - 1}"), enabled=page > 1),
        button("Next", Control(action, argument=f"{prefix}{page + 1}"), enabled=has_more),
    ]


def history_page(history: HistoryPage) -> Page:
    lines = [_history_line(one) for one in history.movements]
    pager = _pager(Action.HISTORY, "", history.page, history.has_more)
    if not lines:
        return Page(embed=card("Your history", "Nothing here yet. Play a round with /blackjack."))
    footer = (
        "After each → is your whole bankroll then, counting anything staked.\n"
        f"Page {history.page} · /review or /verify a round by its number"
    )
    return Page(embed=card("Your history", *lines, footer=footer), rows=[pager])


def _history_line(movement: Movement) -> str:
    after = f"{dollars(movement.worth_after_cents)} · {relative_time(movement.made_at)}"
    if movement.kind is Kind.CARRIED:
        return f"Older history was pruned, and carried forward → {after}"
    return f"**{signed_dollars(movement.cents)}** {_movement(movement)} → {after}"


def _movement(movement: Movement) -> str:
    if movement.kind is Kind.SETTLEMENT:
        return f"Round {movement.round_id}, {dollars(movement.staked_cents)} staked"
    if movement.kind in _MOVEMENTS:
        return _MOVEMENTS[movement.kind]
    gift = _GIFT_FROM if movement.cents > 0 else _GIFT_TO
    named, forgotten = gift if movement.kind is Kind.GIFT else _BY_ADMINS[movement.kind]
    name = movement.other_name
    return forgotten if name is None else named.format(name=escape(name))


def stats_page(name: str, career: Career, chart: Picture | None) -> Page:
    embed, stats = card(f"Stats · {escape(name)}"), career.stats
    if stats.titles:
        embed.add_field(
            name="Tournaments", value=f"🏆 {counted(stats.titles, 'title')}", inline=False
        )
    if not stats.hands:
        embed.description = "No hands played here yet."
        return Page(embed=embed, picture=chart)
    sections = {
        "Hands": f"**{stats.hands:,}** played: {stats.wins:,} won "
        f"({stats.wins / stats.hands:.0%}), {stats.losses:,} lost, {stats.pushes:,} pushed\n"
        f"{counted(stats.naturals, 'natural')}",
        "Winnings": f"Net **{signed_dollars(stats.net_cents)}** at the tables"
        + (f" · biggest win {dollars(stats.biggest_win_cents)}" if stats.biggest_win_cents else "")
        + (f"\n👑 {counted(stats.weeks_won, 'week')} won" if stats.weeks_won else ""),
        "Streaks": f"Now: {_streak(stats)}\n"
        f"Longest: {stats.longest_win_streak:,} won, {stats.longest_loss_streak:,} lost",
    }
    if stats.decisions:
        sections["Accuracy"] = (
            f"**{stats.best_decisions / stats.decisions:.0%}** best moves in "
            f"{counted(stats.decisions, 'decision')}\n"
            f"Mistakes have cost {dollars(stats.mistakes_cents)}"
        )
    if career.worth_over_time:
        sections["Bankroll"] = (
            f"{dollars(career.worth_over_time[-1][1])}, which also counts the starting money, "
            "dailies, rebuys and gifts"
        )
    for title, text in sections.items():
        embed.add_field(name=title, value=text, inline=False)
    return Page(embed=embed, picture=chart)


def _streak(stats: Stats) -> str:
    if stats.win_streak:
        return f"{counted(stats.win_streak, 'round')} won"
    return f"{counted(stats.loss_streak, 'round')} lost" if stats.loss_streak else "none"


def leaderboard_page(ranking: Ranking, asker_id: int) -> Page:
    title, how_to_be_listed, score_text = _BOARDS[ranking.board]

    def line(standing: Standing) -> str:
        place = place_mark(standing.rank)
        name = escape(standing.name)
        shown = f"**{name}**" if standing.user_id == asker_id else name
        return f"{place} {shown} · {score_text(standing.score)}"

    lines = [line(standing) for standing in ranking.standings] or ["Nobody is listed yet."]
    if ranking.week:
        title, how_to_be_listed = "This week", "Play a hand this week to be listed."
    own = ranking.own
    lines += [
        "",
        f"Your rank: **#{own.rank:,}** · {score_text(own.score)}" if own else how_to_be_listed,
    ]
    if ranking.week:
        lines.append(
            f"Net winnings since Monday. Ends {relative_time(weeks.ends_at(ranking.week))}."
        )
    if champion := ranking.last_champion:
        won = signed_dollars(champion.net_cents)
        lines.append(
            f"👑 Last week's champion: a former player, with {won}"
            if champion.name is None
            else f"👑 Last week's champion: {bold_names([champion.name])}, with {won}"
        )
    prefix = f"{asker_id},{WEEK if ranking.week else ranking.board},"
    pager = _pager(Action.LEADERBOARD, prefix, ranking.page, ranking.has_more)
    footer = f"Page {ranking.page}" if pager else None
    return Page(embed=card(f"Leaderboard · {title}", *lines, footer=footer), rows=[pager])
