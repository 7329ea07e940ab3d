"""Carrying out a tournament's transitions, each within one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Person
from bot.services.sessions.kinds import KINDS
from bot.services.sessions.opening import open_series
from bot.services.sessions.state import Series, Shuffler
from bot.services.tournaments import season
from bot.services.tournaments.plan import forfeit_cents
from bot.services.tournaments.stages import BeginFinal, BeginHeat, CallOff, Finish, Transition
from bot.services.tournaments.standings import Standing
from bot.storage import accounts, ledger, removals, seasons, stats, tournaments
from bot.storage.accounts import Role
from bot.storage.ledger import Entry, Kind
from bot.storage.tournaments import Stage, Tournament


@dataclass(frozen=True, slots=True)
class TournamentTransaction:
    """One transaction on a tournament whose lock it holds."""

    bank: BankTransaction
    tournament: Tournament
    shuffler: Shuffler

    async def apply(self, transition: Transition) -> None:
        transaction, number, now = self.bank.transaction, self.tournament.id, self.bank.now
        await removals.clear(transaction, number)  # Once a sign-up has closed, nobody can enter.
        match transition:
            case BeginHeat():
                seconds = self.tournament.plan.heat_minutes * 60
                await tournaments.begin_stage(transaction, number, Stage.HEAT, now, seconds=seconds)
            case BeginFinal(finalists):
                await tournaments.begin_stage(transaction, number, Stage.FINAL, now)
                await self.open_table(Stage.FINAL, [one.account_id for one in finalists])
            case Finish(winners):
                await tournaments.begin_stage(transaction, number, Stage.OVER, now)
                await self._reward(winners)
                points = season.points_from(self.tournament)
                await seasons.add(transaction, self.bank.guild_id, seasons.month_of(now), points)
            case CallOff(why):
                await tournaments.begin_stage(transaction, number, Stage.OVER, now, called_off=why)

    async def open_table(self, stage: Stage, owner_ids: Sequence[int]) -> int:
        """Give these entrants their chips, seat them, and return the table's id."""
        tournament, plan = self.tournament, self.tournament.plan
        return await open_series(
            self.bank,
            KINDS[stage],
            Series(tournament.id, plan.rules, plan.rounds, forfeit_cents(plan)),
            owner_ids,
            channel_id=tournament.channel_id,
            chips_cents=plan.chips_cents,
            shuffler=self.shuffler,
        )

    async def _reward(self, winners: Sequence[Standing]) -> None:
        """A prize goes straight to the ledger, since like winnings it is never refused."""
        bank = self.bank
        # A ban takes its player out of the tournament, unless a crash cuts that short.
        owners = await accounts.by_id(bank.transaction, [one.entrant.account_id for one in winners])
        banned = {account.id for account in owners.values() if account.banned}
        winners = [one for one in winners if one.entrant.account_id not in banned]
        prizes = {
            Person(one.entrant.user_id, one.entrant.name or ""): one.prize_cents
            for one in winners
            if one.prize_cents and one.entrant.user_id
        }
        paid = await bank.accounts_as(*((one, Role.PLAYER) for one in prizes), even_if_banned=True)
        for account, cents in zip(paid, prizes.values(), strict=True):
            await ledger.post(bank.transaction, Entry(account.id, Kind.PRIZE, cents), bank.now)
            bank.paid.add(account.user_id)
        for account_id in sorted(one.entrant.account_id for one in winners if one.place == 1):
            await stats.add_title(bank.transaction, account_id)
