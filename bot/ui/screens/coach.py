"""/hint, /review and /odds."""

from blackjack import Move, RoundView, Rules
from blackjack.coach import Advice, Grade
from blackjack.money import dollars, signed_dollars
from bot.ui.page import Page, card
from bot.ui.pictures import Picture
from bot.ui.table.buttons import MOVE_LABELS
from bot.ui.table.embed import cards_text
from bot.ui.text import counted

# A seat can make over fifty decisions, which would not fit an embed, let alone a phone.
MAX_REVIEW_LINES = 30


def _position(view: RoundView, seat_number: int) -> str:
    seat = next(seat for seat in view.seats if seat.number == seat_number)
    hand = seat.active_hand or seat.hands[0]
    against = f" against {cards_text(view.house)}" if view.house.cards else ""
    return f"{cards_text(hand)} ({hand.total_text}){against}"


def hint_page(view: RoundView, seat_number: int, advice: Advice) -> Page:
    bet_cents = next(seat.bet_cents for seat in view.seats if seat.number == seat_number)
    ranked = sorted(advice.values, key=lambda move: (move is not advice.best, advice.loss(move)))

    def line(move: Move) -> str:
        text = f"{MOVE_LABELS[move]}: {signed_dollars(round(advice.values[move] * bet_cents))}"
        return f"**{text}**" if move is advice.best else text

    lines = [_position(view, seat_number), "", f"On average, with your {dollars(bet_cents)} bet:"]
    lines += [*map(line, ranked), ""]
    if advice.bust_chance is not None:
        lines.append(f"Chance of busting on the next card: {advice.bust_chance:.0%}")
    if advice.house_natural_chance is not None:
        lines.append(
            f"Chance that the house has blackjack: {advice.house_natural_chance:.1%}. "
            "Insurance pays its way above 33.3%."
        )
    title = f"Best move: {MOVE_LABELS[advice.best]}"
    return Page(embed=card(title, *lines, footer="Hinted moves don't count towards your accuracy."))


def review_page(round_id: int, grades: list[Grade]) -> Page:
    title = f"Review of round {round_id}"
    if not grades:
        return Page(embed=card(title, "You made no decisions in this round."))
    mistakes = [grade for grade in grades if grade.loss]
    if mistakes:
        cost = dollars(sum(grade.loss_cents for grade in mistakes))
        verdict = f"**{counted(len(mistakes), 'mistake')}**, costing {cost} on average."
    else:
        verdict = "**Perfect play.**"
    shown = grades if len(grades) <= MAX_REVIEW_LINES else mistakes[:MAX_REVIEW_LINES]
    footer = "Judged on what you could see, not on how the cards fell."
    return Page(embed=card(title, verdict, "", *map(_graded, shown), footer=footer))


def _graded(grade: Grade) -> str:
    decision = grade.decision
    played = f"{_position(grade.view, decision.seat)}: **{MOVE_LABELS[decision.move]}**"
    played += " (hinted)" if decision.hinted else ""
    if not grade.loss:
        return f"✅ {played}, the best move"
    cost = dollars(grade.loss_cents) if grade.loss_cents else "under a cent"
    return f"❌ {played}. Best was **{MOVE_LABELS[grade.advice.best]}**; this cost {cost}"


def edge_sentence(edge_percent: float) -> str:
    per_100 = dollars(round(abs(edge_percent) * 100))
    if edge_percent < 0:
        return (
            f"⚠️ House edge: **−{-edge_percent:.2f}%**. The players have the advantage: "
            f"perfect play wins {per_100} of every $100 bet."
        )
    return f"House edge: **{edge_percent:.2f}%**. Perfect play loses {per_100} of every $100 bet."


def odds_page(rules: Rules, edge_percent: float, chart: Picture | None) -> Page:
    lines = [edge_sentence(edge_percent), "After a round, /review grades your own moves."]
    return Page(embed=card(f"Odds · {rules.preset} rules", *lines), picture=chart)
