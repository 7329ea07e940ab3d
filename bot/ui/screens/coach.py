"""/hint, /review and /odds."""

from blackjack import Move, Phase, RoundView
from blackjack.coach import Advice, Grade, Strategy
from blackjack.drills import Topic
from blackjack.money import dollars, signed_dollars
from bot.ui.page import Page, card
from bot.ui.pictures import Picture
from bot.ui.screens.chart_words import chart_text
from bot.ui.screens.questions import finer_point, practice_button
from bot.ui.table.buttons import MOVE_LABELS
from bot.ui.table.embed import cards_text
from bot.ui.text import counted

# A seat can make over fifty decisions, which would not fit an embed, let alone a phone.
MAX_REVIEW_LENGTH = 2_500
MAX_MISTAKES_LISTED = 30


def _position(view: RoundView, seat_number: int) -> str:
    seat = next(seat for seat in view.seats if seat.number == seat_number)
    hand = seat.active_hand or seat.hands[0]
    against = f" against {cards_text(view.house)}" if view.house.cards else ""
    return f"{cards_text(hand)} ({hand.total_text}){against}"


def hint_page(view: RoundView, seat_number: int, advice: Advice, chart_move: Move) -> Page:
    bet_cents = next(seat.bet_cents for seat in view.seats if seat.number == seat_number)
    ranked = sorted(advice.values, key=lambda move: (move is not advice.best, advice.loss(move)))

    def line(move: Move) -> str:
        text = f"{MOVE_LABELS[move]}: {signed_dollars(round(advice.values[move] * bet_cents))}"
        return f"**{text}**" if move is advice.best else text

    lines = [_position(view, seat_number), "", f"On average, with your {dollars(bet_cents)} bet:"]
    lines += [*map(line, ranked), ""]
    if advice.loss(chart_move):
        lines.append(finer_point(chart_move, advice.best))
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
    """`grades` includes the moves that were made for the player, which are shown and not marked."""
    own = [grade for grade in grades if not grade.decision.automatic]
    mistakes = [grade for grade in own if not grade.correct]
    if not own:
        verdict = "You made no decisions in this round."
    elif mistakes:
        cost = dollars(sum(grade.loss_cents for grade in mistakes))
        verdict = f"**{counted(len(mistakes), 'mistake')}**, costing {cost} on average."
    elif len(own) < len(grades):
        verdict = "**No mistakes** in the moves that you made yourself."
    else:
        verdict = "**Perfect play.**"
    lines = list(map(_graded, grades))
    if len("\n".join(lines)) > MAX_REVIEW_LENGTH:
        lines = list(map(_graded, mistakes[:MAX_MISTAKES_LISTED]))
    footer = "Judged on what you could see, not on how the cards fell." if own else None
    embed = card(f"Review of round {round_id}", verdict, "", *lines, footer=footer)
    drilled = [
        one for one in mistakes if one.view.phase is Phase.PLAYING and not one.decision.hinted
    ]
    if not drilled:
        return Page(embed=embed)
    preset = drilled[0].view.rules.preset
    return Page(
        embed=embed, rows=[[practice_button("Practise my mistakes", Topic.MISTAKES, preset)]]
    )


def _graded(grade: Grade) -> str:
    decision, best = grade.decision, grade.advice.best
    played = f"{_position(grade.view, decision.seat)}: **{MOVE_LABELS[decision.move]}**"
    if decision.automatic:
        return f"⏱️ {played}, an automatic move"
    played += " (hinted)" if decision.hinted else ""
    if not grade.correct:
        cost = dollars(grade.loss_cents) if grade.loss_cents else "under a cent"
        return f"❌ {played}. Best was **{MOVE_LABELS[best]}**; this cost {cost}"
    if grade.chart_move and grade.advice.loss(grade.chart_move):
        return f"✅ {played}. {finer_point(grade.chart_move, best)}"
    return f"✅ {played}, the best move"


def edge_sentence(edge_percent: float) -> str:
    per_100 = dollars(round(abs(edge_percent) * 100))
    if edge_percent < 0:
        return (
            f"⚠️ House edge: **−{-edge_percent:.2f}%**. The players have the advantage: "
            f"perfect play wins {per_100} of every $100 bet."
        )
    return f"House edge: **{edge_percent:.2f}%**. Perfect play loses {per_100} of every $100 bet."


def odds_page(strategy: Strategy, picture: Picture | None) -> Page:
    embed = card(
        f"Odds · {strategy.rules.preset} rules",
        edge_sentence(strategy.house_edge_percent),
        "After a round, /review grades your own moves.",
    )
    practise = practice_button("Practise this chart", Topic.ALL, strategy.rules.preset)
    text = chart_text(strategy.chart)
    return Page(embed=embed, rows=[[practise]], picture=picture, instead_of_picture=text)
