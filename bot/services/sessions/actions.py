"""What can be done at a table, a step each.

A step changes the table that it is given, and may be run again on a newer one. To change nothing,
it raises a `Refusal`. One that did only part of what was asked returns the refusal of the rest.
"""

from collections.abc import Collection

from blackjack import Move, RoundView
from blackjack.money import dollars
from bot.services import refusals
from bot.services.amounts import parse_cents, parse_share
from bot.services.bank.bankrolls import Bank
from bot.services.caller import Caller, Person
from bot.services.refusals import Refusal
from bot.services.servers.settings import Pace
from bot.services.sessions import double_taps, play, seating, seen, series
from bot.services.sessions.kinds import Seating
from bot.services.sessions.state import Event, News, Place, Seat, Table
from bot.storage.stacks import Ending
from bot.storage.tables import personal_id


class Unchanged(Exception):
    """A step found nothing to do."""


async def move(table: Table, caller: Caller, chosen: Move) -> None:
    double_taps.check(table, caller)
    _check_in_play(table)
    if not (table.rests_on_showdown and caller.round_id == table.last_round_id):
        _check_round(table, caller)
    seat = _own_seat(table, caller)
    seen.check_hand(table, caller, seat, chosen)
    _check_round(table, caller)
    if caller.interaction_id < seat.bet_interaction_id:  # Typed in an earlier round.
        raise refusals.OldButton
    play.move(table, seat, chosen)


async def take_hint(table: Table, caller: Caller) -> tuple[RoundView, int]:
    if not table.gives_hints:
        raise refusals.HintsOff
    double_taps.check(table, caller)
    _check_round(table, caller)
    seat = _own_seat(table, caller)
    return play.take_hint(table, seat), seat.number


async def join(
    table: Table, caller: Caller, bank: Bank, preset: str | None, pace: Pace | None
) -> Refusal | None:
    """Take a seat, which is kept even if the rules asked for are then refused."""
    double_taps.check(table, caller)
    _check_in_play(table)
    opening = not table.is_open
    seat = await _sit(table, caller, bank, reread=True)
    if opening:
        table.gathering = table.in_server
    return seating.choose(table, seat, preset, pace)


async def choose(table: Table, caller: Caller, preset: str | None, pace: Pace | None) -> None:
    _check_round(table, caller)
    if refusal := seating.choose(table, _own_seat(table, caller), preset, pace):
        raise refusal
    if table.kind.solo:
        _redraw(table)


async def bet(table: Table, caller: Caller, bank: Bank, amount: str | None) -> Refusal | None:
    """Bet. During a round, the caller gets a seat for the next one, but no more."""
    double_taps.check(table, caller, bets_or_leaves=True)
    _check_in_play(table)
    if caller.round_id not in (None, table.round_id):
        cents = parse_cents(amount or "") or 0
        erased = table.kind.solo and not table.is_open
        can_offer = not (table.game or erased) and table.rules.allows_bet(cents)
        raise refusals.OldBetButton((table.round_id, cents) if can_offer else None, table.button_id)
    # These two depend on what the player has done at other tables.
    reread = amount is None or parse_share(amount) is not None
    seat = await _sit(table, caller, bank, reread=reread)
    if table.game and seat.bet_cents:
        raise refusals.AlreadyDealt
    if table.game:
        return refusals.SeatedWithoutBet()
    seating.bet(table, seat, amount, caller.interaction_id, bank.now())
    return None


async def bet_again(table: Table, caller: Caller, bank: Bank) -> Refusal | None:
    double_taps.check(table, caller, bets_or_leaves=True)
    last = table.visits.get(caller.user_id)
    if not table.game and not (last and table.rules.allows_bet(last.bet_cents)):
        raise refusals.NoBetToRepeat
    return await bet(table, caller, bank, dollars(last.bet_cents) if last else None)


async def deal_early(table: Table, caller: Caller) -> None:
    """Stop waiting for friends. It never cuts off someone who is already seated."""
    double_taps.check(table, caller)
    _check_round(table, caller)
    seat = _own_seat(table, caller)
    if table.game:
        raise refusals.AlreadyDealt
    if not seat.bet_cents:
        raise refusals.BetFirst
    if table.awaited:
        raise refusals.OthersToBet([table.name_of(one) for one in table.awaited])
    play.deal(table)


async def leave(table: Table, caller: Caller, sure: bool) -> None:
    double_taps.check(table, caller, bets_or_leaves=not sure)
    seat = table.seat_of(caller.user_id)
    if seat is None or seat.leaving:
        raise refusals.AlreadyLeft
    has_hand = bool(table.game and seat.bet_cents)
    if has_hand or caller.round_id != table.last_round_id:
        _check_round(table, caller)
    if has_hand and caller.pressed and not sure:
        raise refusals.LeavingAHand(table.round_id)
    double_taps.remember(table, caller, seat)
    seating.vacate(table, seat)
    table.effects.news = News(Event.LEFT, (caller.person.name,))


async def play_alone(
    table: Table,
    caller: Caller,
    bank: Bank,
    amount: str | None,
    preset: str | None,
    private: bool | None,
) -> Refusal | None:
    """Deal at the caller's own table, or only bring it here if it has a hand or result to show."""
    # Before sitting, which forgets that they timed out.
    unseen = seen.has_unseen_result(table, names_a_bet=amount is not None)
    private = table.place.private if private is None else private
    as_before = private == table.place.private and preset in (None, table.rules.preset)
    table.place = Place(caller.channel_id, caller.parent_channel_id, private, caller.token_only)
    _check_channel(table)
    seat = seating.sit(table, await bank.account(table.guild_id, caller.person))
    if table.game:
        return refusals.HandUnderWay() if amount or preset else None
    if refusal := seating.choose(table, seat, preset, None):
        raise refusal
    if unseen:
        _redraw(table)
        return refusals.ResultNotShown()
    try:
        seating.bet(table, seat, amount, caller.interaction_id, bank.now())
    except refusals.BetTooDear as too_dear:
        if not as_before:  # A button would deal in public, or under the old rules.
            too_dear.offer = None
        raise
    return None


