"""/hint, /review and /odds."""

from itertools import accumulate

from blackjack import Move, Phase, RoundView
from blackjack.coach import Advice, Grade, Strategy
from blackjack.drills import Topic
from bot.language import Language
from bot.services.coaching.own_rules import MINE
from bot.ui.chart_words import against, chart_text
from bot.ui.hand_words import cards_text, move_label, total_text
from bot.ui.page import Page, titled
from bot.ui.pictures import Picture
from bot.ui.screens.questions import finer_point, practice_button, rules_name

# A seat can make over fifty decisions, which would not fit an embed, let alone a phone.
MAX_REVIEW_LENGTH = 2_500
_EXAMPLE_CENTS = 100_00


def _position(view: RoundView, seat_number: int, language: Language) -> str:
    seat = next(seat for seat in view.seats if seat.number == seat_number)
    hand = seat.active_hand or seat.hands[0]
    held = f"{cards_text(hand)} ({total_text(hand, language)})"
    return against(held, cards_text(view.house), language)


def hint_page(
    view: RoundView, seat_number: int, advice: Advice, chart_move: Move, language: Language
) -> Page:
    bet_cents = next(seat.bet_cents for seat in view.seats if seat.number == seat_number)
    ranked = sorted(advice.values, key=lambda move: (move is not advice.best, advice.loss(move)))

    def line(move: Move) -> str:
        worth = language.money(round(advice.values[move] * bet_cents), signed=True)
        text = f"{move_label(move, language)}: {worth}"
        return f"**{text}**" if move is advice.best else text

    average = language.say("On average, with your {amount} bet:", amount=language.money(bet_cents))
    lines = [_position(view, seat_number, language), "", average, *map(line, ranked), ""]
    if advice.loss(chart_move):
        lines.append(finer_point(chart_move, advice.best, language))
    if advice.bust_chance is not None:
        chance = language.percent(advice.bust_chance)
        lines.append(language.say("Chance of busting on the next card: {chance}", chance=chance))
    if advice.house_natural_chance is not None:
        insurance = language.say(
            "Chance that the house has blackjack: {chance}. Insurance pays its way above {third}.",
            chance=language.percent(advice.house_natural_chance, 1),
            third=language.percent(1 / 3, 1),
        )
        lines.append(insurance)
    best = move_label(advice.best, language)
    title = language.say("Best move: {move}", context="title", move=best)
    footer = language.say("Hinted moves don't count towards your accuracy.")
    return Page(embed=titled(title, *lines, footer=footer))


def review_page(round_id: int, grades: list[Grade], language: Language) -> Page:
    """`grades` includes the moves that were made for the player, which are shown and not marked."""
    own = [grade for grade in grades if not grade.decision.automatic]
    mistakes = [grade for grade in own if not grade.correct]
    if not own:
        verdict = language.say("You made no decisions in this round.")
    elif mistakes:
        verdict = language.plural(
            "**{count} mistake**, costing {amount} on average.",
            "**{count} mistakes**, costing {amount} on average.",
            len(mistakes),
            amount=language.money(sum(grade.loss_cents for grade in mistakes)),
        )
    elif len(own) < len(grades):
        verdict = language.say("**No mistakes** in the moves that you made yourself.")
    else:
        verdict = language.say("**Perfect play.**")
    lines = _those_that_fit(grades, language)
    if len(lines) < len(grades):
        lines = _those_that_fit(mistakes, language)
    footer = language.say("Judged on what you could see, not on how the cards fell.")
    title = language.say("Review of round {round}", context="title", round=round_id)
    embed = titled(title, verdict, "", *lines, footer=footer if own else None)
    drilled = [
        one for one in mistakes if one.view.phase is Phase.PLAYING and not one.decision.hinted
    ]
    if not drilled:
        return Page(embed=embed)
    label, preset = language.label("Practise my mistakes"), drilled[0].view.rules.preset
    return Page(embed=embed, rows=[[practice_button(label, Topic.MISTAKES, preset)]])


def _those_that_fit(grades: list[Grade], language: Language) -> list[str]:
    lines = [_graded(grade, language) for grade in grades]
    ends = accumulate(len(line) + 1 for line in lines)
    return [line for line, end in zip(lines, ends, strict=True) if end <= MAX_REVIEW_LENGTH]


def _graded(grade: Grade, language: Language) -> str:
    decision, best = grade.decision, grade.advice.best
    position = _position(grade.view, decision.seat, language)
    played = f"{position}: **{move_label(decision.move, language)}**"
    if decision.automatic:
        # Translators: {played} is a hand and its move, such as "10♣ 8♣ (18) against 7♦: Stand".
        return language.say("⏱️ {played}, an automatic move", played=played)
    if decision.hinted:
        played = language.say("{played} (hinted)", played=played)
    if not grade.correct:
        return language.say(
            "❌ {played}. Best was **{move}**; this cost {amount}"
            if grade.loss_cents
            else "❌ {played}. Best was **{move}**; this cost under {amount}",
            played=played,
            move=move_label(best, language),
            amount=language.money(grade.loss_cents or 1),
        )
    if grade.chart_move and grade.advice.loss(grade.chart_move):
        return f"✅ {played}. {finer_point(grade.chart_move, best, language)}"
    return language.say("✅ {played}, the best move", played=played)


def edge_sentence(edge_percent: float, language: Language) -> str:
    return language.say(
        "⚠️ House edge: **{edge}**. The players have the advantage: "
        "perfect play wins {amount} of every {bet} bet."
        if edge_percent < 0
        else "House edge: **{edge}**. Perfect play loses {amount} of every {bet} bet.",
        edge=language.percent(edge_percent / 100, 2),
        amount=language.money(round(abs(edge_percent) / 100 * _EXAMPLE_CENTS)),
        bet=language.money(_EXAMPLE_CENTS),
    )


def odds_page(strategy: Strategy, preset: str, picture: Picture | None, language: Language) -> Page:
    embed = titled(
        language.say("Odds · {rules}", context="title", rules=rules_name(preset, language)),
        edge_sentence(strategy.house_edge_percent, language),
        language.say(
            "/myrules shows and changes these rules."
            if preset == MINE
            else "After a round, /review grades your own moves."
        ),
    )
    practise = practice_button(language.label("Practise this chart"), Topic.ALL, preset)
    text = chart_text(strategy.chart, language)
    return Page(embed=embed, rows=[[practise]], picture=picture, instead_of_picture=text)
