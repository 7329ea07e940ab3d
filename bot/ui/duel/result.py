"""A duel's result, and its rounds side by side."""

from itertools import zip_longest

import discord

from bot.language import Language
from bot.services.duels.result import PlayedRound, Result, Score
from bot.services.duels.view import DuelView
from bot.ui.controls import Action
from bot.ui.drawing import try_drawing
from bot.ui.duel.buttons import duel_button
from bot.ui.hand_words import MOVE_LABELS, cards_text
from bot.ui.page import GOLD, Page, titled
from bot.ui.pictures import Picture, Placed, draw_podium
from bot.ui.text import name_of


def result_page(view: DuelView, result: Result, language: Language, *, picture: bool) -> Page:
    outcome = [
        f"⚔️ {_headline(result, language)}",
        *(_total(one, view.plan.rounds, language) for one in result.scores),
        *_stake(view, result, language),
        *_record(result, language),
    ]
    parts = outcome, _who_played_better(result, language), _deciding_round(result, language)
    text = "\n\n".join("\n".join(lines) for lines in parts if lines)
    pings = " ".join(f"<@{user_id}>" for user_id in view.mention)
    return Page(
        pings and f"⚔️ {pings}",
        discord.Embed(description=text, colour=GOLD),
        [
            [
                duel_button(one, view.duel_id, language)
                for one in (Action.REMATCH, Action.DUEL_ROUNDS)
            ]
        ],
        picture=try_drawing(lambda: _podium(result, language)) if picture else None,
        picture_name=f"duel-{view.duel_id}.png",
        mention=view.mention,
    )


def rounds_page(view: DuelView, result: Result, language: Language) -> Page:
    """Each round's number is what /verify and /review take."""

    def gain(played: PlayedRound | None) -> str:
        if played is None:
            return "–"
        return f"**{language.chips.money(played.net_cents, signed=True)}** ({played.round_id})"

    pairs = zip_longest(*(score.rounds for score in result.scores))
    embed = titled(
        language.say("Round by round", context="title"),
        " · ".join(f"**{name_of(score.name, language)}**" for score in result.scores),
        *(
            f"`{number:>2}` {gain(one)} · {gain(other)}"
            for number, (one, other) in enumerate(pairs, 1)
        ),
        "",
        language.say("Give a number in brackets to /verify, or one of your own to /review."),
        footer=language.say("Sealed shuffles: {code}", code=view.commitment),
    )
    return Page(embed=embed)


def _headline(result: Result, language: Language) -> str:
    first, second = (name_of(score.name, language) for score in result.scores)
    if result.tied:
        return language.say("**{name}** and **{other}** tie!", name=first, other=second)
    return language.say("**{winner}** beats **{loser}**!", winner=first, loser=second)


def _total(score: Score, rounds: int, language: Language) -> str:
    name, chips = name_of(score.name, language), language.chips.money(score.chips_cents)
    if not score.rounds:
        return language.say("{name} did not play.", name=name)
    if len(score.rounds) == rounds:
        return language.say("{name}: **{chips}** chips", name=name, chips=chips)
    return language.plural(
        "{name}: **{chips}** chips, having played {count} round",
        "{name}: **{chips}** chips, having played {count} rounds",
        len(score.rounds),
        name=name,
        chips=chips,
    )


def _stake(view: DuelView, result: Result, language: Language) -> list[str]:
    if not view.stake_cents:
        return []
    amount, name = language.money(view.stake_cents), name_of(result.scores[0].name, language)
    if result.stake_paid:
        return [language.say("💰 {name} wins the stake: **{amount}**.", name=name, amount=amount)]
    returned = language.say("Both stakes of {amount} have been returned.", amount=amount)
    return [returned] if result.tied else [language.say("Gifts are now off here."), returned]


def _record(result: Result, language: Language) -> list[str]:
    ahead, behind = sorted(result.scores, key=lambda score: -score.wins)
    if not ahead.wins:
        return []
    sentence = language.say(
        "{name} leads {other} {wins}–{losses}."
        if ahead.wins > behind.wins
        else "{name} and {other} are level at {wins}–{losses}.",
        name=name_of(ahead.name, language),
        other=name_of(behind.name, language),
        wins=language.number(ahead.wins),
        losses=language.number(behind.wins),
    )
    return [sentence]


def _who_played_better(result: Result, language: Language) -> list[str]:
    if not result.shared_rounds:
        return []
    better, worse = sorted(result.scores, key=lambda score: result.mistakes(score)[1])
    if not any(result.mistakes(score)[0] for score in result.scores):
        return [language.say("🎯 **Neither played better:** no mistakes.")]
    verdict = language.say(
        "🎯 **Neither played better.**"
        if result.mistakes(better)[1] == result.mistakes(worse)[1]
        else "🎯 **{name} played better.**",
        name=name_of(better.name, language),
    )
    return [verdict, *(_mistakes(result, score, language) for score in (better, worse))]


def _mistakes(result: Result, score: Score, language: Language) -> str:
    (count, cost_bets), name = result.mistakes(score), name_of(score.name, language)
    if not count:
        return language.say("{name}: no mistakes", name=name)
    return language.plural(
        "{name}: {count} mistake, costing {share} of a bet",
        "{name}: {count} mistakes, costing {share} of a bet",
        count,
        name=name,
        share=language.percent(cost_bets, 1 if cost_bets < 0.1 else 0),
    )


def _deciding_round(result: Result, language: Language) -> list[str]:
    if (number := result.deciding_round) is None:
        return []
    lines = [language.say("**Round {number} decided it.**", number=number)]
    for score, played in zip(result.scores, result.shared_rounds[number - 1], strict=True):
        (seat,), house = played.showdown.seats, played.showdown.house
        bet = language.say(
            "{name} bet {chips}",
            name=name_of(score.name, language),
            chips=language.chips.money(seat.bet_cents),
        )
        moves = ", ".join(language.say(MOVE_LABELS[move]) for move in played.moves)
        hands = " / ".join(f"{cards_text(hand)} ({hand.total})" for hand in seat.hands)
        against = language.say("house {total}", total=house.total) if house.cards else ""
        gain = f"**{language.chips.money(played.net_cents, signed=True)}**"
        lines += [_joined(bet, moves), f"→ {_joined(hands, against, gain)}"]
    return lines


def _joined(*labels: str) -> str:
    return " · ".join(filter(None, labels))


def _podium(result: Result, language: Language) -> Picture:
    placed = [
        Placed(1 if result.tied else place, score.name or "", score.chips_cents)
        for place, score in enumerate(result.scores, start=1)
    ]
    return draw_podium(placed, language)
