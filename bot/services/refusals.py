"""Why a request is turned down: a class for each cause. bot/ui/refusals.py puts them into words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, dataclass_transform

import blackjack
from blackjack import Rules

if TYPE_CHECKING:
    from bot.services.nights.roles import RoleFault
    from bot.services.servers.settings import ServerSettings, Terms
    from bot.storage.stacks import Ending

Offer = tuple[int, int]
"""A round, and the cents that the player could bet on it instead."""

CAUSES: dict[str, type["Refusal"]] = {}
"""Every class below, by the name of its `Reason`.

Reasons are numbered in the order of the classes, so a new class goes last.
"""


@dataclass_transform(eq_default=False)
class Refusal(Exception):
    """What was asked for has not been done. A subclass's fields are what its explanation needs.

    `Refusal(Reason.TABLE_FULL, **facts)` makes the same exception, but mypy cannot check it.
    """

    in_series = False
    """Whether it came from the table of a series, where amounts are chips and advice differs."""

    def __init_subclass__(cls) -> None:
        if cls.__module__ == __name__:  # Another program's subclass is not a cause.
            dataclass(cls, eq=False, repr=False)
            CAUSES[_reason_name(cls)] = cls

    if not TYPE_CHECKING:

        def __init__(self, reason: Enum, **facts: object) -> None:
            if type(self) is Refusal:
                self.__class__ = CAUSES[reason.name]
            vars(self).update(facts)
            self._describe(reason, facts)

    def __post_init__(self) -> None:
        self._describe(Reason[_reason_name(type(self))], dict(vars(self)))

    def _describe(self, reason: "Reason", facts: dict[str, Any]) -> None:
        self.args, self.reason, self.facts = (reason.name,), reason, facts

    def __reduce__(self) -> tuple[Any, ...]:
        """An exception is copied by calling its class with `args`, which are not its fields."""
        return Exception.__new__, (type(self), *self.args), vars(self)


def _reason_name(cause: type) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", cause.__name__).upper()


class TableFull(Refusal): ...


class WrongChannel(Refusal):
    channels: Sequence[int]


class NoTable(Refusal): ...


class NotSeated(Refusal): ...


class AlreadyLeft(Refusal): ...


class TheyAreNotSeated(Refusal):
    name: str


class OldButton(Refusal): ...


class OldBetButton(Refusal):
    offer: Offer | None
    table_id: int | None = None


class DoubleClick(Refusal): ...


class BadBet(Refusal):
    rules: Rules


class BetTooDear(Refusal):
    rules: Rules
    cents: int
    funds_cents: int
    offer: Offer | None
    table_id: int | None = None


class Broke(Refusal):
    rules: Rules
    funds_cents: int
    starting_cents: int
    no_rebuy: Refusal | None
    table_id: int | None = None


class AlreadyDealt(Refusal): ...


class SeatedWithoutBet(Refusal): ...


class BetFirst(Refusal): ...


class OthersToBet(Refusal):
    names: Sequence[str]


class NotDealt(Refusal): ...


class WaitingForFriends(Refusal): ...


class IllegalMove(Refusal):
    illegal: blackjack.IllegalMove
    must_answer: bool
    names: Sequence[str]
    funds_cents: int
    rules: Rules


class HintsOff(Refusal): ...


class RulesFixedByServer(Refusal):
    terms: "Terms"


class RulesFrozen(Refusal):
    terms: "Terms"


class NotLongestSeated(Refusal):
    terms: "Terms"
    name: str


class RebuysOff(Refusal):
    settings: "ServerSettings"
    daily_cents: int = 0
    """Here and in the other refusals of a rebuy, what /daily would pay now."""


class RebuyNotNeeded(Refusal):
    funds_cents: int


class RebuyWhileStaked(Refusal):
    held_cents: int


class RebuyTooSmall(Refusal):
    starting_cents: int
    daily_cents: int = 0


class RebuyTooSoon(Refusal):
    next_at: int
    daily_cents: int = 0


class DailyOff(Refusal):
    settings: "ServerSettings"


class DailyClaimed(Refusal):
    next_at: int


class GiftsOff(Refusal): ...


class GiftToSelf(Refusal): ...


class GiftTooLarge(Refusal):
    kept_cents: int
    spare_cents: int


class BotsHaveNoBankroll(Refusal): ...


class BadAmount(Refusal):
    words: Sequence[str] = ()
    """What would have been taken in place of a number."""


class BankrollFull(Refusal):
    most_cents: int


class TakeTooLarge(Refusal):
    name: str
    funds_cents: int


class StakeHeld(Refusal):
    held_cents: int


class NoRoundYet(Refusal): ...


class NoSuchRound(Refusal):
    round_id: int


class RoundUnderWay(Refusal):
    round_id: int


class NotYourRound(Refusal):
    round_id: int


class BadSetting(Refusal):
    problem: str
    """In English. A player is told it from whichever of the others is given."""
    invalid: blackjack.InvalidRules | None = None
    channel_limit: int = 0


class ServersOnly(Refusal): ...


class NeedsPermission(Refusal):
    permission: str


class TooManyAtOnce(Refusal):
    limit: int


class CanPlayElsewhere(Refusal):
    funds_cents: int
    rules: Rules
    channel_id: int | None
    """Where they have a seat. None if they could open such a table here."""


class HasNoBankroll(Refusal):
    name: str


class AmbiguousAmount(Refusal): ...


class AmountTooSmall(Refusal):
    least_cents: int


class RoundPruned(Refusal):
    round_id: int
    kept_from_at: int


class NoSuchHands(Refusal):
    kind: str
    preset: str


class NoMistakes(Refusal):
    preset: str


class NothingToShare(Refusal): ...


class RoundWasForChips(Refusal):
    round_id: int


class NoTournament(Refusal): ...


class TournamentUnderWay(Refusal): ...


class TournamentStarted(Refusal): ...


class TournamentOver(Refusal): ...


class TournamentFull(Refusal):
    limit: int


class TooFewEntrants(Refusal):
    entrants: int
    least: int


class AlreadyEntered(Refusal):
    heat_of: int | None
    """The tournament's id, if its heat is under way."""


