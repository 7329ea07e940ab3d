"""Slash commands and buttons. Each parses, calls a service and answers."""

from cogs.bank import BankAdmin
from cogs.bankroll import Bankroll
from cogs.blackjack import Blackjack
from cogs.coach import Coach
from cogs.duel import Duel
from cogs.guide import Guide
from cogs.moderation import Moderation
from cogs.own_rules import MyRules
from cogs.personal import Personal
from cogs.practice import Practice
from cogs.scores import Scores
from cogs.settings import SettingsAdmin
from cogs.status import BotStatus
from cogs.tournament import Tournament

COGS = (
    Blackjack,
    Personal,
    Guide,
    Bankroll,
    Scores,
    Coach,
    Practice,
    MyRules,
    Duel,
    Tournament,
    Moderation,
    BankAdmin,
    SettingsAdmin,
    BotStatus,
)
