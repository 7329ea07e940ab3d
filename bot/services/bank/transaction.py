"""The steps that every change to a bankroll is made of."""

from dataclasses import dataclass, field, replace

from bot.services import refusals
from bot.services.caller import Person
from bot.services.servers.settings import ServerSettings
from bot.storage import accounts, forgotten_players, ledger, servers
from bot.storage.accounts import Account
from bot.storage.database import Transaction
from bot.storage.ledger import Entry, Kind

MAX_BANKROLL_CENTS = 1_000_000_000_000 * 100
"""Nothing but winning takes a bankroll past this, and winning is never refused."""


@dataclass(frozen=True, slots=True)
class Payment:
    cents: int
    balance_cents: int


@dataclass(frozen=True, slots=True)
class BankTransaction:
    """One transaction at one server's bank."""

    transaction: Transaction
    guild_id: int
    settings: ServerSettings
    now: float
    paid: set[int] = field(default_factory=set)
    """The users whose money it has changed."""

    async def accounts_of(self, *people: Person) -> list[Account]:
        """These people's accounts, opened if need be, and locked."""
        ids = {person: await self._open(person) for person in sorted(people, key=_by_user)}
        locked = await accounts.lock(self.transaction, ids.values())
        if len(locked) < len(ids):  # Forgotten just now.
            return await self.accounts_of(*people)
        for person, account_id in ids.items():
            if locked[account_id].name != person.name:
                await accounts.rename(self.transaction, account_id, person.name)
        return [replace(locked[ids[person]], name=person.name) for person in people]

    async def post(
        self, account: Account, kind: Kind, cents: int, other: Account | None = None
    ) -> Payment:
        if cents > 0 and account.balance_cents + cents > MAX_BANKROLL_CENTS:
            raise refusals.BankrollFull(most_cents=MAX_BANKROLL_CENTS)
        self.paid.add(account.user_id)
        entry = Entry(account.id, kind, cents, other_account_id=other.id if other else None)
        return Payment(cents, await ledger.post(self.transaction, entry, self.now))

    async def unopened(self, person: Person) -> Account:
        """The account that this person would start with, which has no id yet."""
        kept = await forgotten_players.find(
            self.transaction, self.guild_id, person.user_id, self.now
        )
        fresh = Account(0, self.guild_id, person.user_id, person.name, self.settings.starting_cents)
        if kept is None:
            return fresh
        # A new bankroll is as good as a rebuy, so it has to wait as long as one.
        may_rebuy = self.settings.rebuys and self.now >= self.settings.next_rebuy_at(kept.rebuy_at)
        cents = fresh.balance_cents if may_rebuy else min(fresh.balance_cents, kept.balance_cents)
        topped_up = cents > kept.balance_cents
        rebuy_at = int(self.now) if topped_up else kept.rebuy_at
        return replace(fresh, balance_cents=cents, daily_day=kept.daily_day, rebuy_at=rebuy_at)

    async def _open(self, person: Person) -> int:
        transaction = self.transaction
        if account := await accounts.find(transaction, self.guild_id, person.user_id):
            return account.id
        await servers.ensure(transaction, self.guild_id)
        account_id = await accounts.create(transaction, self.guild_id, person.user_id, person.name)
        if account_id is None:
            return await self._open(person)
        start = await self.unopened(person)
        await ledger.post(
            transaction, Entry(account_id, Kind.OPENING, start.balance_cents), self.now
        )
        if start.daily_day or start.rebuy_at:
            await accounts.note_daily(transaction, account_id, start.daily_day, 0)
            await accounts.note_rebuy(transaction, account_id, start.rebuy_at)
        return account_id


def _by_user(person: Person) -> int:
    return person.user_id