async def show(table: Table, caller: Caller) -> None:
    if not (table.is_open or table.series):
        raise refusals.NoTable
    double_taps.check(table, caller)
    if table.kind.solo:
        _own_seat(table, caller)
        _redraw(table)


async def unseat(table: Table, _: Caller, person: Person) -> None:
    seat = table.seat_of(person.user_id)
    if seat is None:
        raise refusals.TheyAreNotSeated(person.name)
    seating.vacate(table, seat, forced=True)
    table.effects.news = News(Event.UNSEATED, (person.name,))


async def dismiss(table: Table, person: Person) -> None:
    """Take a player out of a series. A table of their own is only left with nothing staked."""
    seat = table.seat_of(person.user_id)
    if seat is None or table.kind.solo:
        await release_stakes(table, person.user_id)
        return
    seating.vacate(table, seat, forced=True)
    table.effects.news = News(Event.UNSEATED, (person.name,))


async def remove(table: Table, user_id: int) -> None:
    """Unseat a banned player, if this table is open to anyone."""
    seat = table.seat_of(user_id)
    if seat is None or not table.kind.open_to_anyone:
        raise Unchanged
    table.effects.news = News(Event.UNSEATED, (table.name_of(seat),))
    seating.vacate(table, seat, forced=True)


async def close(table: Table, caller: Caller) -> None:
    if not table.is_open:
        raise refusals.NoTable
    seating.close(table, News(Event.CLOSED, (caller.person.name,)))


async def follow_change(table: Table, user_ids: Collection[int]) -> None:
    """Show the settings as they now are, or these players' money."""
    if not table.is_open or (user_ids and not any(map(table.seat_of, user_ids))):
        raise Unchanged
    if table.kind.solo and table.kind.chips:  # It shows neither, and a server may have hundreds.
        raise Unchanged
    _redraw(table)


async def forget(table: Table, user_id: int) -> None:
    """Free this player's seat if it has no stake on it, without naming them."""
    seat = table.seat_of(user_id)
    if seat is None or seat.bet_cents or table.kind.by_invitation:
        raise Unchanged
    seating.vacate(table, seat)
    table.evening = table.evening.only(table.evening.account_ids - {seat.account.id})
    table.effects.visible = not table.rests_on_showdown
    table.effects.redraws_showdown = table.kind.solo  # Its buttons are about to lead nowhere.


async def release_stakes(table: Table, user_id: int | None) -> None:
    """Return the undealt bets of one player, or of all, and play out a hand that has no clock."""
    theirs = [seat for seat in table.bettors if user_id in (None, seat.account.user_id)]
    if not theirs or (table.game and table.kind.has_timer):
        raise Unchanged
    if table.game:
        play.time_out(table, theirs)
        table.effects.news = News(Event.PLAYED_OUT)
        return
    for seat in theirs:
        seating.return_bet(table, seat)


async def time_out_waiting_hand(table: Table, version: int) -> None:
    if table.version != version:  # Its player has come back since it was found overdue.
        raise Unchanged
    play.time_out(table, table.bettors)


async def stop_series(table: Table, ending: Ending) -> None:
    if table.series is None or table.series.ending:
        raise Unchanged
    series.stop(table, table.series, ending)


def _redraw(table: Table) -> None:
    """Show the table again without beginning the next round's message."""
    table.effects.redraws_showdown = table.rests_on_showdown
    table.effects.visible = not table.rests_on_showdown


def _check_in_play(table: Table) -> None:
    if table.series and table.series.ending:
        raise refusals.PlayIsOver(table.series.ending, table.series.duel_id)


def _check_round(table: Table, caller: Caller) -> None:
    if caller.round_id not in (None, table.round_id):
        raise refusals.OldButton


def _check_channel(table: Table) -> None:
    if not table.channel_is_allowed:
        raise refusals.WrongChannel(table.settings.channels)


def _own_seat(table: Table, caller: Caller) -> Seat:
    seat = seating.require_seat(table, caller.user_id)
    double_taps.remember(table, caller, seat)
    return seat


async def _sit(table: Table, caller: Caller, bank: Bank, *, reread: bool) -> Seat:
    if table.kind.by_invitation:
        own = _own_seat(table, caller)
        if own.conceded:
            raise refusals.SeatWasFreed
        return seating.sit(table, own.account)
    if table.kind.seating is Seating.OWNER and not table.is_open:
        await _check_owner(table, caller, bank)
    if not table.bettors:  # A round that has begun is played to its end.
        _check_channel(table)
    seat = table.seat_of(caller.user_id)
    if seat is None or reread or seat.account.name != caller.person.name:
        seat = seating.sit(table, await bank.account(table.guild_id, caller.person))
    else:
        seating.sit(table, seat.account)
    double_taps.remember(table, caller, seat)
    return seat


async def _check_owner(table: Table, caller: Caller, bank: Bank) -> None:
    """For a personal table with nobody at it: never dealt, or its owner has been forgotten."""
    account = await bank.statement(table.guild_id, caller.person)
    if personal_id(account.id) != table.id:
        raise refusals.OldButton
