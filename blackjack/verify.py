"""Checks a round's record, trusting nothing in it. docs/fairness.md says what that proves."""

import json
import re
import reprlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any

from blackjack.cards import Card, Rank, Suit
from blackjack.deck import Deck, OutOfCards, StackedDeck
from blackjack.game import Game
from blackjack.hand import Hand
from blackjack.moves import MARKS, IllegalMove, Move, Phase
from blackjack.record import RECORD_VERSION, REQUIRED_RULES, Replay, is_newer, write_record
from blackjack.rules import CLASSIC, RULE_KEYS, InvalidRules
from blackjack.shuffle import commitment
from blackjack.view import RoundView

MAX_RECORD_BYTES = 1_000_000
_MAX_DIGITS = 30
# Seven seats of four hands, each hit to its limit, come to fewer cards or moves than this.
_MAX_ITEMS = 1_000

_HEX_256 = re.compile("[0-9a-fA-F]{64}")
_CARDS = {str(Card(rank, suit)) for suit in Suit for rank in Rank}
_NO_SELECTORS = str.maketrans("", "", "\ufe0e\ufe0f")  # Phones and chat apps add them to suits.

# A type stands for its values, a tuple for a choice, and a list of one for any number of those.
_SHAPE = {
    "version": int,
    "commitment": str,
    "secret": str,
    "client_seed": str,
    "rules": {key: type(getattr(CLASSIC, key)) for key in ("preset", *RULE_KEYS)},
    "pace": ("turns", "together"),
    "bets": [{"seat": int, "cents": int}],
    "cards": [str],
    "moves": [{"seat": int, "move": tuple(Move), **dict.fromkeys(MARKS, bool)}],
    "payouts": [
        {"seat": int, "hands": [str], "outcomes": [str], "staked_cents": int, "net_cents": int}
    ],
}
_OPTIONAL = {*MARKS, *RULE_KEYS} - set(REQUIRED_RULES)
_KINDS = {int: "a whole number", str: "text", bool: "true or false"}


class NotARecord(ValueError):
    """It cannot be checked at all. The message says why."""


class Check(Enum):
    """What `verify` checks, in order."""

    COMMITMENT = auto()
    SHUFFLE = auto()
    PLAY = auto()
    PAYOUTS = auto()


class Mismatch(ValueError):
    """The record is not what its seeds and moves produce. The message names the first fault."""

    check: Check | None = None
    """The one that failed, if `verify` raised this."""


def read_record(data: bytes) -> dict[str, Any]:
    """The JSON object in a file, which may be UTF-8, UTF-16 or UTF-32."""
    if len(data) > MAX_RECORD_BYTES:
        raise NotARecord("it is over 1 MB, and a record is a few kilobytes")
    if not data.strip():
        raise NotARecord("it is empty")
    try:
        record = json.loads(
            data, parse_int=_number, parse_float=_number, object_pairs_hook=_without_repeats
        )
    except UnicodeDecodeError:
        raise NotARecord("it is not UTF-8 or UTF-16 text") from None
    except json.JSONDecodeError as error:
        raise NotARecord(f"it is not JSON ({error})") from None
    except RecursionError:
        raise NotARecord("it is nested too deeply") from None
    if not isinstance(record, dict):
        raise NotARecord("it is not a JSON object")
    return record


def verify(record: Mapping[str, Any]) -> RoundView:
    """Check the commitment, the shuffle, each move and each payout, and return the showdown."""
    replay = _understand(record)
    secret, client_seed = bytes.fromhex(record["secret"]), record["client_seed"]
    with _checking(Check.COMMITMENT):
        _check_commitment(record["commitment"], secret)
    with _checking(Check.SHUFFLE):
        _check_shuffle(replay.cards, Deck(replay.rules.decks, secret, client_seed))
    with _checking(Check.PLAY):
        game = _check_play(replay)
    with _checking(Check.PAYOUTS):
        _check_payouts(record["payouts"], write_record(game, secret, client_seed)["payouts"])
    return game.view()


@contextmanager
def _checking(check: Check) -> Iterator[None]:
    try:
        yield
    except Mismatch as mismatch:
        mismatch.check = check
        raise


