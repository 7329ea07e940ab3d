"""Dealing, moving and settling."""

from blackjack import Game, IllegalMove, Move, Phase, RoundView
from blackjack.hand import TWENTY_ONE
from blackjack.moves import INSURANCE_MOVES
from blackjack.record import write_record
from bot.services import refusals
from bot.services.refusals import Refusal
from bot.services.sessions import seating, series
from bot.services.sessions.state import (
    MISSED_ROUNDS_TO_GIVE_UP,
    Event,
    News,
    Seat,
    Settlement,
    Table,
)
from bot.storage.ledger import Entry, Kind


def carry_on(table: Table) -> None:
    """Do whatever follows by itself from an action: deal, stand a 21, settle, close."""
    if table.ready_to_deal:
        deal(table)
    while table.game and (forced := _forced_move(table, table.game)):
        seat, chosen = forced
        table.game.play(seat.number, chosen, automatic=True)
        _after_move(table, table.game, seat)
    if table.game and table.game.phase is Phase.SETTLED:
        _settle(table, table.game)
    if table.bettors:
        return
    if table.series:
        series.carry_on(table, table.series)
        return
    if table.kind.open_to_anyone and table.is_open and not table.channel_is_allowed:
        seating.close(table, News(Event.CHANNEL_CLOSED))
    if table.effects.visible:
        table.restart_clock()


def begin_round(table: Table) -> None:
    """Close the betting. In a series, a round goes by even if nobody has bet."""
    for seat in table.seats:
        seat.missed_rounds = 0 if seat.bet_cents else seat.missed_rounds + 1
    if table.series:
        series.count_round(table, table.series)
    table.restart_clock()


def deal(table: Table) -> None:
    begin_round(table)
    for seat in table.bettors:
        seat.hand_revision = table.next_revision
    table.gathering = False
    table.game = table.new_game()
    table.deal_revision = table.next_revision
    table.effects.visible = True


def move(table: Table, seat: Seat, chosen: Move) -> None:
    game = _game_to_play(table, seat)
    try:
        game.play(seat.number, chosen, funds_cents=seat.account.balance_cents, hinted=seat.hinted)
    except IllegalMove as illegal:
        raise _illegal(table, seat, illegal) from None
    seating.hold(table, seat, game.cost(seat.number, chosen))
    seat.hand_revision = table.next_revision
    _after_move(table, game, seat)


def time_out(table: Table, late: list[Seat]) -> None:
    """`carry_on` then plays all of these seats' hands for them, each when its turn comes."""
    for seat in late:
        seat.away = True
    table.effects.news = News(Event.TIMED_OUT, tuple(table.name_of(seat) for seat in late))


def take_hint(table: Table, seat: Seat) -> RoundView:
    """Mark the seat's next decision as hinted, and return what the coach may see."""
    game = _game_to_play(table, seat)
    passive = _passive_move(game)
    if objection := game.objection(seat.number, passive):
        raise _illegal(table, seat, IllegalMove(passive, objection))
    seat.hinted = True
    table.effects.visible = False
    return game.view({seat.number: seat.account.balance_cents})


def _game_to_play(table: Table, seat: Seat) -> Game:
    if table.game is None:
        if not seat.bet_cents:
            raise refusals.BetFirst
        raise refusals.NotDealt if table.awaited else refusals.WaitingForFriends
    if seat.bet_cents and not table.game.players[seat.number].finished:
        if seat.conceded:
            raise refusals.SeatWasFreed
        if seat.leaving or seat.away:
            raise refusals.HandLeft
    return table.game


def _passive_move(game: Game) -> Move:
    return Move.DECLINE if game.phase is Phase.INSURANCE else Move.STAND


def _illegal(table: Table, seat: Seat, illegal: IllegalMove) -> Refusal:
    return refusals.IllegalMove(
        illegal,
        must_answer=table.game is not None and Move.DECLINE in table.game.legal_moves(seat.number),
        names=[table.name_of(one) for one in table.acting],
        funds_cents=seat.account.balance_cents,
        rules=table.rules,
    )


def _after_move(table: Table, game: Game, seat: Seat) -> None:
    seat.hinted = False
    answered_insurance = game.decisions[-1].move in INSURANCE_MOVES
    if answered_insurance:
        shared_clock = game.phase is Phase.INSURANCE
    else:
        shared_clock = game.together and len(game.players) > 1
    if not shared_clock:
        table.restart_clock()
    elif seat.number in game.acting_seats:
        seat.nudged = True  # They have just acted, so they need no reminder.


def _forced_move(table: Table, game: Game) -> tuple[Seat, Move] | None:
    for seat in table.acting:
        total = game.players[seat.number].hand.total if game.phase is Phase.PLAYING else None
        if seat.conceded or seat.leaving or total == TWENTY_ONE:
            return seat, _passive_move(game)
        if seat.away:
            largest_card = 10 if game.rules.soft_aces else 11
            cannot_bust = total is not None and total + largest_card <= TWENTY_ONE
            may_hit = game.objection(seat.number, Move.HIT) is None  # A split ace may not.
            return seat, Move.HIT if cannot_bust and may_hit else _passive_move(game)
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
    table.effects.settlement = Settlement(showdown, record, accounts, table.commitment_unseen)

    table.game = table.frozen_terms = None
    table.secret, table.commitment_unseen = table.next_secret(), False
    table.showdown_revision = table.secret_revision = table.next_revision
    table.seats = [seat for seat in table.seats if not seat.leaving]
    for seat in list(table.seats):
        seat.bet_cents = seat.bet_interaction_id = 0
        seat.nudged = seat.conceded = False
        if seat.missed_rounds >= MISSED_ROUNDS_TO_GIVE_UP and table.kind.open_to_anyone:
            seating.free(table, seat)
