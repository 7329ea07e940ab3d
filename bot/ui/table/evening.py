"""The evening in words: running totals, remarks, and what a table leaves when it closes."""

from blackjack import MAX_SEATS
from bot.language import Language
from bot.services.sessions.evening import Rarity, Remark
from bot.services.sessions.view import Stage, TableView
from bot.ui.text import escape, name_of


def running_total(cents: int, language: Language) -> str:
    """Marked unlike a round's own result, which stands beside it."""
    return ("▲" if cents > 0 else "▼" if cents else "±") + language.money(abs(cents))


def remark_sentence(view: TableView, remark: Remark, language: Language) -> str:
    solo = view.kind.solo
    name = name_of(next(one.name for one in view.sitters if one.number == remark.seat), language)
    if remark.rarity is Rarity.BIGGEST_WIN:
        return language.say("Biggest win yet!" if solo else "{name}'s biggest win yet!", name=name)
    count = remark.how_many
    if remark.rarity is Rarity.LONG_21:
        if solo:
            return language.plural("21 in {count} card!", "21 in {count} cards!", count)
        return language.plural(
            "{name} makes 21 in {count} card!",
            "{name} makes 21 in {count} cards!",
            count,
            name=name,
        )
    if solo:
        return language.plural("{count} win in a row!", "{count} wins in a row!", count)
    return language.plural(
        "{name} wins {count} in a row!", "{name} wins {count} in a row!", count, name=name
    )


def summary_lines(view: TableView, language: Language) -> list[str]:
    summary = view.summary
    if summary is None:
        return []
    title = language.plural(
        "**The evening, after {count} round**",
        "**The evening, after {count} rounds**",
        summary.rounds,
    )
    most_cents = max((cents for _, cents in summary.totals), default=0)
    totals = [
        f"{'👑 ' if cents == most_cents > 0 and summary.totals[1:] else ''}"
        f"{escape(name)} **{_signed(cents, language)}**"
        for name, cents in summary.totals
    ]
    has_room = view.stage is Stage.CLOSED and len(totals) <= MAX_SEATS
    lines = ["", title, ("\n" if has_room else " · ").join(totals)]
    if best := summary.best_hand:
        lines.append(
            language.say(
                "Best hand: {name}'s {hand}, **{amount}**",
                name=escape(summary.best_name),
                hand=f"{best.cards} ({best.total})",
                amount=language.money(best.net_cents, signed=True),
            )
        )
    return lines


def _signed(cents: int, language: Language) -> str:
    if cents:
        return language.money(cents, signed=True)
    return language.say("even", context="neither won nor lost")
