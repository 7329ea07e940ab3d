"""/history and /stats."""

from bot.language import Language, Phrase
from bot.services.bank.archive import Career, HistoryPage
from bot.storage.history import Movement
from bot.storage.ledger import Kind
from bot.storage.stats import Stats
from bot.ui.controls import Action
from bot.ui.page import Page, titled
from bot.ui.pictures import Picture
from bot.ui.screens.paging import pager
from bot.ui.text import escape, relative_time

_MOVEMENTS = {
    Kind.OPENING: Phrase("Starting bankroll"),
    Kind.REBUY: Phrase("Rebuy", context="a line of /history"),
    Kind.DAILY: Phrase("Daily", context="a line of /history"),
    Kind.PRIZE: Phrase("Tournament prize"),
}
# With the other person's name, and without it once they have been forgotten.
_BY_ADMINS = {
    Kind.GRANT: (Phrase("Granted by {name}"), Phrase("Granted by a former player")),
    Kind.TAKE: (Phrase("Taken by {name}"), Phrase("Taken by a former player")),
    Kind.SET: (Phrase("Set by {name}"), Phrase("Set by a former player")),
    Kind.IMPORT: (Phrase("Imported by {name}"), Phrase("Imported by a former player")),
    Kind.RESET: (Phrase("Reset by {name}"), Phrase("Reset by a former player")),
}
_GIFT_FROM = (Phrase("Gift from {name}"), Phrase("Gift from a former player"))
_GIFT_TO = (Phrase("Gift to {name}"), Phrase("Gift to a former player"))
_DUEL_WON = (Phrase("Duel won against {name}"), Phrase("Duel won against a former player"))
_DUEL_LOST = (Phrase("Duel lost to {name}"), Phrase("Duel lost to a former player"))


def history_page(history: HistoryPage, language: Language) -> Page:
    title = language.say("Your history", context="title")
    lines = [history_line(one, language) for one in history.movements]
    if not lines:
        nothing = language.say("Nothing here yet. Play a round with /blackjack.")
        return Page(embed=titled(title, nothing))
    footer = [
        language.say("After each → is your whole bankroll then, counting anything staked."),
        language.say(
            "Page {page} · /review or /verify a round by its number",
            page=language.number(history.page),
        ),
    ]
    buttons = pager(Action.HISTORY, "", history.page, history.has_more, language)
    return Page(embed=titled(title, *lines, footer="\n".join(footer)), rows=[buttons])


def history_line(movement: Movement, language: Language) -> str:
    if movement.kind is Kind.CARRIED:
        what = language.say("Older history was pruned, and carried forward")
    else:
        what = f"**{language.money(movement.cents, signed=True)}** {_movement(movement, language)}"
    worth = language.money(movement.worth_after_cents)
    return f"{what} → {worth} · {relative_time(movement.made_at)}"


def _movement(movement: Movement, language: Language) -> str:
    if movement.kind is Kind.SETTLEMENT:
        stake = language.money(movement.staked_cents)
        return language.say("Round {round}, {stake} staked", round=movement.round_id, stake=stake)
    if movement.kind in _MOVEMENTS:
        return language.say(_MOVEMENTS[movement.kind])
    gained, lost = (_DUEL_WON, _DUEL_LOST) if movement.staked_cents else (_GIFT_FROM, _GIFT_TO)
    gift = gained if movement.cents > 0 else lost
    named, forgotten = gift if movement.kind is Kind.GIFT else _BY_ADMINS[movement.kind]
    name = movement.other_name
    return language.say(forgotten) if name is None else language.say(named, name=escape(name))


def stats_page(name: str, career: Career, chart: Picture | None, language: Language) -> Page:
    embed = titled(language.say("Stats · {name}", context="title", name=escape(name)))
    stats = career.stats

    def add(heading: str, *lines: str) -> None:
        embed.add_field(name=heading, value="\n".join(lines), inline=False)

    if stats.titles:
        titles = language.plural("🏆 {count} title", "🏆 {count} titles", stats.titles)
        add(language.say("Tournaments", context="title"), titles)
    if stats.duels_won or stats.duels_lost or stats.duels_tied:
        # Translators: These count duels.
        duels = language.say(
            "⚔️ {won} won, {lost} lost, {tied} tied",
            won=language.number(stats.duels_won),
            lost=language.number(stats.duels_lost),
            tied=language.number(stats.duels_tied),
        )
        add(language.say("Duels", context="title"), duels)
    if not stats.hands:
        embed.description = language.say("No hands played here yet.")
        return Page(embed=embed, picture=chart)
    add(language.say("Hands", context="title"), *_hands(stats, language))
    add(language.say("Winnings", context="title"), *_winnings(stats, language))
    add(language.say("Streaks", context="title"), *_streaks(stats, language))
    if stats.decisions:
        add(language.say("Accuracy", context="title"), *_accuracy(stats, language))
    if career.worth_over_time:
        worth = language.say(
            "{amount}, which also counts the starting money, dailies, rebuys and gifts",
            amount=language.money(career.worth_over_time[-1][1]),
        )
        add(language.say("Bankroll", context="title"), worth)
    return Page(embed=embed, picture=chart)


def _hands(stats: Stats, language: Language) -> list[str]:
    # Translators: These count hands.
    outcomes = language.say(
        "**{played}** played: {won} won ({share}), {lost} lost, {pushed} pushed",
        played=language.number(stats.hands),
        won=language.number(stats.wins),
        share=language.percent(stats.wins / stats.hands),
        lost=language.number(stats.losses),
        pushed=language.number(stats.pushes),
    )
    # Translators: A natural is 21 in the first two cards.
    return [outcomes, language.plural("{count} natural", "{count} naturals", stats.naturals)]


def _winnings(stats: Stats, language: Language) -> list[str]:
    net = language.say(
        "Net **{net}** at the tables · biggest win {biggest}"
        if stats.biggest_win_cents
        else "Net **{net}** at the tables",
        net=language.money(stats.net_cents, signed=True),
        biggest=language.money(stats.biggest_win_cents),
    )
    if not stats.weeks_won:
        return [net]
    return [net, language.plural("👑 {count} week won", "👑 {count} weeks won", stats.weeks_won)]


def _streaks(stats: Stats, language: Language) -> list[str]:
    if won := stats.win_streak:
        now = language.plural("Now: {count} round won", "Now: {count} rounds won", won)
    elif lost := stats.loss_streak:
        now = language.plural("Now: {count} round lost", "Now: {count} rounds lost", lost)
    else:
        now = language.say("Now: none", context="no streak")
    # Translators: These count rounds in a row.
    longest = language.say(
        "Longest: {won} won, {lost} lost",
        won=language.number(stats.longest_win_streak),
        lost=language.number(stats.longest_loss_streak),
    )
    return [now, longest]


def _accuracy(stats: Stats, language: Language) -> list[str]:
    best = language.plural(
        "**{share}** best moves in {count} decision",
        "**{share}** best moves in {count} decisions",
        stats.decisions,
        share=language.percent(stats.best_decisions / stats.decisions),
    )
    cost = language.money(stats.mistakes_cents)
    return [best, language.say("Mistakes have cost {amount}", amount=cost)]
