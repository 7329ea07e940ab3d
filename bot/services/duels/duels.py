"""Everything that can be asked of a duel."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import ceil

from bot.services import refusals
from bot.services.bank.bankrolls import Bank
from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Caller, Person
from bot.services.coaching.grading import Coaching
from bot.services.duels import challenges, mentions
from bot.services.duels.alarms import DuelAlarms
from bot.services.duels.challenges import Options
from bot.services.duels.stages import ACCEPT_SECONDS, PLAY_SECONDS, CallOff
from bot.services.duels.updates import DuelUpdates, apply
from bot.services.duels.view import DuelPublisher, DuelView
from bot.services.sessions.context import Progress, TableContext
from bot.services.sessions.kinds import DUEL
from bot.services.sessions.opening import open_series
from bot.services.sessions.state import Deals, Series
from bot.services.sessions.tables import Tables
from bot.services.tournaments.plan import forfeit_cents
from bot.storage import duels
from bot.storage.database import StorageError, T, Transaction, Work
from bot.storage.duels import CalledOff, Duel, Duellist


class Duels:
    """A change returns once the duel is shown in answer. Anything may raise `Refusal`."""

    def __init__(
        self,
        shared: TableContext,
        tables: Tables,
        bank: Bank,
        coaching: Coaching,
        publisher: DuelPublisher,
    ) -> None:
        self._shared, self._database = shared, shared.database
        self._tables = tables
        self._bank = bank
        self._updates = DuelUpdates(shared, tables, coaching, publisher)
        self._alarms = DuelAlarms(shared, self._updates)
        shared.series_listeners.append(self._on_progress)

    async def challenge(self, caller: Caller, opponent: Person | None, options: Options) -> None:
        """With no opponent, anyone may accept."""
        secret, due_at = self._shared.shuffler.new_secret(), self._due_at(ACCEPT_SECONDS)
        work = partial(challenges.make, caller, opponent, options, secret, due_at)
        duel_id, mention = await self._transact(caller, work, due_at)
        await self._show(duel_id, caller, anew=True, mention=mention)

    async def accept(self, caller: Caller, duel_id: int, *, anew: bool = False) -> None:
        due_at = self._due_at(PLAY_SECONDS)

        async def work(bank: BankTransaction) -> tuple[int, ...]:
            duel = await _named(bank.transaction, caller, duel_id, lock=True)
            lapses_at = challenges.check_open(duel, bank.now)
            await challenges.accept(bank, caller, duel, due_at)
            return mentions.on_acceptance(duel, bank.now - (lapses_at - ACCEPT_SECONDS))

        mention = await self._transact(caller, work, due_at)
        await self._show(duel_id, caller, anew=anew or bool(mention), mention=mention)

    async def back_out(self, caller: Caller, duel_id: int) -> None:
        """The challenger withdraws a challenge, and the opponent declines it."""

        async def work(bank: BankTransaction) -> None:
            duel = await _named(bank.transaction, caller, duel_id, lock=True)
            is_challenger = _own_part(duel, caller) is duel.players[0]
            challenges.check_open(duel, bank.now)
            why = CalledOff.WITHDRAWN if is_challenger else CalledOff.DECLINED
            await apply(bank, duel, CallOff(why))

        await self._transact(caller, work)
        await self._show(duel_id, caller)

    async def rematch(self, caller: Caller, duel_id: int) -> None:
        """Challenge the other player on the same terms. If they have just done so, accept."""
        last = await self._read(caller, duel_id)
        own = _own_part(last, caller)
        other = next((one for one in last.players if one is not own), None)
        if not (last.is_over and other and other.user_id and other.name):
            raise refusals.NoRematch
        options = challenges.options_of(last)
        try:
            await self.challenge(caller, Person(other.user_id, other.name), options)
        except refusals.AlreadyDuelling as already:
            waiting = await self._read(caller, already.duel_id)
            is_theirs = waiting.players[0].user_id == other.user_id and not waiting.accepted_at
            if not is_theirs or challenges.options_of(waiting) != options:
                raise
            await self.accept(caller, waiting.id, anew=True)

    async def play(self, caller: Caller, duel_id: int) -> None:
        """Open the caller's table, or bring it back."""
        shared = self._shared
        settings, now = await shared.settings.get(caller.guild_id), shared.clock.now()

        async def find_or_open(transaction: Transaction) -> int:
            duel = await _named(transaction, caller, duel_id, lock=True)
            own, plan = _own_part(duel, caller), duel.plan
            if duel.is_over:
                raise refusals.DuelOver(duel.id)
            if not duel.accepted_at:
                raise refusals.OldButton
            if own.stack:
                return own.stack.table_id
            return await open_series(
                BankTransaction(transaction, caller.guild_id, settings, now),
                DUEL,
                Series(None, plan.rules, plan.rounds, forfeit_cents(plan), duel_id=duel.id),
                [own.account_id],
                channel_id=duel.channel_id,
                chips_cents=plan.chips_cents,
                shuffler=shared.shuffler,
                deals=Deals(duel.last_secret, duel.client_seed),
            )

        await self._tables.bring(caller, await self._database.write(find_or_open))

    async def look(self, caller: Caller, duel_id: int) -> DuelView:
        """What its message should show, which anyone in the server may see."""
        return await self._updates.view(await self._read(caller, duel_id))

    async def release_stakes(self, guild_id: int, user_id: int | None) -> None:
        """For a reset: call off the duels for a stake, of one player or of all."""
        staked = partial(duels.staked_in, guild_id=guild_id, user_id=user_id)
        await self._call_off(staked, CalledOff.RESET)

    async def remove_player(self, guild_id: int, user_id: int) -> None:
        theirs = partial(duels.unfinished_of, user_id=user_id, guild_id=guild_id)
        await self._call_off(theirs, CalledOff.PLAYER_LEFT)

    async def withdraw_everywhere(self, user_id: int) -> None:
        await self._call_off(partial(duels.unfinished_of, user_id=user_id), CalledOff.PLAYER_LEFT)

    async def lose_channel(self, channel_id: int) -> None:
        in_channel = partial(duels.unfinished_in, channel_id=channel_id)
        await self._call_off(in_channel, CalledOff.NO_CHANNEL)

    async def recover(self) -> None:
        """Carry on with this process's duels, from wherever they were left."""
        await self._alarms.meet_deadlines()

    async def _call_off(self, which: Work[list[int]], why: CalledOff) -> None:
        for duel_id in await self._database.read(which):
            try:
                await self._updates.call_off(duel_id, why)
            finally:
                self._alarms.redraw_soon()

    async def _transact(
        self,
        caller: Caller,
        work: Callable[[BankTransaction], Awaitable[T]],
        due_at: int | None = None,
    ) -> T:
        try:
            outcome = await self._bank.transact(caller, work)
        except StorageError:
            self._alarms.check_later()
            raise
        if due_at:
            self._alarms.expect(due_at)
        return outcome

    async def _show(
        self, duel_id: int, caller: Caller, *, anew: bool = False, mention: tuple[int, ...] = ()
    ) -> None:
        shown = False
        try:
            shown = await self._updates.show(duel_id, caller, anew=anew, mention=mention)
        finally:
            if not shown:
                self._alarms.check_later()

    async def _read(self, caller: Caller, duel_id: int) -> Duel:
        return await self._database.read(partial(_named, caller=caller, duel_id=duel_id))

    def _due_at(self, seconds: int) -> int:
        return ceil(self._shared.clock.now() + seconds)

    def _on_progress(self, series: Series, _guild_id: int, progress: Progress) -> None:
        if series.duel_id and progress is Progress.ROUND:
            self._alarms.redraw_soon()
        elif series.duel_id and progress is Progress.OVER:
            self._shared.background.start(self._alarms.after_series(series.duel_id))


async def _named(
    transaction: Transaction, caller: Caller, duel_id: int, *, lock: bool = False
) -> Duel:
    duel = await duels.find(transaction, duel_id, lock=lock)
    if duel is None or duel.guild_id != caller.guild_id:
        raise refusals.NoSuchDuel
    return duel


def _own_part(duel: Duel, caller: Caller) -> Duellist:
    if own := duel.player(caller.user_id):
        return own
    raise refusals.NotYourDuel
