"""What admins can do to bankrolls. It touches only spendable money, so never a live round."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from bot.services import refusals
from bot.services.amounts import cents_or_zero, positive_cents
from bot.services.bank.bankrolls import Bank
from bot.services.bank.transaction import BankTransaction, Payment
from bot.services.caller import Caller, Person
from bot.services.changes import Change
from bot.storage import accounts, duel_scores, history, ledger, seasons, stats
from bot.storage.accounts import Role
from bot.storage.database import Database, Transaction
from bot.storage.history import Holding
from bot.storage.ledger import Kind

ACCOUNTS_AT_A_TIME = 200


class Stakes(Protocol):
    """What a reset asks of the live tables, and of duels."""

    async def release_stakes(self, guild_id: int, user_id: int | None) -> None: ...


class BankAdministration:
    def __init__(
        self,
        database: Database,
        bank: Bank,
        tables: Stakes | None = None,
        duels: Stakes | None = None,
    ) -> None:
        self._holders = [one for one in (tables, duels) if one]
        self._database = database
        self._bank = bank

    async def grant(self, caller: Caller, person: Person, amount: str) -> Payment:
        return await self._adjust(caller, person, Kind.GRANT, lambda _: positive_cents(amount))

    async def take(self, caller: Caller, person: Person, amount: str) -> Payment:
        return await self._adjust(
            caller, person, Kind.TAKE, lambda funds_cents: -positive_cents(amount, funds_cents)
        )

    async def set(self, caller: Caller, person: Person, amount: str) -> Payment:
        return await self._adjust(
            caller, person, Kind.SET, lambda funds_cents: cents_or_zero(amount) - funds_cents
        )

    async def reset(self, caller: Caller, user_id: int | None, to_cents: int | None = None) -> int:
        """Start one player, or everyone, afresh in bankroll and stats. Returns how many.

        A large server goes in pieces, so that tables are not kept waiting.
        """

        async def choose(bank: BankTransaction) -> tuple[list[int], int, int, float]:
            transaction, guild_id = bank.transaction, bank.guild_id
            if user_id is None:
                ids = await accounts.ids_in_guild(transaction, guild_id)
            else:
                account = await accounts.find(transaction, guild_id, user_id)
                ids = [account.id] if account and account.role is not Role.NAME_ONLY else []
            (admin,) = await bank.accounts_as((caller.person, Role.NAME_ONLY), even_if_banned=True)
            await stats.clear_titles_without_bankroll(transaction, guild_id, user_id)
            await duel_scores.erase_records(transaction, guild_id, user_id)
            await seasons.clear(transaction, guild_id, seasons.month_of(bank.now), user_id)
            return ids, admin.id, to_cents or bank.settings.starting_cents, bank.now

        async def reset_piece(transaction: Transaction, piece: list[int]) -> int:
            locked = await accounts.lock(transaction, piece)
            await ledger.reset(transaction, locked, cents, admin_id, now)
            for account_id in sorted(locked):
                await stats.clear(transaction, account_id)
            return len(locked)

        # The admin's account is locked in a transaction of its own: with the rest, it would be
        # out of id order.
        ids, admin_id, cents, now = await self._bank.transact(caller, choose)
        for holder in self._holders:  # Or a stake that came back later would add to the bankroll.
            await holder.release_stakes(caller.guild_id, user_id)
        count = 0
        for piece in _pieces(ids):
            count += await self._database.write(partial(reset_piece, piece=piece))
        self._bank.changes.announce(Change(caller.guild_id, [user_id] if user_id else ()))
        return count

    async def holdings(self, guild_id: int) -> list[Holding]:
        """Every player's money, read in pieces so that tables are not kept waiting."""
        ids = await self._database.read(lambda tx: accounts.ids_in_guild(tx, guild_id))
        found: list[Holding] = []
        for piece in _pieces(ids):
            found += await self._database.read(partial(history.holdings, account_ids=piece))
        return found

    async def _adjust(
        self, caller: Caller, person: Person, kind: Kind, change_to: Callable[[int], int]
    ) -> Payment:
        """`change_to` works out the change from what the person can spend."""
        role = Role.PLAYER if person.user_id == caller.user_id else Role.RECIPIENT

        async def work(bank: BankTransaction) -> Payment:
            admin, account = await bank.accounts_as(
                (caller.person, Role.NAME_ONLY), (person, role), even_if_banned=True
            )
            cents = change_to(account.balance_cents)
            if not cents:
                return Payment(0, account.balance_cents)
            if account.balance_cents + cents < 0:
                funds_cents = account.balance_cents
                raise refusals.TakeTooLarge(name=person.name, funds_cents=funds_cents)
            return await bank.post(account, kind, cents, admin)

        return await self._bank.transact(caller, work)


def _pieces(ids: list[int]) -> list[list[int]]:
    return [ids[at : at + ACCOUNTS_AT_A_TIME] for at in range(0, len(ids), ACCOUNTS_AT_A_TIME)]
