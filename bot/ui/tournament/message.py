"""A tournament's message in each stage, and what it tells one entrant."""

from itertools import groupby

import discord
from discord import ButtonStyle

from blackjack import MAX_SEATS
from bot.language import Language
from bot.services.tournaments.plan import MIN_ENTRANTS, forfeit_cents
from bot.services.tournaments.stages import UNSTARTED_DAYS
from bot.services.tournaments.standings import Standing, contenders
from bot.services.tournaments.view import OwnPlace, TournamentView
from bot.storage.tournaments import CalledOff, Plan, Stage, Tournament
from bot.ui.controls import Action, Component, Control, button, play_button
from bot.ui.drawing import try_drawing
from bot.ui.page import GOLD, GREY, Page, titled
from bot.ui.pictures import Placed, draw_podium
from bot.ui.readers import language_for
from bot.ui.text import bold_names, escape, name_of, place_mark, relative_time

_MOST_NAMED_CHAMPIONS = 3


def tournament_page(view: TournamentView) -> Page:
    language = language_for(view.settings)
    match view.stage:
        case Stage.SIGN_UP:
            return _sign_up(view, language)
        case Stage.HEAT:
            return _heat(view, language)
        case Stage.FINAL:
            return _final(view, language)
    if view.called_off:
        return _called_off(view.plan, view.called_off, language)
    return _podium(view, language)


def _sign_up(view: TournamentView, language: Language) -> Page:
    plan = view.plan
    start = language.say("It starts when an admin uses `/tournament start`.")
    if view.ends_at:
        start = language.say("It starts {when}.", when=relative_time(view.ends_at))
    lines = [
        _what_everyone_gets(plan, language),
        _format(plan, language),
        *_prize(plan, language),
        start,
        "",
        _entered(view, language),
    ]
    buttons = [
        _button(language.label("Enter"), Action.ENTER, view, ButtonStyle.success),
        _button(language.label("Withdraw"), Action.WITHDRAW, view),
    ]
    title = _title(language.say("Sign-up", context="title"), plan, language)
    footer = language.say("Entry is free. No money is at stake.")
    return Page(embed=titled(title, *lines, footer=footer), rows=[buttons])


def _what_everyone_gets(plan: Plan, language: Language) -> str:
    return language.plural(
        "Everyone gets **{chips} chips** and **{count} round** of {preset} blackjack. "
        "Most chips wins.",
        "Everyone gets **{chips} chips** and **{count} rounds** of {preset} blackjack. "
        "Most chips wins.",
        plan.rounds,
        chips=language.chips.money(plan.chips_cents),
        preset=language.choice(plan.rules.preset),
    )


def _format(plan: Plan, language: Language) -> str:
    if not plan.final:
        return language.plural(
            "You have {count} minute, at your own table.",
            "You have {count} minutes, at your own table.",
            plan.heat_minutes,
        )
    return language.plural(
        "If more than {seats} enter, a heat of up to {count} minute picks the {seats} who play "
        "the final.",
        "If more than {seats} enter, a heat of up to {count} minutes picks the {seats} who play "
        "the final.",
        plan.heat_minutes,
        seats=MAX_SEATS,
    )


def _prize(plan: Plan, language: Language) -> list[str]:
    if not plan.prize_cents:
        return []
    return [
        language.say("The top three share **{prize}**.", prize=language.money(plan.prize_cents))
    ]


def _forfeit(plan: Plan, language: Language) -> str:
    chips = language.chips.money(forfeit_cents(plan))
    return language.say("Each round not played costs {chips} chips.", chips=chips)


def _entered(view: TournamentView, language: Language) -> str:
    if not view.entrants:
        return language.say("Nobody has entered yet.")
    heading = language.plural("**{count} entered:**", "**{count} entered:**", view.entrants)
    names = ", ".join(name_of(name, language) for name in view.names)
    if others := view.entrants - len(view.names):
        names = language.plural(
            "{names} and {count} more", "{names} and {count} more", others, names=names
        )
    return f"{heading} {names}"


