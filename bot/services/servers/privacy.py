"""Forgetting players, and servers that have stopped using the bot."""

import logging
from collections.abc import Callable, Collection
from typing import Protocol

from bot.services import refusals
from bot.services.caller import DIRECT_MESSAGES, Caller, made_at_ms
from bot.services.clock import DAY_SECONDS, Clock, day_of
from bot.services.shards import Shards
from bot.storage import (
    accounts,
    champions,
    duel_scores,
    duels,
    forgotten_players,
    ledger,
    own_rules,
    practice,
    puzzles,
    receipts,
    servers,
    stacks,
    tables,
    tournaments,
)
from bot.storage.accounts import Account, Role
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.ledger import Entry, Kind
from bot.storage.table_state import stakes_cents
from bot.storage.upkeep import saved_copies

log = logging.getLogger(__name__)

SERVER_KEPT_SECONDS = 30 * DAY_SECONDS


class Seating(Protocol):
    """What forgetting a player asks of the live tables."""

    async def unseat_everywhere(self, user_id: int) -> None: ...


class Duelling(Protocol):
    async def withdraw_everywhere(self, user_id: int) -> None: ...


class Privacy:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        shards: Shards,
        tables: Seating,
        on_withdrawn: Callable[[int, int, int], None] = lambda *_: None,
        duelling: Duelling | None = None,
    ) -> None:
        """`on_withdrawn` is given the ids of a tournament, its guild, and the user who left."""
        self._on_withdrawn = on_withdrawn
        self.role_listeners: list[Callable[[int, list[tuple[int, int]]], None]] = []
        """Each is given a forgotten user's id, and the guild and id of their champion's roles."""
        self._tables = tables
        self._duelling = duelling
        self._database = database
        self._clock = clock
        self._shards = shards
        self._used_until: dict[int, int] = {}
        self._clock_is_wrong = False

    async def check_forgettable(self, user_id: int) -> None:
        async def work(transaction: Transaction) -> None:
            ids = await accounts.ids_of_user(transaction, user_id)
            personal = await tables.owned_by(transaction, user_id)
            to_play_out = sum(stakes_cents(row).total() for row in personal)
            to_return = (await duels.stakes_cents(transaction, user_id)).total()
            theirs = (await accounts.by_id(transaction, ids)).values()
            _refuse_if_staked(theirs, to_play_out + to_return)
            chips = await stacks.in_play(transaction, user_id)
            if any(one.held_cents and not one.is_private for one in chips):
                raise refusals.ChipsHeld

        await self._database.read(work)

    async def forget(self, caller: Caller) -> None:
        """Remove the caller's id and name from every server, and from direct messages."""
        await self.check_forgettable(caller.user_id)
        if self._duelling:
            await self._duelling.withdraw_everywhere(caller.user_id)
        await self._tables.unseat_everywhere(caller.user_id)
        now = self._clock.now()

        async def work(transaction: Transaction) -> tuple[list[tuple[int, int]], ...]:
            await receipts.issue(transaction, caller.interaction_id)
            withdrawn = await _withdraw(transaction, caller.user_id)
            roles = await champions.erase(transaction, caller.user_id)
            ids = await accounts.ids_of_user(transaction, caller.user_id)
            theirs = (await accounts.lock(transaction, ids)).values()
            if await duels.unfinished_of(transaction, caller.user_id):
                raise refusals.JustChallenged
            _refuse_if_staked(theirs)
            for account in theirs:
                await duel_scores.erase_records(transaction, account.guild_id, account.user_id)
                if account.role is not Role.NAME_ONLY:
                    await forgotten_players.keep(transaction, account, now)
                closing = Entry(account.id, Kind.CLOSING, -account.balance_cents)
                await ledger.post(transaction, closing, now)
                await accounts.close(transaction, account.id)
                await tables.erase_personal(transaction, account.id)
                if account.guild_id == DIRECT_MESSAGES:
                    await tables.erase_played_by(transaction, account.id)
            await practice.erase(transaction, caller.user_id)
            await own_rules.erase(transaction, caller.user_id)
            await puzzles.erase(transaction, caller.user_id)
            return withdrawn, roles

        withdrawn, roles = await self._database.write(work)
        for listener in self.role_listeners:
            listener(caller.user_id, roles)
        for tournament_id, guild_id in withdrawn:
            self._on_withdrawn(tournament_id, guild_id, caller.user_id)
        await self._database.scrub()

    async def note_membership(self, guild_id: int, *, member: bool) -> None:
        removed_at = None if member else int(self._clock.now())
        await self._database.write(lambda tx: servers.set_removed(tx, guild_id, removed_at))
        self._used_until.pop(guild_id, None)

    async def note_use(self, caller: Caller) -> None:
        """Keep a server that has the bot's commands without the bot. It costs one write a day."""
        guild_id, now = caller.guild_id, self._clock.now()
        discord_now = made_at_ms(caller.interaction_id) / 1000
        self._clock_is_wrong = abs(now - discord_now) > DAY_SECONDS
        midnight = (day_of(max(now, discord_now)) + 1) * DAY_SECONDS
        if guild_id == DIRECT_MESSAGES or self._used_until.get(guild_id) == midnight:
            return
        self._used_until[guild_id] = midnight
        try:
            await self._database.write(
                lambda tx: servers.postpone_removal(tx, guild_id, midnight), durable=False
            )
        except StorageError:
            self._used_until.pop(guild_id, None)  # The next use tries again.

    async def sweep(self, member_of: Collection[int]) -> None:
        """Delete what has been kept long enough. Also notices removals missed while offline."""
        now = self._clock.now()
        if self._clock_is_wrong:
            log.warning("The clock here is over a day from Discord's, so nothing is being deleted")
            return
        saved_copies.delete_old(self._database.location, now)
        for guild_id, removed_at in (await self._database.read(servers.removal_times)).items():
            if guild_id == DIRECT_MESSAGES or not self._shards.owns(guild_id):
                continue
            member = guild_id in member_of
            if member != (removed_at is None):
                await self.note_membership(guild_id, member=member)
            elif removed_at is not None and now >= removed_at + SERVER_KEPT_SECONDS:
                await self._purge(guild_id, removed_at)
        await self._database.write(lambda tx: forgotten_players.prune(tx, now))
        while await self._database.write(receipts.prune):
            pass

    async def _purge(self, guild_id: int, removed_at: int) -> None:
        log.info("Deleting the data of server %s, which has not used the bot for 30 days", guild_id)
        while await self._database.write(lambda tx: servers.purge_some(tx, guild_id, removed_at)):
            pass
        await self._database.scrub()


async def _withdraw(transaction: Transaction, user_id: int) -> list[tuple[int, int]]:
    """Take a player out of every unfinished tournament. Returns their ids and guilds."""
    entered = await tournaments.lock_entered(transaction, user_id)
    chips = [one.account_id for one in await stacks.in_play(transaction, user_id)]
    if any(one.held_cents for one in (await accounts.lock(transaction, chips)).values()):
        raise refusals.ChipsHeld
    for tournament_id, _, account_id in entered:
        await tournaments.withdraw(transaction, tournament_id, account_id)
    return [(tournament_id, guild_id) for tournament_id, guild_id, _ in entered]


def _refuse_if_staked(theirs: Collection[Account], except_cents: int = 0) -> None:
    if held_cents := sum(account.held_cents for account in theirs) - except_cents:
        raise refusals.StakeHeld(held_cents=held_cents)
