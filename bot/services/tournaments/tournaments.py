"""Everything that can be asked of a tournament."""

import logging
from contextlib import suppress
from functools import partial

from bot.services import refusals
from bot.services.bank.bankrolls import Bank
from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Caller, Person
from bot.services.changes import Change
from bot.services.sessions.context import RETRY_SECONDS, Progress
from bot.services.sessions.state import Series
from bot.services.tournaments import season, stages, standings
from bot.services.tournaments.live import LiveTournament, TournamentContext
from bot.services.tournaments.plan import Options, plan_of
from bot.services.tournaments.store import TournamentTransaction
from bot.services.tournaments.view import OwnPlace
from bot.storage import accounts, removals, servers, stacks, tournaments
from bot.storage.accounts import Role
from bot.storage.database import StorageError, Transaction
from bot.storage.tournaments import CalledOff, Stage, Tournament

log = logging.getLogger(__name__)


class Tournaments:
    """A command returns once the tournament is shown in answer. Anything may raise `Refusal`."""

    def __init__(self, context: TournamentContext, bank: Bank) -> None:
        self._context = context
        self._shared, self._database = context.shared, context.shared.database
        self._bank = bank
        self._live: dict[int, LiveTournament] = {}
        self.listeners = context.listeners
        context.shared.series_listeners.append(self._on_progress)

    async def create(self, caller: Caller, options: Options) -> None:
        await self.show_missed_result(caller)
        last = await self._latest_in(caller.channel_id)
        if last and last.stage is Stage.OVER and last.card_stage is not Stage.OVER:
            # Its result has yet to be posted, and would bury the new sign-up.
            await self._get(last.id, last.guild_id).update_or_retry()

        async def work(bank: BankTransaction) -> int:
            transaction, settings = bank.transaction, bank.settings
            if not settings.allows_table_in(caller.channel_id, caller.parent_channel_id):
                raise refusals.WrongChannel(settings.channels)
            plan = plan_of(options, settings)
            await servers.ensure(transaction, caller.guild_id)
            where = caller.guild_id, caller.channel_id
            number = await tournaments.create(transaction, *where, plan, bank.now)
            if number is None:
                raise refusals.TournamentUnderWay
            if options.starts_in:
                seconds = options.starts_in * 60
                await tournaments.begin_stage(
                    transaction, number, Stage.SIGN_UP, bank.now, seconds=seconds
                )
            return number

        await self._get(await self._bank.transact(caller, work), caller.guild_id).update(caller)

    async def start(self, caller: Caller) -> None:
        await (await self._in_channel(caller)).ask(caller, stages.start)

    async def cancel(self, caller: Caller, number: int | None = None) -> None:
        """With a `number`, only that tournament is cancelled."""
        live = await self._in_channel(caller)
        if number not in (None, live.id):
            raise refusals.TournamentOver
        await live.ask(caller, partial(stages.call_off, why=CalledOff.CANCELLED))

    async def cancel_sign_up(self, caller: Caller) -> None:
        await (await self._in_channel(caller)).ask(caller, stages.cancel_sign_up)

    async def remove(self, caller: Caller, person: Person) -> None:
        live = await self._in_channel(caller)
        await self.remove_from(live.id, caller.guild_id, person, caller.interaction_id)

    async def remove_from(
        self, number: int, guild_id: int, person: Person, interaction_id: int | None = None
    ) -> None:
        try:
            await self._get(number, guild_id).remove(person, interaction_id)
        finally:
            self.lose_entrant(number, guild_id, person.user_id)

    async def remove_player(self, guild_id: int, user_id: int) -> None:
        """Take them out of every unfinished tournament in one server."""
        entered = await self._database.write(partial(tournaments.lock_entered, user_id=user_id))
        account = await self._database.read(
            partial(accounts.find, guild_id=guild_id, user_id=user_id)
        )
        for number, _, account_id in entered:
            if account and account.id == account_id:
                with suppress(refusals.TournamentOver, refusals.TheyHaveNotEntered):
                    await self.remove_from(number, guild_id, Person(user_id, account.name))

    async def season(self, caller: Caller) -> season.Season:
        now = self._shared.clock.now()
        return await self._database.read(partial(season.read, caller=caller, now=now))

    async def take_up(self, number: int, guild_id: int) -> None:
        """Show a tournament that somebody else has stored, and start its clock."""
        await self._get(number, guild_id).update_or_retry()

    async def show(self, caller: Caller) -> None:
        await (await self._in_channel(caller)).ask(caller)

    async def show_missed_result(self, caller: Caller) -> None:
        """An interaction can post the result that its channel refused from the bot alone."""
        if live := self._context.missed_results.pop(caller.channel_id, None):
            await live.update_or_retry(caller)

    async def is_under_way(self, channel_id: int) -> bool:
        latest = await self._latest_in(channel_id)
        return latest is not None and latest.stage is not Stage.OVER

    async def enter(self, caller: Caller, number: int) -> Tournament:
        """Entering opens no bankroll, so a game night leaves the leaderboards as they were."""

        async def work(bank: BankTransaction) -> Tournament:
            transaction = bank.transaction
            tournament = await _named(transaction, caller, number, lock=True)
            entered = await tournaments.entrant_id(transaction, number, caller.user_id)
            if entered and tournament.stage is not Stage.OVER:
                raise refusals.AlreadyEntered(number if tournament.stage is Stage.HEAT else None)
            stages.check_signing_up(tournament)
            if await removals.includes(transaction, number, caller.guild_id, caller.user_id):
                raise refusals.WasRemoved
            stages.check_room(await tournaments.count_entrants(transaction, number))
            (account,) = await bank.accounts_as((caller.person, Role.NAME_ONLY))
            await tournaments.enter(transaction, number, account.id)
            return tournament

        tournament = await self._bank.transact(caller, work)
        self._get(number, caller.guild_id).update_soon()
        return tournament

    async def withdraw(self, caller: Caller, number: int) -> None:

        async def work(bank: BankTransaction) -> None:
            transaction = bank.transaction
            tournament = await _named(transaction, caller, number, lock=True)
            account_id = await _entrant_id(transaction, caller, tournament)
            stages.check_signing_up(tournament)
            await tournaments.withdraw(transaction, number, account_id)

        await self._bank.transact(caller, work)
        self._get(number, caller.guild_id).update_soon()

    async def play(self, caller: Caller, number: int) -> None:
        """Open the caller's table in the heat, or bring it back."""
        shared = self._shared
        settings, now = await shared.settings.get(caller.guild_id), shared.clock.now()

        async def find_or_open(transaction: Transaction) -> int:
            tournament = await _named(transaction, caller, number, lock=True)
            owner_id = await _entrant_id(transaction, caller, tournament)
            stages.check_heat_is_on(tournament)
            theirs = await stacks.of_tournament(transaction, number, owner_id)
            if stack := theirs.get((owner_id, Stage.HEAT)):
                return stack.table_id
            bank = BankTransaction(transaction, caller.guild_id, settings, now)
            opening = TournamentTransaction(bank, tournament, shared.shuffler)
            return await opening.open_table(Stage.HEAT, [owner_id])

        await self._context.tables.bring(caller, await self._database.write(find_or_open))

    async def own_place(self, caller: Caller, number: int) -> OwnPlace:

        async def work(transaction: Transaction) -> OwnPlace:
            tournament = await _named(transaction, caller, number)
            account_id = await _entrant_id(transaction, caller, tournament)
            tournament = await tournaments.with_entrants(transaction, tournament)
            decided = tournament.stage is Stage.OVER and not tournament.called_off
            everyone = standings.result(tournament) if decided else standings.overall(tournament)
            own = next(one for one in everyone if one.entrant.account_id == account_id)
            round_ids = await stacks.round_ids(transaction, number, account_id)
            return OwnPlace(tournament.stage, own, len(everyone), tournament.plan.rounds, round_ids)

        return await self._database.read(work)

    async def lose_channel(self, channel_id: int) -> None:
        latest = await self._latest_in(channel_id)
        if latest and latest.stage is not Stage.OVER:
            await self._get(latest.id, latest.guild_id).lose_channel()

    async def recover(self) -> None:
        """Carry on with this process's tournaments, from wherever they were left."""
        try:
            found = await self._database.read(tournaments.needing_attention)
        except StorageError as error:
            log.warning("Could not list the tournaments, and will try again: %s", error)
            self._shared.background.start_later(RETRY_SECONDS, self.recover)
            return
        for number, guild_id in found:
            if self._shared.shards.owns(guild_id) and not self._shared.background.stopping:
                await self.take_up(number, guild_id)

    def lose_entrant(self, number: int, guild_id: int, user_id: int) -> None:
        """Another process's tournament notices at its next update."""
        if self._shared.shards.owns(guild_id):
            self._bank.changes.announce(Change(guild_id, [user_id]))
            self._get(number, guild_id).update_now()

    def _on_progress(self, series: Series, guild_id: int, progress: Progress) -> None:
        if not (series.tournament_id and self._shared.shards.owns(guild_id)):
            return
        live = self._get(series.tournament_id, guild_id)
        match progress:
            case Progress.ROUND:
                live.update_soon()
            case Progress.OVER:
                live.update_now()
            case Progress.UNSHOWN:
                live.pause_until_shown()

    async def _latest_in(self, channel_id: int) -> Tournament | None:
        return await self._database.read(partial(tournaments.latest_in, channel_id=channel_id))

    async def _in_channel(self, caller: Caller) -> LiveTournament:
        latest = await self._latest_in(caller.channel_id)
        if latest is None:
            raise refusals.NoTournament
        return self._get(latest.id, latest.guild_id)

    def _get(self, number: int, guild_id: int) -> LiveTournament:
        if number not in self._live:
            self._live[number] = LiveTournament(self._context, number, guild_id, self._drop)
        return self._live[number]

    def _drop(self, live: LiveTournament) -> None:
        if self._live.get(live.id) is live:
            del self._live[live.id]
        missed = self._context.missed_results
        for channel_id in [one for one in missed if missed[one] is live]:
            del missed[channel_id]


async def _named(
    transaction: Transaction, caller: Caller, number: int, *, lock: bool = False
) -> Tournament:
    """The tournament that a button names. After a restore, its number may be another's."""
    tournament = await tournaments.find(transaction, number, lock=lock)
    if tournament is None or tournament.channel_id != caller.channel_id:
        raise refusals.TournamentOver
    return tournament


async def _entrant_id(transaction: Transaction, caller: Caller, tournament: Tournament) -> int:
    account_id = await tournaments.entrant_id(transaction, tournament.id, caller.user_id)
    if account_id is None:
        raise refusals.NotEntered(can_enter=tournament.stage is Stage.SIGN_UP)
    return account_id
