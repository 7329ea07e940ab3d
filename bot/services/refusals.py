"""Why a request is turned down. bot/ui/refusals.py puts each reason into words."""

from enum import Enum, auto


class Reason(Enum):
    TABLE_FULL = auto()
    WRONG_CHANNEL = auto()
    NO_TABLE = auto()
    NOT_SEATED = auto()
    ALREADY_LEFT = auto()
    THEY_ARE_NOT_SEATED = auto()
    OLD_BUTTON = auto()
    OLD_BET_BUTTON = auto()
    DOUBLE_CLICK = auto()

    BAD_BET = auto()
    BET_TOO_DEAR = auto()
    BROKE = auto()
    ALREADY_DEALT = auto()
    SEATED_WITHOUT_BET = auto()
    BET_FIRST = auto()
    OTHERS_TO_BET = auto()
    NOT_DEALT = auto()
    WAITING_FOR_FRIENDS = auto()
    ILLEGAL_MOVE = auto()
    HINTS_OFF = auto()

    RULES_FIXED_BY_SERVER = auto()
    RULES_FROZEN = auto()
    NOT_LONGEST_SEATED = auto()

    REBUYS_OFF = auto()
    REBUY_NOT_NEEDED = auto()
    REBUY_WHILE_STAKED = auto()
    REBUY_TOO_SMALL = auto()
    REBUY_TOO_SOON = auto()
    DAILY_OFF = auto()
    DAILY_CLAIMED = auto()
    GIFTS_OFF = auto()
    GIFT_TO_SELF = auto()
    GIFT_TOO_LARGE = auto()
    BOTS_HAVE_NO_BANKROLL = auto()
    BAD_AMOUNT = auto()
    BANKROLL_FULL = auto()
    TAKE_TOO_LARGE = auto()
    STAKE_HELD = auto()

    NO_ROUND_YET = auto()
    NO_SUCH_ROUND = auto()
    ROUND_UNDER_WAY = auto()
    NOT_YOUR_ROUND = auto()

    BAD_SETTING = auto()
    SERVERS_ONLY = auto()
    NEEDS_PERMISSION = auto()
    TOO_MANY_AT_ONCE = auto()


class Refusal(Exception):
    """What was asked for has not been done. `facts` are what the explanation needs."""

    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts
