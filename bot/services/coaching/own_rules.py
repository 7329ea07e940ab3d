"""A player's own variant of the casino rules, which is only ever practised."""

from dataclasses import dataclass

from blackjack import CASINO, InvalidRules, Rules
from blackjack.coach import Difference, Strategy, chart_differences
from blackjack.rules import RuleValue
from bot.services import refusals
from bot.services.caller import Caller
from bot.services.coaching.grading import Coaching
from bot.services.limits import NEW_CHARTS, Limits
from bot.services.servers import rule_choices
from bot.services.servers.rule_choices import Choices
from bot.storage import own_rules, receipts
from bot.storage.database import Database, Transaction

MINE = "mine"
"""What stands for these rules wherever a preset's name would."""


@dataclass(frozen=True, slots=True)
class OwnChart:
    strategy: Strategy
    casino: Strategy
    """For the stock rules, whatever a server has changed."""

    @property
    def differences(self) -> list[Difference]:
        return chart_differences(self.strategy, self.casino)


class OwnRules:
    def __init__(self, database: Database, coaching: Coaching, limits: Limits) -> None:
        self._database = database
        self._coaching = coaching
        self._limits = limits

    async def chart(self, caller: Caller) -> OwnChart:
        """A player who has set no rules has the casino's."""
        rules = _rules(await self._database.read(lambda tx: own_rules.read(tx, caller.user_id)))
        self.count_if_unsolved(caller, rules)
        return await self._chart(caller, rules)

    async def change(self, caller: Caller, changes: Choices) -> OwnChart:
        async def work(transaction: Transaction) -> dict[str, RuleValue]:
            await receipts.issue(transaction, caller.interaction_id)
            before = await own_rules.lock(transaction, caller.user_id)
            try:
                chosen = rule_choices.after(CASINO, before, changes)
            except InvalidRules as error:
                raise refusals.BadSetting(str(error), error) from error
            await own_rules.write(transaction, caller.user_id, chosen)
            return chosen

        self._limits.count(NEW_CHARTS, caller)
        return await self._chart(caller, _rules(await self._database.write(work)))

    async def reset(self, caller: Caller) -> Rules:
        """Returns the rules that the player had."""

        async def work(transaction: Transaction) -> dict[str, RuleValue]:
            await receipts.issue(transaction, caller.interaction_id)
            before = await own_rules.lock(transaction, caller.user_id)
            await own_rules.erase(transaction, caller.user_id)
            return before

        return _rules(await self._database.write(work))

    def count_if_unsolved(self, caller: Caller, rules: Rules) -> None:
        """Players have more rules between them than can be kept solved."""
        if rules.departures() and not self._coaching.has_solved(rules):
            self._limits.count(NEW_CHARTS, caller)

    async def _chart(self, caller: Caller, rules: Rules) -> OwnChart:
        casino = await self._coaching.strategy(CASINO, caller.guild_id)
        return OwnChart(await self._coaching.own_strategy(rules, caller.guild_id), casino)


def _rules(chosen: Choices) -> Rules:
    return CASINO.changed(rule_choices.in_force(CASINO, chosen))