def _heat(view: TournamentView, language: Language) -> Page:
    plan = view.plan
    goal = language.say(
        "The top {seats} reach the final." if plan.final else "Most chips wins.", seats=MAX_SEATS
    )
    lines = [
        language.say(
            "Press **Play** for your table. The heat ends {when}.",
            when=relative_time(view.ends_at or 0),
        ),
        f"{goal} {_forfeit(plan, language)}",
        "",
        *(
            f"{_line(one, language, medal=False)} · {_progress(one, plan, language)}"
            for one in view.top
        ),
        language.plural(
            "**{count} of {entrants}** has finished.",
            "**{count} of {entrants}** have finished.",
            view.finished,
            entrants=language.number(view.entrants),
        ),
    ]
    # A countdown can freeze on a phone.
    left = language.say("⏳ Last minute")
    if view.minutes_left > 1:
        left = language.plural(
            "Up to {count} minute left", "Up to {count} minutes left", view.minutes_left
        )
    title = _title(language.say("Heat", context="title"), plan, language)
    buttons = [play_button(view.tournament_id, language), _own_place_button(view, language)]
    return Page(embed=titled(title, *lines, footer=left), rows=[buttons])


def _progress(standing: Standing, plan: Plan, language: Language) -> str:
    heat = standing.entrant.heat
    if heat and heat.ending:
        return language.say("done", context="after an entrant who has played every round")
    return f"{standing.rounds_played}/{plan.rounds}"


def _final(view: TournamentView, language: Language) -> Page:
    plan = view.plan
    lines = [
        language.say("In the final: {names}.", names=bold_names(view.names, language)),
        language.plural(
            "Everyone gets {chips} chips and {count} round. Most chips wins.",
            "Everyone gets {chips} chips and {count} rounds. Most chips wins.",
            plan.rounds,
            chips=language.chips.money(plan.chips_cents),
        ),
        " ".join([language.say("Bets are hidden until the deal."), _forfeit(plan, language)]),
        *_prize(plan, language),
    ]
    title = _title(language.say("Final", context="title"), plan, language)
    footer = language.say("Finalists can use /table to bring the table down.")
    buttons = [_own_place_button(view, language)]
    return Page(embed=titled(title, *lines, footer=footer), rows=[buttons])


def _called_off(plan: Plan, why: CalledOff, language: Language) -> Page:
    nothing = language.say(
        "No title or prize is given." if plan.prize_cents else "No title is given."
    )
    title = _title(language.say("Called off", context="title"), plan, language)
    embed = titled(title, f"{_why_called_off(why, language)} {nothing}")
    embed.colour = discord.Colour(GREY)
    return Page(embed=embed)


def _why_called_off(why: CalledOff, language: Language) -> str:
    match why:
        case CalledOff.CANCELLED:
            return language.say("It was cancelled.")
        case CalledOff.TOO_FEW:
            return language.say(
                "Fewer than {least} had entered when it was due to start.", least=MIN_ENTRANTS
            )
        case CalledOff.NEVER_STARTED:
            return language.plural(
                "Nobody started it within {count} day.",
                "Nobody started it within {count} days.",
                UNSTARTED_DAYS,
            )
        case CalledOff.NOBODY_PLAYED:
            return language.say("Nobody played a round of its last stage.")
        case CalledOff.NO_CHANNEL:
            return language.say("I could no longer show it in this channel.")
        case CalledOff.MISSED:
            return language.say("I missed its start, and it is now too late.")


def _podium(view: TournamentView, language: Language) -> Page:
    best = contenders(view.top)
    lines = [f"🏆 {_champions(view, best, language)}"]
    for stage, group in groupby(view.top, lambda one: one.stage):
        if stage is not best[0].stage:
            lines.append(language.say("*Out in the heat*"))
        for one in group:
            line = _line(one, language, medal=one in best)
            if one.prize_cents:
                line += " · " + language.say(
                    "wins **{prize}**", prize=language.money(one.prize_cents)
                )
            lines.append(line)
    entrants = language.plural("{count} entrant", "{count} entrants", view.entrants)
    rounds = language.plural("{count} round", "{count} rounds", view.plan.rounds)
    embed = discord.Embed(description="\n".join(lines), colour=GOLD)
    embed.set_footer(text=f"{entrants} · {rounds}")
    unnamed = name_of(None, language)
    placed = [Placed(one.place, one.entrant.name or unnamed, one.cents) for one in best]
    return Page(
        embed=embed,
        rows=[[_own_place_button(view, language)]],
        picture=try_drawing(lambda: draw_podium(placed, language)) if view.pictures else None,
        picture_name=f"podium-{view.tournament_id}.png",
    )


