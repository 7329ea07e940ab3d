"""`holecard verify FILE`: check a round's record, offline."""

import argparse
import stat
import sys
from pathlib import Path

from blackjack import RoundView
from blackjack.money import signed_dollars
from blackjack.verify import MAX_RECORD_BYTES, Mismatch, NotARecord, read_record, verify
from bot.terminal.text import hand_line, house_line, news

_DIFFERS = 1
_UNREADABLE = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record from /verify; - is standard input")


def run(arguments: argparse.Namespace) -> int:
    name = "Standard input" if arguments.file == "-" else arguments.file
    try:
        record = read_record(_read(arguments.file))
        showdown = verify(record)
    except KeyboardInterrupt:
        return _fail("Interrupted.", _UNREADABLE)
    except OSError as error:
        return _fail(f"{name} cannot be read: {error.strerror}.", _UNREADABLE)
    except NotARecord as error:
        return _fail(f"{name} is not a round's record: {error}.", _UNREADABLE)
    except Mismatch as error:
        return _fail(f"{name} does not verify: {error}.", _DIFFERS)
    print(news("Verified: the commitment, the shuffle, every move and every payout agree.\n", 1))
    _show(showdown)
    print("\nCompare this commitment with the one that the table showed before the bets:")
    print(record["commitment"].lower())
    return 0


def _read(file: str) -> bytes:
    """Just enough to tell whether it is too large."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1) if sys.stdin else b""
    path = Path(file)
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise NotARecord("it is a directory")
    if not stat.S_ISREG(mode):  # Reading might never end.
        raise NotARecord("it is a pipe or a device, not a file (give - to read standard input)")
    with path.open("rb") as stream:
        return stream.read(MAX_RECORD_BYTES + 1)


def _show(showdown: RoundView) -> None:
    if showdown.house.cards:
        print(house_line(showdown.house))
    for seat in showdown.seats:
        name = f"Seat {seat.number}"
        for hand in seat.hands:
            if hand.result:
                net = _amount(hand.result.net_cents)
                print(f"{hand_line(name, hand)}: {hand.result.outcome}, {net}")
        if seat.insurance_cents:
            print(f"{name} insurance: {_amount(seat.insurance_net_cents)}")


def _amount(cents: int) -> str:
    return signed_dollars(cents).replace("−", "-")  # Not every locale has a minus sign.


def _fail(message: str, status: int) -> int:
    print(message, file=sys.stderr)
    return status
