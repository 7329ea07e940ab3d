"""Banning a player from one server's game.

The ban is enforced where accounts are handed out, in `BankTransaction` and `Bank.account`, and by
the ledger, which takes no stake from a banned account. Nothing about it is cached.
"""

from collections.abc import Awaitable, Callable, Sequence

from bot.services.bank.bankrolls import Bank
from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Caller, Person
from bot.services.changes import Change
from bot.storage import accounts, bans, forgotten_players
from bot.storage.accounts import Role

MAX_REASON_LENGTH = 200

Removal = Callable[[int, int], Awaitable[None]]
"""Takes a player out of whatever they are in, given a guild's id and theirs."""


class Bans:
    def __init__(self, bank: Bank, removals: Sequence[Removal]) -> None:
        self._bank = bank
        self._removals = removals

    async def ban(self, caller: Caller, person: Person, reason: str = "") -> None:
        """A second ban replaces the reason, if it has one, and finishes what a crash cut short."""

        async def work(bank: BankTransaction) -> None:
            transaction, who = bank.transaction, (bank.guild_id, person.user_id)
            is_stored = await accounts.find(transaction, *who)
            (account,) = await bank.accounts_as((person, Role.NAME_ONLY), even_if_banned=True)
            earlier = await bans.reason_for(transaction, account.id)
            await bans.add(transaction, *who)
            await bans.mark(
                transaction, account.id, banned=True, reason=_one_line(reason) or earlier
            )
            if not is_stored and await forgotten_players.find(transaction, *who, bank.now):
                await accounts.close(transaction, account.id)  # It would store them again.

        await self._bank.transact(caller, work)
        for remove in self._removals:
            await remove(caller.guild_id, person.user_id)

    async def unban(self, caller: Caller, person: Person) -> bool:
        """Whether they were banned."""

        async def work(bank: BankTransaction) -> bool:
            transaction, who = bank.transaction, (bank.guild_id, person.user_id)
            if account := await accounts.find(transaction, *who):
                await bans.mark(transaction, account.id, banned=False)
            return await bans.remove(transaction, *who)

        was_banned = await self._bank.transact(caller, work)
        self._bank.changes.announce(Change(caller.guild_id, [person.user_id]))
        return was_banned


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())[:MAX_REASON_LENGTH]
