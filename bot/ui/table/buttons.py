"""The buttons under a table. While hands are played they keep their places.

A phone fits about four short labels across, and wraps a longer row.
"""

from functools import partial
from unicodedata import east_asian_width

from discord import ButtonStyle

from blackjack import Move, Phase, RoundView, Rules
from blackjack.moves import INSURANCE_MOVES
from bot.language import Language, Phrase
from bot.services.amounts import quick_bets
from bot.services.sessions.view import Showdown, Stage, Status, TableView
from bot.ui.controls import (
    BET_LABEL,
    BUTTONS_PER_ROW,
    Action,
    Component,
    Control,
    Rows,
    bet_button,
    button,
    rebuy_button,
)
from bot.ui.duel.buttons import duel_button
from bot.ui.hand_words import move_label
from bot.ui.page import Page
from bot.ui.readers import at_table
from bot.ui.screens.rules import rules_menu

_LABELS = {
    Action.JOIN: Phrase("Join", context="button"),
    Action.LEAVE: Phrase("Leave", context="button"),
    Action.SAME_BET: Phrase("Same bet", context="button"),
    Action.CHANGE_BET: Phrase("Change bet", context="button"),
    Action.ASK_AMOUNT: Phrase("Other…", context="button: another amount"),
    Action.DEAL: Phrase("Deal now", context="button"),
    Action.HINT: Phrase("Hint", context="button"),
    Action.REVIEW: Phrase("Review", context="button"),
    Action.VERIFY: Phrase("Verify", context="button"),
    Action.RULES: Phrase("Rules", context="button"),
}
_PLAY_AGAIN = Phrase("Play again · {amount}", context="button")
# Translators: A phone has room for five letters here. Otherwise write "½".
_HALF = Phrase("Half · {amount}", context="button: bets half as much as before")
# Translators: A phone has room for five letters here. Otherwise write "×2". Not the move's name.
_TWICE = Phrase("Twice · {amount}", context="button: bets twice as much as before")
_STYLES = {
    Move.HIT: ButtonStyle.success,
    Move.STAND: ButtonStyle.danger,
    Move.SURRENDER: ButtonStyle.secondary,
}
_BETS_ACROSS = 3
_MOVES_ACROSS = 4
_LETTERS_ACROSS = 22
"""In a row of four labels. A wide character, as in Japanese, counts as two."""
_SERIES_BET_STEPS = (1, 10, 25, 50)


def table_buttons(view: TableView, language: Language) -> Rows:
    if view.series and view.stage is not Stage.DEALT:
        return _between_series_rounds(view, language)
    if view.stage is Stage.CLOSED:
        join = _button(_live(view, Action.JOIN), language, ButtonStyle.success)
        return [[join]] if view.may_open and not view.kind.solo else []
    if view.round is None:
        return _betting(view, language)
    if view.showdown and view.showdown.closed:
        again = [_button(Control(Action.JOIN), language)] if view.may_open else []
        return [] if view.kind.solo else [again + _checks(view, language)]
    if view.showdown and view.kind.solo:
        return _personal_showdown(view, view.round, view.showdown, language)
    if view.showdown:
        return _showdown(view, view.round, view.showdown, language)
    return _dealt(view, view.round, language)


def move_rows(moves: list[Component], others: list[Component]) -> Rows:
    """Four moves across, or three in a language whose four would wrap."""
    letters = "".join(one["label"] for one in moves[:_MOVES_ACROSS])
    width = sum(1 + (east_asian_width(letter) in "WF") for letter in letters)
    across = _MOVES_ACROSS - (width > _LETTERS_ACROSS)
    rest = moves[across:] + others
    if len(rest) > _MOVES_ACROSS and width > _LETTERS_ACROSS:
        return [moves[:across], moves[across:], others]
    return [moves[:across], rest]


def move_style(move: Move) -> ButtonStyle:
    return _STYLES.get(move, ButtonStyle.primary)


def _button(
    control: Control, language: Language, style: ButtonStyle = ButtonStyle.secondary
) -> Component:
    return button(language.say(_LABELS[control.action]), control, style)


def _live(view: TableView, action: Action) -> Control:
    return Control(action, view.round_id, live=True, table_id=view.table_id)


def _betting(view: TableView, language: Language) -> Rows:
    rules, amounts = view.rules, quick_bets(view.rules)
    repeats = view.rounds_played > 0 and not view.kind.solo and rules.min_bet < rules.max_bet
    same = [_button(_live(view, Action.SAME_BET), language, ButtonStyle.success)] if repeats else []
    style = ButtonStyle.secondary if repeats else ButtonStyle.success
    buttons = same + [
        bet_button(view.round_id, cents, language, style=style, live=True, table_id=view.table_id)
        for cents in amounts
    ]
    if _has_other_amounts(rules):
        # Same bet and Rebuy take the places of the largest bets, or a row would wrap.
        del buttons[_BETS_ACROSS + (not _rebuy(view, language)) :]
        buttons.append(_button(_live(view, Action.ASK_AMOUNT), language))
    bets = len(buttons)
    buttons += _seating(view, language)
    nothing_staked = view.deadline is None
    if view.gathering and not nothing_staked:
        buttons.append(_button(_live(view, Action.DEAL), language, ButtonStyle.primary))
    buttons += _rebuy(view, language)
    first_row = max(min(bets, _BETS_ACROSS), len(buttons) - BUTTONS_PER_ROW)
    menu = rules_menu(view, _live(view, Action.PICK_RULES), language) if nothing_staked else []
    return [buttons[:first_row], buttons[first_row:], menu]


