"""Carrying out a tournament's transitions, each within one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Person
from bot.services.sessions import store
from bot.services.sessions.kinds import KINDS
from bot.services.sessions.state import Place, Seat, Series, Shuffler, Table
from bot.services.tournaments.plan import forfeit_cents
from bot.services.tournaments.stages import BeginFinal, BeginHeat, CallOff, Finish, Transition
from bot.services.tournaments.standings import Standing
from bot.storage import accounts, ledger, stacks, stats, tables, tournaments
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
            case CallOff(why):
                await tournaments.begin_stage(transaction, number, Stage.OVER, now, called_off=why)

    async def open_table(self, stage: Stage, owner_ids: Sequence[int]) -> int:
        """Give these entrants their chips, seat them, and return the table's id."""
        tournament, plan, bank = self.tournament, self.tournament.plan, self.bank
        transaction = bank.transaction
        stack_ids = [await stacks.new_account(transaction, bank.guild_id) for _ in owner_ids]
        table_id = tables.personal_id(stack_ids[0])
        for stack_id, owner_id in zip(stack_ids, owner_ids, strict=True):
            await stacks.create(transaction, stack_id, owner_id, tournament.id, stage, table_id)
            await ledger.post(
                transaction, Entry(stack_id, Kind.OPENING, plan.chips_cents), bank.now
            )
        chips = await accounts.by_id(transaction, stack_ids)
        kind = KINDS[stage]
        table = Table(
            table_id,
            kind,
            Place(tournament.channel_id, private=kind.always_private),
            bank.guild_id,
            bank.settings,
            self.shuffler,
            self.shuffler.new_secret(),
            revision=1,
            clock_revision=1,
            seats=[Seat(number, chips[one]) for number, one in enumerate(stack_ids, start=1)],
            series=Series(tournament.id, plan.rules, plan.rounds, forfeit_cents(plan)),
        )
        await store.write(transaction, table, None, bank.now)
        return table_id

    async def _reward(self, winners: Sequence[Standing]) -> None:
        """A prize goes straight to the ledger, since like winnings it is never refused."""
        bank = self.bank
        prizes = {
            Person(one.entrant.user_id, one.entrant.name or ""): one.prize_cents
            for one in winners
            if one.prize_cents and one.entrant.user_id
        }
        for account, cents in zip(await bank.accounts_of(*prizes), prizes.values(), strict=True):
            await ledger.post(bank.transaction, Entry(account.id, Kind.PRIZE, cents), bank.now)
            bank.paid.add(account.user_id)
        for account_id in sorted(one.entrant.account_id for one in winners if one.place == 1):
            await stats.add_title(bank.transaction, account_id)
