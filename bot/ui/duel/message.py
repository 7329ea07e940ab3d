"""A duel's message, up to its result."""

import discord

from bot.language import Language, Phrase
from bot.services.duels.view import DuelView
from bot.services.tournaments.plan import forfeit_cents
from bot.storage.duels import CalledOff
from bot.ui.controls import Action
from bot.ui.duel.buttons import duel_button
from bot.ui.duel.result import result_page
from bot.ui.page import GREY, Page, titled
from bot.ui.table.embed import COMMITMENT_DIGITS
from bot.ui.text import name_of, relative_time

_CALLED_OFF = {
    CalledOff.DECLINED: Phrase("**{opponent}** declined the challenge from **{challenger}**."),
    CalledOff.WITHDRAWN: Phrase("**{challenger}** withdrew the challenge."),
    CalledOff.LAPSED: Phrase("The challenge from **{challenger}** was not accepted in time."),
    CalledOff.NOBODY_PLAYED: Phrase(
        "Neither **{challenger}** nor **{opponent}** played, so the duel is off."
    ),
    CalledOff.NO_CHANNEL: Phrase("The duel is off, since its channel is gone."),
    CalledOff.PLAYER_LEFT: Phrase("The duel is off, since a player has left the game."),
    CalledOff.RESET: Phrase("The duel is off, since an admin reset a player's bankroll."),
    CalledOff.RESTORED: Phrase(
        "The duel is off. My records were restored from a backup, so its cards may be known."
    ),
}


def duel_page(view: DuelView, language: Language, *, picture: bool = False) -> Page:
    if view.result:
        return result_page(view, view.result, language, picture=picture)
    if view.called_off:
        return _called_off(view, view.called_off, language)
    return _in_play(view, language) if view.accepted else _challenge(view, language)


def _challenge(view: DuelView, language: Language) -> Page:
    names, is_open = _names(view, language), len(view.names) == 1
    lines = [
        language.say("**{challenger}** challenges anyone to a duel!", **names)
        if is_open
        else language.say("**{challenger}** challenges **{opponent}** to a duel!", **names),
        "",
        language.say("You each play the house alone, with **the same deals**. Most chips wins."),
        _terms(view, language),
        *_stake(view, language),
        "",
        language.say(
            "It lapses {when}. Once it is accepted, you have 24 hours to play.",
            when=relative_time(view.ends_at or 0),
        ),
    ]
    actions = [Action.ACCEPT_DUEL, *([] if is_open else [Action.DECLINE_DUEL])]
    return _page(view, lines, [*actions, Action.WITHDRAW_DUEL], language)


def _in_play(view: DuelView, language: Language) -> Page:
    rounds = view.plan.rounds
    lines = [
        language.say("**{challenger}** against **{opponent}**: it's on!", **_names(view, language)),
        language.say("Press **Play** for your own table. You needn't be online together."),
        "",
        *(
            language.plural(
                "**{name}** has played {played} of {count} round",
                "**{name}** has played {played} of {count} rounds",
                rounds,
                name=name_of(name, language),
                played=language.number(played),
            )
            for name, played in zip(view.names, view.rounds_played, strict=True)
        ),
        "",
        *_stake(view, language),
        language.say(
            "Chips stay hidden until you have both finished. Time is up {when}, and each round "
            "not played then costs {forfeit} chips.",
            when=relative_time(view.ends_at or 0),
            forfeit=language.chips.money(forfeit_cents(view.plan)),
        ),
    ]
    return _page(view, lines, [Action.PLAY_DUEL], language)


def _called_off(view: DuelView, why: CalledOff, language: Language) -> Page:
    lines = [language.say(_CALLED_OFF[why], **_names(view, language))]
    if view.stake_cents:
        amount = language.money(view.stake_cents)
        lines.append(
            language.say("Both stakes of {amount} have been returned.", amount=amount)
            if view.accepted
            else language.say("The stake of {amount} has been returned.", amount=amount)
        )
    return Page(embed=discord.Embed(description="\n".join(lines), colour=GREY))


def _page(view: DuelView, lines: list[str], actions: list[Action], language: Language) -> Page:
    footer = language.say("Sealed shuffles: {code}", code=view.commitment[:COMMITMENT_DIGITS])
    return Page(
        " ".join(f"<@{user_id}>" for user_id in view.mention),
        titled(language.say("Duel", context="title"), *lines, footer=footer),
        [[duel_button(action, view.duel_id, language) for action in actions]],
        mention=view.mention,
    )


def _terms(view: DuelView, language: Language) -> str:
    return language.plural(
        "{count} round · {rules} rules · {chips} chips each",
        "{count} rounds · {rules} rules · {chips} chips each",
        view.plan.rounds,
        rules=language.choice(view.plan.rules.preset),
        chips=language.chips.money(view.plan.chips_cents),
    )


def _stake(view: DuelView, language: Language) -> list[str]:
    if not view.stake_cents:
        return [] if view.accepted else [language.say("No money is at stake.")]
    amount = language.money(view.stake_cents)
    return [language.say("💰 **{amount}** each. Winner takes both.", amount=amount)]


def _names(view: DuelView, language: Language) -> dict[str, str]:
    return {
        "challenger": name_of(view.names[0], language),
        "opponent": name_of(view.names[-1], language),
    }