def _champions(view: TournamentView, best: list[Standing], language: Language) -> str:
    names = [one.entrant.name for one in best if one.place == 1]
    who, title = bold_names(names, language), escape(view.plan.name)
    if len(names) == 1:
        return language.say(
            "{name} wins **{title}**!" if title else "{name} wins the tournament!",
            name=who,
            title=title,
        )
    if len(names) > _MOST_NAMED_CHAMPIONS:
        return language.say(
            "It's a tie for first place in **{title}**!"
            if title
            else "It's a tie for first place in the tournament!",
            title=title,
        )
    return language.say(
        "{names} share first place in **{title}**!"
        if title
        else "{names} share first place in the tournament!",
        names=who,
        title=title,
    )


def _line(standing: Standing, language: Language, *, medal: bool) -> str:
    chips = language.chips.money(standing.cents)
    if not standing.rounds_played:
        chips = language.say("did not play", context="in place of an entrant's chips")
    name = name_of(standing.entrant.name, language)
    return f"{place_mark(standing.place, medal=medal)} {name} · {chips}"


def _title(stage: str, plan: Plan, language: Language) -> str:
    name = escape(plan.name) or language.say("Tournament", context="title")
    return f"{stage} · {name}"


def _own_place_button(view: TournamentView, language: Language) -> Component:
    return _button(language.label("My place"), Action.OWN_PLACE, view)


def _button(
    label: str, action: Action, view: TournamentView, style: ButtonStyle = ButtonStyle.secondary
) -> Component:
    return button(label, Control(action, argument=str(view.tournament_id)), style)


def entered_page(tournament: Tournament, language: Language) -> Page:
    if not tournament.ends_at:
        return Page(language.say("You're in. Watch this channel for the start."))
    when = relative_time(tournament.ends_at)
    return Page(language.say("You're in. Come back to this channel {when}.", when=when))


def called_off_page(language: Language) -> Page:
    return Page(language.say("You have called the tournament off."))


def withdrawn_page(language: Language) -> Page:
    return Page(language.say("You've withdrawn. Press **Enter** if you change your mind."))


def own_place_page(own: OwnPlace, language: Language) -> Page:
    lines = [_own_place(own, language)]
    if cents := own.standing.prize_cents:
        prize = language.money(cents)
        lines.append(language.say("Your prize of **{prize}** is in your bankroll.", prize=prize))
    if own.round_ids:
        rounds = ", ".join(map(str, own.round_ids))
        check = language.say("To check with /verify, your rounds were {rounds}.", rounds=rounds)
        lines.append(f"-# {check}")
    return Page("\n".join(lines))


def _own_place(own: OwnPlace, language: Language) -> str:
    standing = own.standing
    in_final, under_way = standing.stage is Stage.FINAL, own.stage is standing.stage
    if not standing.rounds_played and under_way:
        return language.say(
            "You get a place once you have played a round of the final."
            if in_final
            else "You get a place once you have played a round of the heat."
        )
    if not standing.rounds_played:
        return language.say(
            "You played no round of the final, which ranks below all who did."
            if in_final
            else "You played no round of the heat, which ranks below all who did."
        )
    place, entrants = language.place(standing.place), language.number(own.entrants)
    chips = language.chips.money(standing.cents)
    if under_way:
        return language.say(
            "You are **{place} of {entrants}** so far, with {chips} chips. "
            "Rounds played: {played} of {rounds}.",
            place=place,
            entrants=entrants,
            chips=chips,
            played=standing.rounds_played,
            rounds=own.rounds,
        )
    return language.say(
        "You came **{place} of {entrants}**, with {chips} chips in the final."
        if in_final
        else "You came **{place} of {entrants}**, with {chips} chips in the heat.",
        place=place,
        entrants=entrants,
        chips=chips,
    )
