"""The buttons under a table, in two rows. While hands are played they keep their places.

A phone fits about four short labels across, and wraps a longer row.
"""

from functools import partial

from discord import ButtonStyle

from blackjack import Move, Phase, RoundView, Rules
from blackjack.moves import INSURANCE_MOVES
from bot.services.amounts import quick_bets
from bot.services.sessions.view import Showdown, Stage, Status, TableView
from bot.ui.controls import (
    BUTTONS_PER_ROW,
    Action,
    Component,
    Control,
    Rows,
    bet_button,
    button,
    rebuy_button,
)
from bot.ui.page import Page
from bot.ui.screens.rules import rules_menu
from bot.ui.table.embed import currency_of

MOVE_LABELS = {
    Move.HIT: "Hit",
    Move.STAND: "Stand",
    Move.DOUBLE: "Double",
    Move.SPLIT: "Split",
    Move.SURRENDER: "Surrender",
    Move.INSURE: "Insure",
    Move.DECLINE: "No insurance",
}
_STYLES = {
    Move.HIT: ButtonStyle.success,
    Move.STAND: ButtonStyle.danger,
    Move.SURRENDER: ButtonStyle.secondary,
}
_BETS_ACROSS = 3
MOVES_ACROSS = 4
_SERIES_BET_STEPS = (1, 10, 25, 50)


def table_buttons(view: TableView) -> Rows:
    if view.series and view.stage is not Stage.DEALT:
        return _between_series_rounds(view)
    if view.stage is Stage.CLOSED:
        join = button("Join", _live(view, Action.JOIN), ButtonStyle.success)
        return [[join]] if view.may_open and not view.kind.solo else []
    if view.round is None:
        return _betting(view)
    if view.showdown and view.showdown.closed:
        again = [button("Join", Control(Action.JOIN))] if view.may_open else []
        return [] if view.kind.solo else [again + _checks(view)]
    if view.showdown and view.kind.solo:
        return _personal_showdown(view, view.round, view.showdown)
    if view.showdown:
        return _showdown(view, view.round, view.showdown)
    return _dealt(view, view.round)


def move_style(move: Move) -> ButtonStyle:
    return _STYLES.get(move, ButtonStyle.primary)


def _live(view: TableView, action: Action) -> Control:
    return Control(action, view.round_id, live=True, table_id=view.table_id)


def _betting(view: TableView) -> Rows:
    buttons = [
        bet_button(view.round_id, cents, live=True, table_id=view.table_id)
        for cents in quick_bets(view.rules)
    ]
    if _has_other_amounts(view.rules):
        if _rebuy(view):  # It takes the place of the largest bet, or the row would wrap.
            del buttons[_BETS_ACROSS:]
        buttons.append(button("Other…", _live(view, Action.ASK_AMOUNT)))
    bets = len(buttons)
    buttons += _seating(view)
    nothing_staked = view.deadline is None
    if view.gathering and not nothing_staked:
        buttons.append(button("Deal now", _live(view, Action.DEAL), ButtonStyle.primary))
    buttons += _rebuy(view)
    first_row = max(min(bets, _BETS_ACROSS), len(buttons) - BUTTONS_PER_ROW)
    menu = rules_menu(view, _live(view, Action.PICK_RULES)) if nothing_staked else []
    return [buttons[:first_row], buttons[first_row:], menu]


def _dealt(view: TableView, dealt: RoundView) -> Rows:
    usable = {move for seat in dealt.seats for move in seat.legal_moves}
    insuring = dealt.phase is Phase.INSURANCE
    moves = [
        button(
            MOVE_LABELS[move],
            Control(Action.MOVE, view.round_id, move, True, view.table_id, view.hand_revision),
            move_style(move),
            enabled=move in usable,
        )
        for move in view.rules.moves
        if (move in INSURANCE_MOVES) == insuring
    ]
    hint = [button("Hint", _live(view, Action.HINT))] if view.hints else []
    return [moves[:MOVES_ACROSS], moves[MOVES_ACROSS:] + hint + _seating(view)]


def _showdown(view: TableView, settled: RoundView, showdown: Showdown) -> Rows:
    rules, next_round = showdown.next_rules, showdown.next_round_id
    first, *others = {seat.bet_cents for seat in settled.seats}
    if not others and rules.allows_bet(first):
        bets = [bet_button(next_round, first, label="Play again ·")]
    elif rules.min_bet == rules.max_bet:
        bets = [bet_button(next_round, rules.min_bet_cents)]
    else:
        bets = [button("Same bet", Control(Action.SAME_BET, next_round), ButtonStyle.success)]
    if rules.min_bet < rules.max_bet:
        bets.append(button("Change bet", Control(Action.CHANGE_BET, next_round)))
    rules_button = button("Rules", Control(Action.RULES, view.round_id))
    leave = button("Leave", Control(Action.LEAVE, view.round_id))
    return [bets + _rebuy(view), [*_checks(view), rules_button, leave]]


