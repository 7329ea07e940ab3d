"""Bringing one duel up to date: first its steps, then its message.

Every update begins from what is stored, so any process can carry on from any point.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Caller
from bot.services.changes import Change
from bot.services.coaching.grading import Coaching
from bot.services.duels import mentions, stages
from bot.services.duels.result import result_of
from bot.services.duels.stages import CallOff, Finish, Postpone, Transition
from bot.services.duels.view import DuelPublisher, DuelView, view_of
from bot.services.sessions.context import TableContext
from bot.services.sessions.publishing import Unshown
from bot.services.sessions.tables import Tables
from bot.services.tournaments.stages import StopTables
from bot.storage import accounts, duel_scores, duels
from bot.storage.database import Transaction
from bot.storage.duels import CalledOff, Duel

_Decision = Callable[[Duel], Transition | StopTables | None]


class DuelUpdates:
    def __init__(
        self, shared: TableContext, tables: Tables, coaching: Coaching, publisher: DuelPublisher
    ) -> None:
        self._shared, self._database = shared, shared.database
        self._tables = tables
        self._coaching = coaching
        self._publisher = publisher
        self._started_at = shared.clock.now()
        self._showing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def advance(self, duel_id: int) -> Duel | None:
        """Take every step that is due, and return the duel as they leave it."""
        stopped = None
        while duel := await self._database.read(partial(duels.find, duel_id=duel_id)):
            now = self._shared.clock.now()
            decide = partial(stages.next_step, now=now, started_at=self._started_at)
            match decide(duel):
                case None:
                    break
                case StopTables() as step if step == stopped:
                    raise RuntimeError(f"tables {step.table_ids} disagree with their stacks")
                case StopTables() as step:
                    stopped, where = step, (duel.guild_id, duel.channel_id)
                    for table_id in step.table_ids:
                        await self._tables.stop_series(table_id, *where, step.ending)
                case _:
                    await self._change(duel, decide)
        for one in duel.players if duel else ():
            if one.stack and one.stack.ending:
                self._tables.let_go(one.stack.table_id)
        return duel

    async def call_off(self, duel_id: int, why: CalledOff) -> None:
        """One that was about to be decided still is."""
        if duel := await self.advance(duel_id):
            await self._change(duel, lambda locked: None if locked.is_over else CallOff(why))
            await self.advance(duel_id)

    async def view(self, duel: Duel) -> DuelView:
        settings = await self._shared.settings.get(duel.guild_id)
        result = await result_of(duel, self._database, self._coaching) if duel.has_result else None
        return view_of(duel, settings, result)

    async def show(
        self,
        duel_id: int,
        caller: Caller | None = None,
        *,
        anew: bool = False,
        mention: tuple[int, ...] = (),
    ) -> bool:
        """Advance it, and bring its message up to date. False means that Discord is failing."""
        lock = self._showing.setdefault(duel_id, asyncio.Lock())
        async with lock:
            duel = await self.advance(duel_id)
            if duel is None or not (caller or duel.shown_revision < duel.revision):
                return True
            if duel.has_result:  # It must be noticed, and both tables have buried the message.
                anew, mention = True, mentions.on_result(duel, self._shared.clock.now())
            if anew and caller and caller.channel_id != duel.channel_id:
                caller = None
            view = replace(await self.view(duel), mention=mention)
            shown = await self._publisher.show(view, duel.message_id, caller, anew=anew)
            if shown is Unshown.DISCORD_FAILS:
                return False
            if shown is Unshown.CHANNEL_GONE:
                await self.call_off(duel_id, CalledOff.NO_CHANNEL)
            # A channel that refuses the bot is not asked again. Buttons still work there.
            await self._note_shown(duel, duel.message_id if isinstance(shown, Unshown) else shown)
            return True

    async def _note_shown(self, duel: Duel, message_id: int) -> None:
        """Of two messages, from a repost or from two processes, the earlier is deleted."""
        note = partial(duels.note_shown, duel=duel, message_id=message_id)
        before = await self._database.write(note, durable=message_id != duel.message_id)
        for earlier in sorted({before, duel.message_id, message_id} - {0})[:-1]:
            await self._publisher.delete(duel.channel_id, earlier)

    async def _change(self, duel: Duel, decide: _Decision) -> None:
        """Decide under the duel's lock, so that no transition is made twice."""
        shared = self._shared
        settings, now = await shared.settings.get(duel.guild_id), shared.clock.now()

        async def work(transaction: Transaction) -> set[int]:
            bank = BankTransaction(transaction, duel.guild_id, settings, now)
            locked = await duels.find(transaction, duel.id, lock=True)
            if locked and (step := decide(locked)) and not isinstance(step, StopTables):
                await apply(bank, locked, step)
            return bank.paid

        if paid := await self._database.write(work):
            shared.settings.changes.announce(Change(duel.guild_id, paid))


async def apply(bank: BankTransaction, duel: Duel, transition: Transition) -> None:
    """Carry out a transition, on a duel whose lock the transaction holds."""
    transaction, ids = bank.transaction, [one.account_id for one in duel.players]
    has_a_ban = any(one.banned for one in (await accounts.lock(transaction, ids)).values())
    match transition:
        case Postpone(due_at):
            await duels.postpone(transaction, duel.id, due_at)
        case CallOff(why):
            await duels.end(transaction, duel, bank.now, called_off=why)
        case Finish(winner):
            winner_id = winner.account_id if winner else None
            pays = bool(winner and duel.stake_cents and bank.settings.gifts and not has_a_ban)
            await duels.end(transaction, duel, bank.now, winner_id=winner_id, pay_stake=pays)
            await duel_scores.add(transaction, ids, winner_id)
    if duel.stake_cents:
        bank.paid.update(one.user_id for one in duel.players if one.user_id)