def _number(text: str) -> int | float:
    """JSON has one kind of number, so a tool may write 100 back as 100.0."""
    if len(text) > _MAX_DIGITS:
        raise NotARecord(f"it holds a number of more than {_MAX_DIGITS} digits")
    whole = re.fullmatch(r"(-?[0-9]+)(\.0+)?", text)
    return int(whole[1]) if whole else float(text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would show a reader one value and the checker another."""
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise NotARecord(f"it has the key {reprlib.repr(key)} twice")
    return dict(pairs)


def _understand(record: Mapping[str, Any]) -> Replay:
    if is_newer(record):
        raise NotARecord(
            f"it comes from a newer Holecard, and this checker reads only version {RECORD_VERSION}"
            " (upgrade Holecard to check it)"
        )
    _check_shape({key: record[key] for key in _SHAPE if key in record}, _SHAPE, "")
    if record["version"] < 1:
        raise NotARecord("version must be 1 or more")
    for key in ("commitment", "secret"):
        if not _HEX_256.fullmatch(record[key]):
            raise NotARecord(f"{key} must be 64 hexadecimal digits")
    if re.search("[\ud800-\udfff]", record["client_seed"]):
        raise NotARecord("client_seed is not valid Unicode")
    cards = [card.translate(_NO_SELECTORS) for card in record["cards"]]
    for index, card in enumerate(cards):
        if card not in _CARDS:
            raise NotARecord(
                f"cards[{index}] is {reprlib.repr(card)}, not a card such as 10♥ "
                "(if its suit is garbled, the file was saved in the wrong encoding)"
            )
    try:
        replay = Replay.of({**record, "cards": cards})
    except InvalidRules as error:
        raise NotARecord(f"its rules make no sense: {error}") from None
    if len(replay.bets) < len(record["bets"]):
        raise NotARecord("bets lists a seat twice")
    return replay


def _check_shape(value: object, shape: Any, path: str) -> None:
    if isinstance(shape, dict):
        _check_object(value, shape, path)
    elif isinstance(shape, list):
        if not isinstance(value, list) or len(value) > _MAX_ITEMS:
            raise NotARecord(f"{path} must be a list of at most {_MAX_ITEMS:,} items")
        for index, item in enumerate(value):
            _check_shape(item, shape[0], f"{path}[{index}]")
    elif isinstance(shape, tuple):
        if value not in shape:
            raise NotARecord(f"{path} must be one of {', '.join(shape)}")
    elif type(value) is not shape:
        raise NotARecord(f"{path} must be {_KINDS[shape]}")
    elif isinstance(value, int) and abs(value) >= 10**_MAX_DIGITS:
        raise NotARecord(f"{path} has more than {_MAX_DIGITS} digits")


def _check_object(value: object, shape: Mapping[str, Any], path: str) -> None:
    if not isinstance(value, Mapping):
        raise NotARecord(f"{path} must be an object")
    for key, part in shape.items():
        place = f"{path}.{key}" if path else key
        if key in value:
            _check_shape(value[key], part, place)
        elif key not in _OPTIONAL:
            raise NotARecord(f"{place} is missing")
    for key in value:
        if key not in shape:
            raise NotARecord(
                f"{path} has the unknown key {reprlib.repr(key)} "
                "(if a newer Holecard wrote it, upgrade to check it)"
            )


def _check_commitment(listed: str, secret: bytes) -> None:
    if commitment(secret) != listed.lower():
        raise Mismatch(
            f"the commitment is {listed}, but the secret's SHA-256 is {commitment(secret)}"
        )


def _check_shuffle(cards: Sequence[Card], deck: Deck) -> None:
    for number, listed in enumerate(cards, start=1):
        if listed != (dealt := deck.deal(Hand())):
            raise Mismatch(f"card {number} is {listed}, but the shuffle deals {dealt}")


def _check_play(replay: Replay) -> Game:
    """Play the moves with the listed cards, which must be just enough to settle the round."""
    step = "the deal"
    try:
        game = Game(replay.rules, StackedDeck(replay.cards), replay.bets, together=replay.together)
        for number, made in enumerate(replay.decisions, start=1):
            step = f"move {number} (seat {made.seat}, {made.move})"
            game.play(made.seat, made.move, funds_cents=0 if made.short_of_money else None)
    except OutOfCards:
        raise Mismatch(f"{step} leads to more cards than the {len(replay.cards)} listed") from None
    except IllegalMove as error:
        raise Mismatch(f"{step} is not legal: {error.objection.value}") from None
    except ValueError as error:
        raise Mismatch(f"the bets are not legal: {error}") from None
    if game.phase is not Phase.SETTLED:
        raise Mismatch(f"the moves end after {step}, with seat {game.acting_seats[0]} still to act")
    if len(game.deck.dealt) < len(replay.cards):
        raise Mismatch(
            f"the moves deal {len(game.deck.dealt)} cards, but {len(replay.cards)} are listed"
        )
    return game


def _check_payouts(listed: Sequence[Mapping[str, Any]], due: Sequence[Mapping[str, Any]]) -> None:
    paid, playing = ([payout["seat"] for payout in payouts] for payouts in (listed, due))
    if paid != playing:
        raise Mismatch(f"the payouts are for seats {reprlib.repr(paid)}, but {playing} played")
    for payout, right in zip(listed, due, strict=True):
        claimed = {**payout, "hands": [hand.translate(_NO_SELECTORS) for hand in payout["hands"]]}
        for key, value in right.items():
            if claimed[key] != value:
                raise Mismatch(
                    f"the payout of seat {right['seat']} has {key} {reprlib.repr(claimed[key])}, "
                    f"but the cards and moves give {value}"
                )
