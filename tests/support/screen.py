"""What a player reads off a table's message, in any harness. Only this file knows its layout."""

import re
from dataclasses import dataclass

import discord

from bot.ui import hand_words

MOVE_LABELS = {move: label.english for move, label in hand_words.MOVE_LABELS.items()}
_CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
_HAND = re.compile(r"^(?:\w+[♣♦♥♠] )+(?:\?\?|\(.+?\))", re.MULTILINE)
_BET = re.compile(r"bets \W*\$([\d,.]+)")
_BANKROLL = re.compile(r"(?:→|has|have) \$([\d,.]+)")
_TOTAL = re.compile(r"([▲▼±])\$([\d,.]+)")
_LINE = re.compile(r"(?P<acting>▶ )?(?:\*\*(?P<label>House|You|\d · .*?)\*\*  |↳ )(?P<text>.*)")
_FOOTER = re.compile(r"(?:^|^-# )(.* · Round \d+ · .*)$", re.MULTILINE)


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
        self._content, embeds, rows = _as_sent(message)
        self._embed = embeds[0] if embeds else {}
        self._labels = [one.get("label") for row in rows for one in row["components"]]
        footer = _FOOTER.search(self._embed.get("footer", {}).get("text") or self._content or "")
        self.footer = footer[1] if footer else ""
        self.author = self._embed.get("author", {}).get("name")
        self.colour = self._embed.get("color")
        self.title = self.footer.partition(" · ")[0]
        """Such as `Casino` or `Classic, all at once`."""
        self.text = self._embed.get("description") or self._content or ""
        """Without Embed Links, a table is plain text."""
        self.lines = {}
        """What is said of `House` and of each seat, such as `1 · Ann`, a line for each hand."""
        self._acting, above = [], []
        for line in self.text.splitlines():
            if match := _LINE.fullmatch(line):
                label = match["label"] or next(reversed(self.lines))
                self.lines[label] = f"{self.lines.get(label, '')}\n{match['text']}".lstrip()
                self._acting += [label] if match["acting"] else []
            elif not self.lines:
                above.append(line)
        self.headline = "\n".join(above)
        """What to do or the result, and then any news."""

    @property
    def is_table(self):
        return "House" in self.lines or "The table is closed" in self.headline

    @property
    def is_folded(self):
        return self.is_table and self.headline.startswith("Round ")

    @property
    def is_open(self):
        return "House" in self.lines and not self.is_folded

    @property
    def is_showdown(self):
        return self.is_table and "Review" in self._labels

    @property
    def dealt(self):
        return bool(_cards(self.lines["House"]))

    @property
    def has_hole_card(self):
        return "??" in self.lines["House"]

    @property
    def round_id(self):
        return int(re.search(r"Round (\d+)", self.footer or self.headline)[1])

    @property
    def commitment(self):
        """Its first 32 digits."""
        return re.search(r"[0-9a-f]{32}", self.footer)[0]

    @property
    def deadline(self):
        """In Unix seconds."""
        return int(re.search(r"<t:(\d+):R>", self.headline)[1])

    @property
    def acting(self):
        """The names of those whom the table asks to act."""
        if "You" in self.lines:
            return ["You"] if self.headline.startswith("▶") else []
        return [label.split(" · ", 1)[-1] for label in self._acting]

    @property
    def seats(self):
        """Such as `["1 · Ann", "2 · Bo"]`."""
        return [label for label in self.lines if label != "House"]

    @property
    def names(self):
        """By seat number."""
        return {_number(label): label.split(" · ", 1)[-1] for label in self.seats}

    @property
    def hands(self):
        """Such as `{"House": ["7 ??"], "1 · Ann": ["5 6♥ (11)"]}`. Spades are left out."""
        return {
            label: [hand.replace("♠", "") for hand in _HAND.findall(text)]
            for label, text in self.lines.items()
        }

    @property
    def ranks(self):
        """Such as `{"House": "7", "Ann": "8 10 / 8 3"}`."""
        return {
            label.split(" · ")[-1]: re.sub("[♣♦♥♠]", "", " / ".join(_hands(text)))
            for label, text in self.lines.items()
        }

    @property
    def bets_cents(self):
        return self._amounts(_BET)

    @property
    def bankrolls_cents(self):
        return self._amounts(_BANKROLL)

    @property
    def totals_cents(self):
        """The evening's, by seat. A lone player's is in the headline."""
        played = {seat: text for seat, text in self._by_seat.items() if _cards(text)}
        texts = played if len(played) > 1 else dict.fromkeys(played, self.headline)
        found = {seat: _TOTAL.search(text) for seat, text in texts.items()}
        return {
            seat: cents(match[2]) * (-1 if match[1] == "▼" else 1)
            for seat, match in found.items()
            if match
        }

    @property
    def position(self):
        return Position(
            house=_cards(self.lines["House"]),
            hands={seat: _hands(text) for seat, text in self._by_seat.items() if _cards(text)},
            acting={seat for seat, name in self.names.items() if name in self.acting},
            insured=self._seats_saying("insur"),
            surrendered=self._seats_saying("surrender"),
        )

    @property
    def _by_seat(self):
        return {_number(label): self.lines[label] for label in self.seats}

    def _seats_saying(self, pattern):
        return {seat for seat, text in self._by_seat.items() if re.search(pattern, text.lower())}

    def _amounts(self, pattern):
        found = {seat: pattern.search(text) for seat, text in self._by_seat.items()}
        return {seat: cents(match[1]) for seat, match in found.items() if match}

    def __repr__(self):
        return repr(self.message)


def screens(messages):
    """The open tables among these messages."""
    return [screen for screen in map(Screen, messages) if screen.is_open]


def latest_screen(channel):
    """Of a stand-in's channel."""
    return next((one for one in map(Screen, reversed(channel.messages)) if one.is_open), None)


def _as_sent(message):
    """Its text, and its embeds and rows of controls as JSON."""
    if hasattr(message, "payload"):
        return [message.payload[part] for part in ("content", "embeds", "components")]
    rows = [
        row.to_dict() if isinstance(row, discord.ActionRow) else row for row in message.components
    ]
    return message.content, [embed.to_dict() for embed in message.embeds], rows


def _number(label):
    return 1 if label == "You" else int(label[0])


def _hands(text):
    return [cards for line in text.splitlines() if (cards := _cards(line))]


def _cards(text):
    return " ".join(_CARD.findall(text))
