"""One round of blackjack, from the deal to the settlement."""

from collections.abc import Iterable, Mapping

from blackjack.deck import Deck
from blackjack.hand import TWENTY_ONE, Hand, StakedHand
from blackjack.money import dollars
from blackjack.moves import INSURANCE_MOVES, Decision, IllegalMove, Move, Objection, Phase
from blackjack.outcomes import judge, judge_insurance
from blackjack.players import House, Player
from blackjack.rules import MAX_SEATS, Rules
from blackjack.view import HandView, HouseView, RoundView, SeatView


class Game:
    """A state machine: it deals when made, and `play` moves it on until it is settled.

    `bets` maps seat numbers to cents. With `together`, seats act at once instead of in order.
    The game holds no bankrolls: pass `funds_cents` to have it refuse what a seat cannot afford.
    """

    def __init__(
        self, rules: Rules, deck: Deck, bets: Mapping[int, int], *, together: bool = False
    ) -> None:
        _check_bets(rules, bets)
        self.rules = rules
        self.deck = deck
        self.together = together
        self.players = {seat: Player(bets[seat], rules) for seat in sorted(bets)}
        self.house = House(rules)
        self.decisions: list[Decision] = []
        self.phase = Phase.PLAYING
        self._offered_insurance: list[int] = []
        self._house_natural: bool | None = None  # None until the house has looked.
        self._deal()

    @property
    def acting_seats(self) -> list[int]:
        """The seats that the round is waiting for."""
        if self.phase is Phase.INSURANCE:
            return list(self._offered_insurance)
        unfinished = [seat for seat, player in self.players.items() if not player.finished]
        return unfinished if self.together else unfinished[:1]

    def objection(self, seat: int, move: Move, funds_cents: int | None = None) -> Objection | None:
        """Why the seat may not make this move now, or None if it may."""
        objection = self._turn_objection(seat, move) or self._hand_objection(seat, move)
        if objection is None and funds_cents is not None and funds_cents < self.cost(seat, move):
            return Objection.CANNOT_AFFORD
        return objection

    def legal_moves(self, seat: int, funds_cents: int | None = None) -> tuple[Move, ...]:
        if seat not in self.acting_seats:
            return ()
        return tuple(one for one in self.rules.moves if not self.objection(seat, one, funds_cents))

    def cost(self, seat: int, move: Move) -> int:
        """The cents that a move adds to the seat's stake."""
        bet_cents = self.players[seat].bet_cents
        if move is Move.INSURE:
            return bet_cents // 2
        return bet_cents if move in (Move.DOUBLE, Move.SPLIT) else 0

    def play(
        self,
        seat: int,
        move: Move,
        *,
        funds_cents: int | None = None,
        automatic: bool = False,
        hinted: bool = False,
    ) -> Decision:
        """Make a move, or raise `IllegalMove` and change nothing."""
        move = Move(move)
        if objection := self.objection(seat, move, funds_cents):
            raise IllegalMove(move, objection)
        raising = Move.INSURE if self.phase is Phase.INSURANCE else Move.DOUBLE
        short = funds_cents is not None and funds_cents < self.cost(seat, raising)
        decision = Decision(seat, move, automatic, hinted, short)
        self.decisions.append(decision)
        if self.phase is Phase.INSURANCE:
            self._answer_insurance(seat, move)
        else:
            self._play_hand(self.players[seat], move)
        return decision

    def replay(self, decisions: Iterable[Decision]) -> None:
        """Make recorded moves again."""
        for decision in decisions:
            self.play(decision.seat, decision.move)
            self.decisions[-1] = decision

    def view(self, funds_cents: Mapping[int, int] | None = None) -> RoundView:
        """What the players may see. With funds by seat, legal moves are those they can afford."""
        shown = [card for card in self.house.hand.cards if card.face_up]
        house = HouseView(
            cards=tuple(shown),
            total=Hand(shown, soft_aces=self.rules.soft_aces).total,
            has_hidden_card=len(shown) < len(self.house.hand.cards),
            natural=bool(self._house_natural),
        )
        funds = funds_cents or {}
        seats = tuple(self._seat_view(seat, funds.get(seat), house) for seat in self.players)
        return RoundView(self.rules, self.phase, house, seats)

    def _turn_objection(self, seat: int, move: Move) -> Objection | None:
        if self.phase is Phase.SETTLED:
            return Objection.ROUND_OVER
        if seat not in self.players:
            return Objection.NOT_IN_ROUND
        if move not in self.rules.moves:
            return Objection.NOT_IN_RULES
        if self.phase is Phase.INSURANCE:
            if move not in INSURANCE_MOVES:
                return Objection.INSURANCE_FIRST
            return None if seat in self._offered_insurance else Objection.ALREADY_ANSWERED
        if move in INSURANCE_MOVES:
            return Objection.INSURANCE_CLOSED
        if self.players[seat].finished:
            return Objection.HAND_FINISHED
        return None if seat in self.acting_seats else Objection.NOT_YOUR_TURN

    def _hand_objection(self, seat: int, move: Move) -> Objection | None:
        player = self.players[seat]
        if move not in (Move.STAND, Move.SPLIT) and player.holds_split_ace:
            return Objection.SPLIT_ACE_TAKES_ONE_CARD
        if move not in (Move.DOUBLE, Move.SPLIT, Move.SURRENDER):
            return None
        if len(player.hand.cards) != 2:
            return Objection.FIRST_TWO_CARDS_ONLY
        if move is Move.SPLIT:
            if not player.hand.is_pair:
                return Objection.NOT_A_PAIR
            return None if player.may_add_a_hand else Objection.TOO_MANY_HANDS
        if player.has_split and not (move is Move.DOUBLE and self.rules.double_after_split):
            return Objection.NOT_AFTER_SPLIT
        if move is Move.DOUBLE and not self.rules.allows_double_on(player.hand.total):
            return Objection.WRONG_TOTAL_TO_DOUBLE
        return None

    def _deal(self) -> None:
        for player in self.players.values():
            self.deck.deal(player)
        if not self.rules.has_hole_card:
            return
        upcard = self.deck.deal(self.house)
        for player in self.players.values():
            self.deck.deal(player)
            hand = player.hand
            hand.natural = hand.finished = self.rules.naturals and hand.total == TWENTY_ONE
        self.deck.deal(self.house, face_up=False)
        if self.rules.insurance and upcard.get_rank_value() == 11:
            self.phase = Phase.INSURANCE
            self._offered_insurance = list(self.players)
        else:
            self._peek()

    def _answer_insurance(self, seat: int, move: Move) -> None:
        self.players[seat].insurance_cents = self.cost(seat, move)
        self._offered_insurance.remove(seat)
        if not self._offered_insurance:
            self.phase = Phase.PLAYING
            self._peek()

    def _peek(self) -> None:
        if self.rules.house_peeks:
            self._check_for_natural()
        if self._house_natural:
            for player in self.players.values():
                player.hand.finished = True
        self._settle_if_finished()

    def _check_for_natural(self) -> None:
        self._house_natural = self.rules.naturals and self.house.hand.total == TWENTY_ONE

    def _play_hand(self, player: Player, move: Move) -> None:
        hand = player.hand
        match move:
            case Move.HIT:
                player.ask_for_card()
            case Move.STAND:
                hand.finished = True
            case Move.DOUBLE:
                hand.stake_cents *= 2
                hand.doubled = True
                player.ask_for_card()
            case Move.SPLIT:
                player.split()
            case Move.SURRENDER:
                hand.surrendered = hand.finished = True
        self.deck.additional_cards(player)
        self._settle_if_finished()

    def _settle_if_finished(self) -> None:
        if self.acting_seats:
            return
        self.house.turn_hole_card()
        self._check_for_natural()
        hands = (hand for player in self.players.values() for hand in player.hands)
        if any(map(self._house_plays_against, hands)):
            self.deck.additional_cards(self.house)
        self.phase = Phase.SETTLED

    def _house_plays_against(self, hand: StakedHand) -> bool:
        if hand.is_bust:
            return self.rules.house_draws_against_busts
        return not (hand.natural or hand.surrendered)

    def _seat_view(self, seat: int, funds_cents: int | None, house: HouseView) -> SeatView:
        player = self.players[seat]
        moves = self.legal_moves(seat, funds_cents)
        active = player.hand if moves else None
        settled = self.phase is Phase.SETTLED
        hands = tuple(
            HandView(
                tuple(hand.cards),
                *hand.count(),
                stake_cents=hand.stake_cents,
                natural=hand.natural,
                doubled=hand.doubled,
                surrendered=hand.surrendered,
                finished=hand.finished,
                active=hand is active,
                result=judge(hand, house.total, house.natural, self.rules) if settled else None,
            )
            for hand in player.hands
        )
        checked = self._house_natural is not None
        insurance_net = judge_insurance(player.insurance_cents, house.natural) if checked else 0
        return SeatView(seat, player.bet_cents, hands, moves, player.insurance_cents, insurance_net)


def _check_bets(rules: Rules, bets: Mapping[int, int]) -> None:
    if not bets or not all(1 <= seat <= MAX_SEATS for seat in bets):
        raise ValueError(f"a round needs a bet on at least one of seats 1 to {MAX_SEATS}")
    for cents in bets.values():
        if not rules.allows_bet(cents):
            raise ValueError(f"these rules do not allow a bet of {dollars(cents)}")
