"""The buttons under a table. Once cards are dealt they keep their places until the showdown."""

from discord import ButtonStyle

from blackjack import Move, Rank, RoundView, Rules
from blackjack.moves import INSURANCE_MOVES
from bot.services.amounts import quick_bets
from bot.services.sessions.view import Showdown, Stage, Status, TableView
from bot.ui.controls import (
    BUTTONS_PER_ROW,
    REBUY_BUTTON,
    Action,
    Component,
    Control,
    Rows,
    bet_button,
    button,
    menu,
)
from bot.ui.screens.rules import PACES, summary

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


def table_buttons(view: TableView) -> Rows:
    if view.stage is Stage.CLOSED:
        return [[button("Join", _live(view, Action.JOIN), ButtonStyle.success)]]
    if view.round is None:
        return _betting(view)
    if view.showdown:
        return _showdown(view, view.round, view.showdown)
    return _dealt(view, view.round)


def _live(view: TableView, action: Action, argument: str = "") -> Control:
    return Control(action, view.round_id, argument, live=True)


def _betting(view: TableView) -> Rows:
    bets = [bet_button(view.round_id, cents, live=True) for cents in quick_bets(view.rules)]
    bets += _other_amount(view.rules, _live(view, Action.ASK_AMOUNT))
    others = _seating(view)
    nothing_staked = view.deadline is None
    if view.gathering and not nothing_staked:
        others.append(button("Deal now", _live(view, Action.DEAL), ButtonStyle.primary))
    return [bets, others + _rebuy(view), _rules_menu(view) if nothing_staked else []]


def _dealt(view: TableView, dealt: RoundView) -> Rows:
    usable = {move for seat in dealt.seats for move in seat.legal_moves}
    buttons = {
        move: button(
            MOVE_LABELS[move],
            _live(view, Action.MOVE, move),
            _STYLES.get(move, ButtonStyle.primary),
            enabled=move in usable,
        )
        for move in view.rules.moves
    }
    insurance = [buttons.pop(move) for move in INSURANCE_MOVES if move in buttons]
    offered = bool(insurance) and dealt.house.cards[0].rank is Rank.ACE
    hint = [button("Hint", _live(view, Action.HINT))] if view.settings.hints else []
    return [list(buttons.values()), insurance if offered else [], hint + _seating(view)]


def _showdown(view: TableView, settled: RoundView, showdown: Showdown) -> Rows:
    rules, next_round = showdown.next_rules, showdown.next_round_id
    same = sorted({seat.bet_cents for seat in settled.seats if rules.allows_bet(seat.bet_cents)})
    again = [bet_button(next_round, cents, label="Play again ·") for cents in same]
    different = [
        bet_button(next_round, cents, style=ButtonStyle.secondary)
        for cents in quick_bets(rules)
        if cents not in same
    ]
    return [
        again[:BUTTONS_PER_ROW],
        again[BUTTONS_PER_ROW:],
        different + _other_amount(rules, Control(Action.ASK_AMOUNT, next_round)),
        [
            # Joining starts the next round's message, which has the menu of rules.
            button("Join" if view.in_server else "Change rules", Control(Action.JOIN)),
            button("Review", Control(Action.REVIEW, view.round_id)),
            button("Verify", Control(Action.VERIFY, view.round_id)),
            button("Leave", Control(Action.LEAVE, view.round_id)),
            *_rebuy(view),
        ],
    ]


def _other_amount(rules: Rules, control: Control) -> list[Component]:
    legal_bets = (rules.max_bet - rules.min_bet) // rules.bet_step + 1
    return [button("Other…", control)] if legal_bets > len(quick_bets(rules)) else []


def _seating(view: TableView) -> list[Component]:
    join = [button("Join", _live(view, Action.JOIN))] if view.in_server else []
    return [*join, button("Leave", _live(view, Action.LEAVE))]


def _rebuy(view: TableView) -> list[Component]:
    wanted = view.settings.rebuys and any(one.status is Status.BROKE for one in view.sitters)
    return [REBUY_BUTTON] if wanted else []


def _rules_menu(view: TableView) -> list[Component]:
    options = {}
    if view.settings.players_pick_rules:
        for name, rules in view.settings.rules.items():
            options[name] = (f"{name.title()} rules", summary(rules))
    if view.in_server:
        options |= {pace: words for pace, words in PACES.items() if pace != view.terms.pace}
    placeholder = "Change the rules or pace" if view.in_server else "Change the rules"
    return [menu(placeholder, _live(view, Action.PICK_RULES), options)] if options else []
