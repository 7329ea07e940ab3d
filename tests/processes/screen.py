"""What a player reads off a table's message."""

import re
from dataclasses import dataclass

_CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
_ROUND = re.compile(r"Round (\d+)")
_COMMITMENT = re.compile(r"[0-9a-f]{64}")
_BET = re.compile(r"Bet \W*\$([\d,.]+)")
_BANKROLL = re.compile(r"Bankroll \W*\$([\d,.]+)")


def cents(dollars):
    return round(float(dollars.replace(",", "").rstrip(".")) * 100)


@dataclass(frozen=True)
class Position:
    """Enough of a dealt round to tell any two of its moments apart."""

    house: str
    hands: dict
    acting: set
    insured: set
    surrendered: set

    @classmethod
    def of(cls, view):
        return cls(
            house=" ".join(map(str, view.house.cards)),
            hands={
                seat.number: [" ".join(map(str, hand.cards)) for hand in seat.hands]
                for seat in view.seats
            },
            acting=set(view.acting_seats),
            insured={seat.number for seat in view.seats if seat.insurance_cents},
            surrendered={seat.number for seat in view.seats if seat.hands[0].surrendered},
        )


class Screen:
    def __init__(self, message):
        self.message = message
        self.round_id = int(_ROUND.search(message.text)[1])
        self.commitment = _COMMITMENT.search(message.text)[0]
        fields = message.fields
        self._house = fields.pop("House")
        self._seats = {int(name[0]): text for name, text in fields.items()}
        self.names = {int(name[0]): name.partition(" · ")[2] for name in fields}

    @property
    def dealt(self):
        return bool(_cards(self._house))

    @property
    def settled(self):
        return self.dealt and "??" not in self._house

    @property
    def bets_cents(self):
        return self._amounts(_BET)

    @property
    def bankrolls_cents(self):
        return self._amounts(_BANKROLL)

    @property
    def position(self):
        headline = "" if self.settled else self.message.payload["embeds"][0]["description"]
        hands = {
            seat: [_cards(line) for line in text.splitlines() if _CARD.match(line)]
            for seat, text in self._seats.items()
        }
        return Position(
            house=_cards(self._house),
            hands={seat: cards for seat, cards in hands.items() if cards},
            acting={seat for seat, name in self.names.items() if name in headline},
            insured=self._seats_saying(r"insur.*\$"),
            surrendered=self._seats_saying("surrender"),
        )

    def _seats_saying(self, pattern):
        return {seat for seat, text in self._seats.items() if re.search(pattern, text.lower())}

    def _amounts(self, pattern):
        found = {seat: pattern.search(text) for seat, text in self._seats.items()}
        return {seat: cents(match[1]) for seat, match in found.items() if match}

    def __repr__(self):
        return repr(self.message)


def screens(messages):
    """The tables among these messages."""
    return [Screen(message) for message in messages if "House" in message.fields]


def latest_screen(channel):
    tables = (message for message in reversed(channel.messages) if "House" in message.fields)
    return next(map(Screen, tables), None)


def _cards(text):
    return " ".join(_CARD.findall(text))
