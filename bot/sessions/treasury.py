"""What admins can do to bankrolls. It touches only spendable money, so never a live round."""

from functools import partial

from bot.sessions.amounts import parse_cents
from bot.sessions.bank import Bank, positive_cents
from bot.sessions.caller import Caller, Person
from bot.sessions.refusals import Reason, Refusal
from bot.sessions.teller import Receipt, Teller
from bot.storage import accounts, history, ledger, stats
from bot.storage.database import Database
from bot.storage.history import Holding
from bot.storage.ledger import Kind

_EXPORTED_AT_A_TIME = 500


class Treasury:
    def __init__(self, database: Database, bank: Bank) -> None:
        self._database = database
        self._bank = bank

    async def grant(self, caller: Caller, person: Person, amount: str) -> Receipt:
        return await self._adjust(caller, person, Kind.GRANT, positive_cents(amount))

    async def take(self, caller: Caller, person: Person, amount: str) -> Receipt:
        return await self._adjust(caller, person, Kind.TAKE, -positive_cents(amount))

    async def set(self, caller: Caller, person: Person, amount: str) -> Receipt:
        target_cents = parse_cents(amount)
        if target_cents is None:
            raise Refusal(Reason.BAD_AMOUNT)

        async def business(teller: Teller) -> Receipt:
            admin, account = await teller.accounts_of(caller.person, person)
            return await teller.post(account, Kind.SET, target_cents - account.balance_cents, admin)

        return await self._bank.transact(caller, business)

    async def reset(self, caller: Caller, user_id: int | None) -> int:
        """Start one player, or everyone, afresh in bankroll and stats. Returns how many."""

        async def business(teller: Teller) -> int:
            transaction, guild_id = teller.transaction, teller.guild_id
            only = None
            if user_id is not None:
                account = await accounts.find(transaction, guild_id, user_id)
                if account is None:
                    return 0
                only = account.id
            (admin,) = await teller.accounts_of(caller.person)
            count = await ledger.reset(
                transaction, guild_id, only, teller.settings.starting_cents, admin.id, teller.now
            )
            await stats.clear(transaction, guild_id, only)
            return count

        return await self._bank.transact(caller, business)

    async def holdings(self, guild_id: int) -> list[Holding]:
        """Every player's money, read in pieces so that tables are not kept waiting."""
        ids = await self._database.read(lambda tx: accounts.ids_in_guild(tx, guild_id))
        found: list[Holding] = []
        for start in range(0, len(ids), _EXPORTED_AT_A_TIME):
            piece = ids[start : start + _EXPORTED_AT_A_TIME]
            found += await self._database.read(partial(history.holdings, account_ids=piece))
        return found

    async def _adjust(self, caller: Caller, person: Person, kind: Kind, cents: int) -> Receipt:
        async def business(teller: Teller) -> Receipt:
            admin, account = await teller.accounts_of(caller.person, person)
            if account.balance_cents + cents < 0:
                funds_cents = account.balance_cents
                raise Refusal(Reason.TAKE_TOO_LARGE, name=person.name, funds_cents=funds_cents)
            return await teller.post(account, kind, cents, admin)

        return await self._bank.transact(caller, business)
