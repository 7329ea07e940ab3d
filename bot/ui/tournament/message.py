"""A tournament's message in each stage, and what it tells one entrant."""

from itertools import groupby

import discord
from discord import ButtonStyle

from blackjack import MAX_SEATS
from blackjack.money import dollars
from bot.services.tournaments.plan import MIN_ENTRANTS, forfeit_cents
from bot.services.tournaments.stages import UNSTARTED_DAYS
from bot.services.tournaments.standings import Standing, contenders
from bot.services.tournaments.view import OwnPlace, TournamentView
from bot.storage.tournaments import CalledOff, Plan, Stage, Tournament
from bot.ui.controls import Action, Component, Control, button, play_button
from bot.ui.currency import CHIPS
from bot.ui.drawing import try_drawing
from bot.ui.page import GOLD, GREY, Page
from bot.ui.page import card as titled
from bot.ui.pictures import Placed, draw_podium
from bot.ui.text import (
    FORGOTTEN_NAME,
    bold_names,
    counted,
    escape,
    ordinal,
    place_mark,
    relative_time,
)

_MOST_NAMED_CHAMPIONS = 3
_CALLED_OFF = {
    CalledOff.CANCELLED: "It was cancelled.",
    CalledOff.TOO_FEW: f"Fewer than {MIN_ENTRANTS} had entered when it was due to start.",
    CalledOff.NEVER_STARTED: f"Nobody started it within {UNSTARTED_DAYS} days.",
    CalledOff.NOBODY_PLAYED: "Nobody played a round of its last stage.",
    CalledOff.NO_CHANNEL: "I could no longer show it in this channel.",
}


def tournament_page(view: TournamentView) -> Page:
    match view.stage:
        case Stage.SIGN_UP:
            return _sign_up(view)
        case Stage.HEAT:
            return _heat(view)
        case Stage.FINAL:
            return _final(view)
    return _called_off(view, view.called_off) if view.called_off else _podium(view)


def _sign_up(view: TournamentView) -> Page:
    plan = view.plan
    start = "It starts when an admin uses `/tournament start`."
    lines = [
        f"Everyone gets **{CHIPS.full(plan.chips_cents)} chips** and "
        f"**{counted(plan.rounds, 'round')}** of {plan.rules.preset} blackjack. Most chips wins.",
        _format(plan),
        *_prize(plan),
        f"It starts {relative_time(view.ends_at)}." if view.ends_at else start,
        "",
        _entered(view),
    ]
    buttons = [
        _button("Enter", Action.ENTER, view, ButtonStyle.success),
        _button("Withdraw", Action.WITHDRAW, view),
    ]
    footer = "Entry is free. No money is at stake."
    return Page(embed=titled(_title("Sign-up", plan), *lines, footer=footer), rows=[buttons])


def _format(plan: Plan) -> str:
    minutes = counted(plan.heat_minutes, "minute")
    if not plan.final:
        return f"You have {minutes}, at your own table."
    return (
        f"If more than {MAX_SEATS} enter, a heat of up to {minutes} picks the {MAX_SEATS} who "
        "play the final."
    )


def _prize(plan: Plan) -> list[str]:
    return [f"The top three share **{dollars(plan.prize_cents)}**."] if plan.prize_cents else []


def _entered(view: TournamentView) -> str:
    if not view.entrants:
        return "Nobody has entered yet."
    names, others = ", ".join(map(escape, view.names)), view.entrants - len(view.names)
    return f"**{view.entrants:,} entered:** {names}" + (f" and {others:,} more" if others else "")


def _heat(view: TournamentView) -> Page:
    plan = view.plan
    goal = f"The top {MAX_SEATS} reach the final." if plan.final else "Most chips wins."
    lines = [
        f"Press **Play** for your table. The heat ends {relative_time(view.ends_at or 0)}.",
        f"{goal} Each round not played costs {CHIPS.full(forfeit_cents(plan))} chips.",
        "",
        *(f"{_line(one, medal=False)} · {_progress(one, plan)}" for one in view.top),
        f"**{view.finished:,} of {view.entrants:,}** have finished.",
    ]
    # A countdown can freeze on a phone.
    left = f"Up to {view.minutes_left} minutes left" if view.minutes_left > 1 else "⏳ Last minute"
    buttons = [play_button(view.tournament_id), _button("My place", Action.OWN_PLACE, view)]
    return Page(embed=titled(_title("Heat", plan), *lines, footer=left), rows=[buttons])


def _progress(standing: Standing, plan: Plan) -> str:
    heat = standing.entrant.heat
    return "done" if heat and heat.ending else f"{standing.rounds_played}/{plan.rounds}"