def _checks(view: TableView) -> list[Component]:
    return [
        button("Review", Control(Action.REVIEW, view.round_id)),
        button("Verify", Control(Action.VERIFY, view.round_id)),
    ]


def _personal_showdown(view: TableView, settled: RoundView, showdown: Showdown) -> Rows:
    rules, next_round = showdown.next_rules, showdown.next_round_id
    bet = partial(bet_button, next_round, live=True, table_id=view.table_id)
    last = settled.seats[0].bet_cents
    again = last if rules.allows_bet(last) else rules.min_bet_cents
    most = rules.largest_bet(showdown.own_funds_cents or 0) or 0
    again = min(again, most or again)  # Whoever is broke will want it after their rebuy.
    first_row = [
        bet(again, label="Play again ·" if again == last else "Bet"),
        button("Review", _live(view, Action.REVIEW)),
        button("Rules", _live(view, Action.RULES)),
    ]
    other_bets = []
    for label, wanted in (("Half ·", again // 2), ("Double ·", again * 2)):
        cents = wanted - wanted % rules.bet_step_cents
        if rules.allows_bet(cents) and cents <= most:
            other_bets.append(bet(cents, label=label, style=ButtonStyle.secondary))
    if rules.min_bet < rules.max_bet:
        ask = Control(Action.ASK_AMOUNT, next_round, live=True, table_id=view.table_id)
        other_bets.append(button("Other…", ask))
    return [first_row, _rebuy(view) + other_bets]


def _between_series_rounds(view: TableView) -> Rows:
    """The same buttons for every player, so that they say nothing of anyone's bet."""
    verify = [button("Verify", Control(Action.VERIFY, view.round_id))] if view.showdown else []
    if view.series and view.series.ending:
        return [verify]
    round_id = view.showdown.next_round_id if view.showdown else view.round_id
    live, table_id = view.kind.solo or not view.showdown, view.table_id
    bets = [
        bet_button(round_id, cents, live=live, table_id=table_id, currency=currency_of(view))
        for cents in _series_bets(view)
    ]
    other = button("Other…", Control(Action.ASK_AMOUNT, round_id, live=live, table_id=table_id))
    last = verify or [button("Rules", _live(view, Action.RULES))]
    if view.not_waited_for and not view.kind.solo:
        last.append(
            button("I'm back", Control(Action.JOIN, round_id, live=live, table_id=table_id))
        )
    return [bets[:_BETS_ACROSS], [*bets[_BETS_ACROSS:], other, *last]]


def _series_bets(view: TableView) -> list[int]:
    """Alone, a player is offered only what they can afford, and their last bet among it."""
    rules = view.rules
    amounts = [steps * rules.bet_step_cents for steps in _SERIES_BET_STEPS]
    if not (view.kind.solo and view.sitters):
        return amounts
    last = view.sitters[0].bet_cents
    if last and last not in amounts:
        amounts[amounts.index(min(amounts[1:-1], key=lambda cents: abs(cents - last)))] = last
    most_cents = rules.largest_bet(view.sitters[0].balance_cents) or rules.min_bet_cents
    return sorted({min(cents, most_cents) for cents in amounts})


def amounts_page(view: TableView, funds_cents: int) -> Page:
    """Bets on the coming round for one player, in private: those they can afford, and the most."""
    rules = view.rules
    most_cents = rules.largest_bet(funds_cents) or rules.min_bet_cents
    amounts = sorted({min(cents, most_cents) for cents in quick_bets(rules)})
    bets = [bet_button(view.round_id, cents, table_id=view.table_id) for cents in amounts]
    if _has_other_amounts(rules):
        bets.append(
            button("Other…", Control(Action.ASK_AMOUNT, view.round_id, table_id=view.table_id))
        )
    return Page(
        f"You have {currency_of(view).full(funds_cents)}. How much will you bet?", rows=[bets]
    )


def _has_other_amounts(rules: Rules) -> bool:
    legal_bets = (rules.max_bet - rules.min_bet) // rules.bet_step + 1
    return legal_bets > len(quick_bets(rules))


def _seating(view: TableView) -> list[Component]:
    if view.kind.solo:
        return []
    if view.series:
        return [button("I'm back", _live(view, Action.JOIN))] if view.not_waited_for else []
    join = [button("Join", _live(view, Action.JOIN))] if view.in_server else []
    return [*join, button("Leave", _live(view, Action.LEAVE))]


def _rebuy(view: TableView) -> list[Component]:
    wanted = view.settings.rebuys and any(one.status is Status.BROKE for one in view.sitters)
    return [rebuy_button(view.table_id, live=view.kind.solo)] if wanted else []