class NotEntered(Refusal):
    can_enter: bool


class HeatOver(Refusal): ...


class PlayIsOver(Refusal):
    ending: "Ending"
    duel_id: int | None = None


class OutOfChips(Refusal): ...


class ChipsHeld(Refusal): ...


class OnlyATournamentHere(Refusal): ...


class NameTooLong(Refusal):
    limit: int


class OptionOutOfRange(Refusal):
    option: str
    least: int
    most: int
    step: int


class NotAMember(Refusal): ...


class CannotPost(Refusal):
    permissions: Sequence[str]


class NeedsBlackjack(Refusal):
    keys: Sequence[str]


class WeekRanksWinnings(Refusal): ...


class OwnerOnly(Refusal): ...


class NotShown(Refusal):
    moved: bool
    """Whether what went unshown was their own move, rather than the deal."""


class LeavingAHand(Refusal):
    round_id: int


class HandLeft(Refusal): ...


class SeatWasFreed(Refusal): ...


class NoBetToRepeat(Refusal): ...


class NotYourTable(Refusal): ...


class HandUnderWay(Refusal): ...


class TooLateToCancel(Refusal): ...


class ResultNotShown(Refusal): ...


class AlreadyShared(Refusal): ...


class CannotShareHere(Refusal):
    channels: Sequence[int]


class WhichTable(Refusal): ...


class PressPlayFirst(Refusal):
    tournament_id: int


class CancellingPlay(Refusal):
    tournament_id: int


class PlayerAtLimit(Refusal):
    most: int
    seconds: int
    again_at: float


class ServerAtLimit(Refusal):
    most: int
    seconds: int
    again_at: float


class ServerBusy(Refusal): ...


class NotInThread(Refusal): ...


class ChallengingYourself(Refusal): ...


class ChallengingABot(Refusal): ...


class AlreadyDuelling(Refusal):
    duel_id: int
    name: str


class TooManyDuels(Refusal):
    limit: int
    name: str | None
    """The other player's, if it is they who have too many."""


class StakesOff(Refusal): ...


class StakeTooLarge(Refusal):
    kept_cents: int
    spare_cents: int


class CannotCoverStake(Refusal):
    name: str
    kept_cents: int
    spare_cents: int


class OwnChallenge(Refusal): ...


class NotYourDuel(Refusal): ...


class AlreadyAccepted(Refusal):
    duel_id: int


class DuelOver(Refusal):
    duel_id: int


class NoSuchDuel(Refusal): ...


class NoRematch(Refusal): ...


class RoundInADuel(Refusal):
    round_id: int


class JustChallenged(Refusal): ...


class UnknownZone(Refusal):
    nearest: Sequence[str]


class UnclearTime(Refusal):
    readings: Sequence[int]
    """The minutes of the day that may have been meant."""


class UnusableRole(Refusal):
    option: str
    role_fault: "RoleFault"


class RoleAtStake(Refusal):
    role_id: int


class TooManySchedules(Refusal):
    most: int


class NoSchedule(Refusal):
    channels: Sequence[int]
    """Those of the server's that have one."""


class TheyHaveNotEntered(Refusal):
    name: str


class WasRemoved(Refusal): ...


class DuelUnopened(Refusal):
    duel_id: int


class Banned(Refusal): ...


class TheyAreBanned(Refusal):
    name: str


class Newcomer(Refusal):
    days: int
    until_at: float


class BadCurrency(Refusal):
    most: int


class FileFault(Enum):
    TOO_LARGE = auto()
    NOT_FETCHED = auto()
    NOT_CSV = auto()
    NO_IDS = auto()
    SEVERAL_ID_COLUMNS = auto()
    NO_AMOUNTS = auto()
    TOO_MANY_ROWS = auto()
    BROKEN_QUOTES = auto()
    WRONG_WIDTH = auto()
    NO_ID = auto()
    BAD_ID = auto()
    ROUNDED_ID = auto()
    REPEATED_ID = auto()
    NO_AMOUNT = auto()
    BAD_AMOUNT = auto()
    UNCLEAR_AMOUNT = auto()
    TOO_MANY_DECIMALS = auto()
    AMOUNT_OUT_OF_RANGE = auto()


class BadFile(Refusal):
    cause: FileFault
    row: int = 0
    cell: str = ""
    earlier_row: int = 0


class ImportExpired(Refusal):
    minutes: int


CAUSED_BY_A_STAKE = (BetTooDear, Broke, RebuyWhileStaked, GiftTooLarge, StakeHeld)

# Released values follow the order of the classes, so a new refusal goes last.
Reason = Enum("Reason", list(CAUSES))  # type: ignore[misc]