def _final(view: TournamentView) -> Page:
    plan = view.plan
    lines = [
        f"In the final: {bold_names(view.names)}.",
        f"Everyone gets {CHIPS.full(plan.chips_cents)} chips and {counted(plan.rounds, 'round')}. "
        "Most chips wins.",
        "Bets are hidden until the deal. Each round not played costs "
        f"{CHIPS.full(forfeit_cents(plan))} chips.",
        *_prize(plan),
    ]
    footer = "Finalists can use /table to bring the table down."
    buttons = [_button("My place", Action.OWN_PLACE, view)]
    return Page(embed=titled(_title("Final", plan), *lines, footer=footer), rows=[buttons])


def _called_off(view: TournamentView, why: CalledOff) -> Page:
    nothing = "No title or prize is given." if view.plan.prize_cents else "No title is given."
    embed = titled(_title("Called off", view.plan), f"{_CALLED_OFF[why]} {nothing}")
    embed.colour = discord.Colour(GREY)
    return Page(embed=embed)


def _podium(view: TournamentView) -> Page:
    best = contenders(view.top)
    lines = [f"🏆 {_champions(view, best)}"]
    for stage, group in groupby(view.top, lambda one: one.stage):
        if stage is not best[0].stage:
            lines.append("*Out in the heat*")
        for one in group:
            prize = f" · wins **{dollars(one.prize_cents)}**" if one.prize_cents else ""
            lines.append(_line(one, medal=one in best) + prize)
    embed = discord.Embed(description="\n".join(lines), colour=GOLD)
    embed.set_footer(
        text=f"{counted(view.entrants, 'entrant')} · {counted(view.plan.rounds, 'round')}"
    )
    placed = [Placed(one.place, one.entrant.name or FORGOTTEN_NAME, one.cents) for one in best]
    return Page(
        embed=embed,
        rows=[[_button("My place", Action.OWN_PLACE, view)]],
        picture=try_drawing(lambda: draw_podium(placed)) if view.pictures else None,
        picture_name=f"podium-{view.tournament_id}.png",
    )


def _champions(view: TournamentView, best: list[Standing]) -> str:
    names = [one.entrant.name for one in best if one.place == 1]
    title = f"**{escape(view.plan.name)}**" if view.plan.name else "the tournament"
    if len(names) == 1:
        return f"{bold_names(names)} wins {title}!"
    if len(names) > _MOST_NAMED_CHAMPIONS:
        return f"It's a tie for first place in {title}!"
    return f"{bold_names(names)} share first place in {title}!"


def _line(standing: Standing, *, medal: bool) -> str:
    chips = CHIPS.full(standing.cents) if standing.rounds_played else "did not play"
    return f"{place_mark(standing.place, medal=medal)} {escape(standing.entrant.name)} · {chips}"


def _title(stage: str, plan: Plan) -> str:
    return f"{stage} · {escape(plan.name) or 'Tournament'}"


def _button(
    label: str, action: Action, view: TournamentView, style: ButtonStyle = ButtonStyle.secondary
) -> Component:
    return button(label, Control(action, argument=str(view.tournament_id)), style)


def entered_page(tournament: Tournament) -> Page:
    if tournament.ends_at:
        return Page(f"You're in. Come back to this channel {relative_time(tournament.ends_at)}.")
    return Page("You're in. Watch this channel for the start.")


CALLED_OFF_PAGE = Page("You have called the tournament off.")
WITHDRAWN_PAGE = Page("You've withdrawn. Press **Enter** if you change your mind.")


def own_place_page(own: OwnPlace) -> Page:
    standing = own.standing
    stage = "final" if standing.stage is Stage.FINAL else "heat"
    place = f"**{ordinal(standing.place)} of {own.entrants:,}**"
    chips, played = CHIPS.full(standing.cents), f"{standing.rounds_played} of {own.rounds}"
    if not standing.rounds_played and own.stage is standing.stage:
        lines = [f"You get a place once you have played a round of the {stage}."]
    elif not standing.rounds_played:
        lines = [f"You played no round of the {stage}, which ranks below all who did."]
    elif own.stage is standing.stage:
        lines = [f"You are {place} so far, with {chips} chips. Rounds played: {played}."]
    else:
        lines = [f"You came {place}, with {chips} chips in the {stage}."]
    if standing.prize_cents:
        lines.append(f"Your prize of **{dollars(standing.prize_cents)}** is in your bankroll.")
    if own.round_ids:
        lines.append(
            f"-# To check with /verify, your rounds were {', '.join(map(str, own.round_ids))}."
        )
    return Page("\n".join(lines))
