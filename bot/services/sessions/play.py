"""Dealing, moving and settling."""

from blackjack import Game, IllegalMove, Move, Phase, RoundView
from blackjack.hand import TWENTY_ONE
from blackjack.moves import INSURANCE_MOVES
from blackjack.record import write_record
from bot.services import refusals
from bot.services.refusals import Refusal
from bot.services.sessions.seating import hold, require_seat
from bot.services.sessions.state import Seat, Settlement, Table
from bot.storage.ledger import Entry, Kind

ROUNDS_BEFORE_SEAT_IS_FREED = 2
# On a shared clock, a player who draws late is still left this share of it to decide again.
SHARED_CLOCK_GRACE = 1 / 3


def carry_on(table: Table, now: float) -> None:
    """Do whatever follows by itself from an action: deal, stand a 21, settle."""
    if table.ready_to_deal:
        deal(table, now)
    while table.game and (seat := _seat_with_no_choice(table, table.game)):
        stand_for(table, seat, now)
    if table.game and table.game.phase is Phase.SETTLED:
        _settle(table, table.game)
    if not table.bettors:
        table.clock_started_at = now


def deal(table: Table, now: float) -> None:
    for seat in table.seats:
        seat.missed_rounds = 0 if seat.bet_cents else seat.missed_rounds + 1
    table.gathering = False
    table.game = table.new_game()
    table.clock_started_at = now


def deal_early(table: Table, user_id: int, now: float) -> None:
    """Stop waiting for friends. It never cuts off someone who is already seated."""
    seat = require_seat(table, user_id)
    if table.game:
        raise refusals.AlreadyDealt
    if not seat.bet_cents:
        raise refusals.BetFirst
    if table.awaited:
        raise refusals.OthersToBet(names=[one.account.name for one in table.awaited])
    deal(table, now)


def move(table: Table, seat: Seat, chosen: Move, now: float) -> None:
    game = _dealt_game(table, seat)
    try:
        game.play(seat.number, chosen, funds_cents=seat.account.balance_cents, hinted=seat.hinted)
    except IllegalMove as illegal:
        raise _illegal(table, seat, illegal) from None
    hold(table, seat, game.cost(seat.number, chosen))
    table.effects.moved.append(seat)
    _after_move(table, game, seat, now)


def stand_for(table: Table, seat: Seat, now: float) -> None:
    """Stand the seat's hand, or decline its insurance, on its behalf."""
    game = _dealt_game(table, seat)
    game.play(seat.number, _passive_move(game), automatic=True)
    _after_move(table, game, seat, now)


def take_hint(table: Table, seat: Seat) -> RoundView:
    """Mark the seat's next decision as hinted, and return what the coach may see."""
    game = _dealt_game(table, seat)
    passive = _passive_move(game)
    if objection := game.objection(seat.number, passive):
        raise _illegal(table, seat, IllegalMove(passive, objection))
    seat.hinted = True
    table.effects.visible = False
    return game.view({seat.number: seat.account.balance_cents})


def _dealt_game(table: Table, seat: Seat) -> Game:
    if table.game is None:
        if not seat.bet_cents:
            raise refusals.BetFirst
        raise refusals.NotDealt if table.awaited else refusals.WaitingForFriends
    return table.game


def _passive_move(game: Game) -> Move:
    return Move.DECLINE if game.phase is Phase.INSURANCE else Move.STAND


def _illegal(table: Table, seat: Seat, illegal: IllegalMove) -> Refusal:
    return refusals.IllegalMove(
        illegal=illegal,
        must_answer=table.game is not None and Move.DECLINE in table.game.legal_moves(seat.number),
        names=[one.account.name for one in table.acting],
        funds_cents=seat.account.balance_cents,
        rules=table.rules,
    )


def _after_move(table: Table, game: Game, seat: Seat, now: float) -> None:
    seat.hinted = False
    answered_insurance = game.decisions[-1].move in INSURANCE_MOVES
    if answered_insurance:
        shared_clock = game.phase is Phase.INSURANCE
    else:
        shared_clock = game.together and len(game.players) > 1
    if not shared_clock:
        table.clock_started_at = now
    elif seat.number in game.acting_seats:
        seat.nudged = True  # They are plainly here, though their clock has not restarted.
        latest_start = now - table.terms.turn_seconds * (1 - SHARED_CLOCK_GRACE)
        table.clock_started_at = max(table.clock_started_at, latest_start)


def _seat_with_no_choice(table: Table, game: Game) -> Seat | None:
    for seat in table.acting:
        has_21 = game.phase is Phase.PLAYING and game.players[seat.number].hand.total == TWENTY_ONE
        if seat.conceded or has_21:
            return seat
    return None


def _settle(table: Table, game: Game) -> None:
    showdown = game.view()
    accounts = {seat.number: seat.account.id for seat in table.bettors}
    for seat_view in showdown.seats:
        staked = seat_view.staked_cents
        table.effects.entries.append(
            Entry(
                accounts[seat_view.number], Kind.SETTLEMENT, staked + seat_view.net_cents, -staked
            )
        )
    record = write_record(game, table.secret, table.client_seed)
    table.effects.settlement = Settlement(showdown, record, accounts)

    table.game = table.frozen_terms = None
    table.secret = table.shuffler.new_secret()
    table.seats = [
        seat
        for seat in table.seats
        if not seat.leaving and seat.missed_rounds < ROUNDS_BEFORE_SEAT_IS_FREED
    ]
    for seat in table.seats:
        seat.bet_cents = seat.bet_interaction_id = 0
        seat.nudged = seat.conceded = False