def _dealt(view: TableView, dealt: RoundView, language: Language) -> Rows:
    usable = {move for seat in dealt.seats for move in seat.legal_moves}
    insuring = dealt.phase is Phase.INSURANCE
    moves = [
        button(
            move_label(move, language),
            Control(Action.MOVE, view.round_id, move, True, view.table_id, view.hand_revision),
            move_style(move),
            enabled=move in usable,
        )
        for move in view.rules.moves
        if (move in INSURANCE_MOVES) == insuring
    ]
    hint = [_button(_live(view, Action.HINT), language)] if view.hints else []
    return move_rows(moves, hint + _seating(view, language))


def _showdown(view: TableView, settled: RoundView, showdown: Showdown, language: Language) -> Rows:
    rules, next_round = showdown.next_rules, showdown.next_round_id
    first, *others = {seat.bet_cents for seat in settled.seats}
    if not others and rules.allows_bet(first):
        bets = [bet_button(next_round, first, language, label=_PLAY_AGAIN)]
    elif rules.min_bet == rules.max_bet:
        bets = [bet_button(next_round, rules.min_bet_cents, language)]
    else:
        bets = [_button(Control(Action.SAME_BET, next_round), language, ButtonStyle.success)]
    if rules.min_bet < rules.max_bet:
        bets.append(_button(Control(Action.CHANGE_BET, next_round), language))
    rules_button = _button(Control(Action.RULES, view.round_id), language)
    leave = _button(Control(Action.LEAVE, view.round_id), language)
    return [bets + _rebuy(view, language), [*_checks(view, language), rules_button, leave]]


def _checks(view: TableView, language: Language) -> list[Component]:
    return [
        _button(Control(Action.REVIEW, view.round_id), language),
        _button(Control(Action.VERIFY, view.round_id), language),
    ]


def _personal_showdown(
    view: TableView, settled: RoundView, showdown: Showdown, language: Language
) -> Rows:
    rules, next_round = showdown.next_rules, showdown.next_round_id
    bet = partial(bet_button, next_round, language=language, live=True, table_id=view.table_id)
    last = settled.seats[0].bet_cents
    again = last if rules.allows_bet(last) else rules.min_bet_cents
    most = rules.largest_bet(showdown.own_funds_cents or 0) or 0
    again = min(again, most or again)  # Whoever is broke will want it after their rebuy.
    first_row = [
        bet(again, label=_PLAY_AGAIN if again == last else BET_LABEL),
        _button(_live(view, Action.REVIEW), language),
        _button(_live(view, Action.RULES), language),
    ]
    other_bets = []
    for label, wanted in ((_HALF, again // 2), (_TWICE, again * 2)):
        cents = wanted - wanted % rules.bet_step_cents
        if rules.allows_bet(cents) and cents <= most:
            other_bets.append(bet(cents, label=label, style=ButtonStyle.secondary))
    if rules.min_bet < rules.max_bet:
        ask = Control(Action.ASK_AMOUNT, next_round, live=True, table_id=view.table_id)
        other_bets.append(_button(ask, language))
    return [first_row, _rebuy(view, language) + other_bets]


def _between_series_rounds(view: TableView, language: Language) -> Rows:
    """The same buttons for every player, so that they say nothing of anyone's bet."""
    duel_id = view.series and view.series.duel_id  # Its rounds cannot be verified yet.
    can_verify = view.showdown and not duel_id
    verify = [_button(Control(Action.VERIFY, view.round_id), language)] if can_verify else []
    if view.series and view.series.ending:
        return [[duel_button(Action.SHOW_DUEL, duel_id, language)] if duel_id else verify]
    round_id = view.showdown.next_round_id if view.showdown else view.round_id
    live, table_id = view.kind.solo or not view.showdown, view.table_id
    bets = [
        bet_button(round_id, cents, language, live=live, table_id=table_id)
        for cents in _series_bets(view)
    ]
    other = _button(Control(Action.ASK_AMOUNT, round_id, live=live, table_id=table_id), language)
    last = verify or [_button(_live(view, Action.RULES), language)]
    if view.not_waited_for and not view.kind.solo:
        back = Control(Action.JOIN, round_id, live=live, table_id=table_id)
        last.append(button(language.label("I'm back"), back))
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


def amounts_page(view: TableView, funds_cents: int, language: Language) -> Page:
    """Bets on the coming round for one player, in private: those they can afford, and the most."""
    rules, language = view.rules, at_table(view, language)
    most_cents = rules.largest_bet(funds_cents) or rules.min_bet_cents
    amounts = sorted({min(cents, most_cents) for cents in quick_bets(rules)})
    bets = [bet_button(view.round_id, cents, language, table_id=view.table_id) for cents in amounts]
    if _has_other_amounts(rules):
        bets.append(
            _button(Control(Action.ASK_AMOUNT, view.round_id, table_id=view.table_id), language)
        )
    funds = language.money(funds_cents)
    return Page(language.say("You have {funds}. How much will you bet?", funds=funds), rows=[bets])


def _has_other_amounts(rules: Rules) -> bool:
    legal_bets = (rules.max_bet - rules.min_bet) // rules.bet_step + 1
    return legal_bets > len(quick_bets(rules))


def _seating(view: TableView, language: Language) -> list[Component]:
    if view.kind.solo:
        return []
    if view.series:
        back = button(language.label("I'm back"), _live(view, Action.JOIN))
        return [back] if view.not_waited_for else []
    join = [_button(_live(view, Action.JOIN), language)] if view.in_server else []
    return [*join, _button(_live(view, Action.LEAVE), language)]


def _rebuy(view: TableView, language: Language) -> list[Component]:
    wanted = view.settings.rebuys and any(one.status is Status.BROKE for one in view.sitters)
    return [rebuy_button(view.table_id, language, live=view.kind.solo)] if wanted else []
