"""One round at the console table, told as it happens."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from blackjack import Game, Move, Outcome, Phase, Result, SeatView
from blackjack.money import dollars
from bot.terminal.console import pause
from bot.terminal.questions import ask_insurance, ask_move
from bot.terminal.text import hand_line, house_line, house_lines, news

_REASONS = {Outcome.BLACKJACK: "with a blackjack", Outcome.SURRENDER: "by surrender"}


@dataclass(slots=True)
class Guest:
    name: str
    bankroll_cents: int
    """Includes what is staked: it changes only at the showdown."""


class Round:
    def __init__(self, game: Game, guests: Mapping[int, Guest]) -> None:
        self._game = game
        self._guests = guests

    def play(self) -> None:
        self._show_deal()
        if self._game.phase is Phase.INSURANCE:
            self._offer_insurance()
        while self._game.acting_seats:
            self._take_turn(self._game.acting_seats[0])
        self._show_house()
        print()
        for seat in self._game.view().seats:
            self._settle(seat)

    def _show_deal(self) -> None:
        view = self._game.view()
        print()
        for seat in view.seats:
            self._show_hand(seat, 0)
        # A round decided on the deal has turned the hole card already: keep it for its moment.
        print(house_line(replace(view.house, cards=view.house.cards[:1], has_hidden_card=True)))

    def _offer_insurance(self) -> None:
        print("\nThe house shows an ace. Insurance pays 2:1 if it has a blackjack.")
        for seat in self._game.acting_seats:
            name = self._guests[seat].name
            if Move.INSURE in self._legal_moves(seat):
                self._game.play(seat, ask_insurance(name, self._game.cost(seat, Move.INSURE)))
            else:
                print(f"{name} cannot afford insurance.")
                self._game.play(seat, Move.DECLINE, automatic=True)
        if not self._game.rules.peek:
            print("The house does not peek, so insurance is settled at the showdown.")
        elif not self._game.view().house.natural:
            print("The house has no blackjack.")

    def _take_turn(self, seat: int) -> None:
        print()
        if self._game.decisions:  # The deal is no longer the last thing on the screen.
            print(house_line(self._game.view().house))
            self._show_hand(self._seat_view(seat), 0)
        player = self._game.players[seat]
        while not player.finished:
            place = player.hands.index(player.hand)
            name, legal = self._guests[seat].name, self._legal_moves(seat)
            if legal == (Move.STAND,):
                print(f"{name} cannot afford to split the aces again.")
                move = self._game.play(seat, Move.STAND, automatic=True).move
            else:
                move = self._game.play(seat, ask_move(name, legal)).move
            self._show_move(self._seat_view(seat), place, move)

    def _show_move(self, seat: SeatView, place: int, move: Move) -> None:
        """Show each hand that the move dealt to: its own, or split hands whose turn has come."""
        if move is Move.DOUBLE:
            stake = dollars(seat.hands[place].stake_cents)
            print(f"{self._guests[seat.number].name} doubles to {stake}.")
        first = place + 1 if move in (Move.STAND, Move.SURRENDER) else place
        for index in range(first, len(seat.hands)):
            if len(seat.hands[index].cards) > 1:
                self._show_hand(seat, index)

    def _show_hand(self, seat: SeatView, index: int) -> None:
        name, hand = self._guests[seat.number].name, seat.hands[index]
        which = f" - hand {index + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
        print(hand_line(name, hand) + which)
        if hand.natural:
            print(news(f"{name} has a blackjack!", 1))
        elif hand.bust:
            print(news(f"{name} busts.", -1))

    def _show_house(self) -> None:
        house = self._game.view().house
        turned, *draws = house_lines(house)
        pause()
        print(f"\nThe house turns its card.\n{turned}")
        for line in draws:
            pause()
            print(f"The house draws.\n{line}")
        if house.natural:
            print(news("The house has a blackjack.", -1))
        elif house.bust:
            print(news("The house busts.", 1))
        pause()

    def _settle(self, seat: SeatView) -> None:
        guest = self._guests[seat.number]
        guest.bankroll_cents += seat.net_cents
        split = len(seat.hands) > 1
        sentences = [
            _result_text(guest.name, hand.result, hand.total, f" on hand {number}" if split else "")
            for number, hand in enumerate(seat.hands, start=1)
            if hand.result
        ]
        if net := seat.insurance_net_cents:
            verb = "pays" if net > 0 else "costs"
            sentences.append(news(f"Insurance {verb} {dollars(abs(net))}.", net))
        print(*sentences, sep="\n" if split else " ", end=" ")
        print(f"Bankroll: {dollars(guest.bankroll_cents)}")

    def _legal_moves(self, seat: int) -> tuple[Move, ...]:
        staked_cents = self._game.players[seat].staked_cents
        return self._game.legal_moves(seat, self._guests[seat].bankroll_cents - staked_cents)

    def _seat_view(self, number: int) -> SeatView:
        return next(seat for seat in self._game.view().seats if seat.number == number)


def _result_text(name: str, result: Result, total: int, which: str) -> str:
    net = result.net_cents
    verb = f"{'wins' if net > 0 else 'loses'} {dollars(abs(net))}" if net else "pushes"
    reason = _REASONS.get(result.outcome, f"with {total}")
    return news(f"{name} {verb} {reason}{which}.", net)
