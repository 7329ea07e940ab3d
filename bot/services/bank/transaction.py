"""The steps that every change to a bankroll is made of."""

from dataclasses import dataclass, field, replace

from bot.services import refusals
from bot.services.caller import Person
from bot.services.servers.settings import ServerSettings
from bot.storage import accounts, forgotten_players, ledger, servers
from bot.storage.accounts import Account, Role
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
        """These players' accounts, opened if need be, and locked."""
        return await self.accounts_as(*((person, Role.PLAYER) for person in people))

    async def accounts_as(
        self, *parts: tuple[Person, Role], even_if_banned: bool = False
    ) -> list[Account]:
        """The same, for people who may only be receiving money or acting as an admin.

        Whoever is asking comes first. If anyone is banned, it is refused.
        """
        in_order = sorted(parts, key=lambda part: part[0].user_id)
        ids = {person.user_id: await self._find_or_create(person) for person, _ in in_order}
        locked = await accounts.lock(self.transaction, ids.values())
        if len(locked) < len(ids):  # Forgotten just now.
            return await self.accounts_as(*parts, even_if_banned=even_if_banned)
        for person, role in parts:
            account_id = ids[person.user_id]
            if locked[account_id].banned and not even_if_banned:
                is_asking = person == parts[0][0]
                raise refusals.Banned if is_asking else refusals.TheyAreBanned(person.name)
            locked[account_id] = await self._update(locked[account_id], person, role)
        return [locked[ids[person.user_id]] for person, _ in parts]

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
        fresh = Account(0, self.guild_id, person.user_id, person.name, self.settings.starting_cents)
        kept = await self._kept_of(person)
        if kept is None:
            return fresh
        cents = min(fresh.balance_cents, kept.balance_cents)
        return replace(fresh, balance_cents=cents, daily_day=kept.daily_day, rebuy_at=kept.rebuy_at)

    async def is_newly_forgotten(self, person: Person) -> bool:
        """Whether they asked to be forgotten within the last day, and have not been back."""
        has_account = await accounts.find(self.transaction, self.guild_id, person.user_id)
        return not has_account and await self._kept_of(person) is not None

    async def _kept_of(self, person: Person) -> forgotten_players.Waits | None:
        return await forgotten_players.find(
            self.transaction, self.guild_id, person.user_id, self.now
        )

    async def _find_or_create(self, person: Person) -> int:
        """A new account starts with no bankroll, as an admin's has. `_update` gives it one."""
        transaction, guild_id, user_id = self.transaction, self.guild_id, person.user_id
        if account := await accounts.find(transaction, guild_id, user_id):
            return account.id
        await servers.ensure(transaction, guild_id)
        created = await accounts.create(transaction, guild_id, user_id, person.name, Role.NAME_ONLY)
        return created or await self._find_or_create(person)

    async def _update(self, account: Account, person: Person, role: Role) -> Account:
        if account.name != person.name:
            await accounts.rename(self.transaction, account.id, person.name)
        if role is Role.NAME_ONLY or account.role in (role, Role.PLAYER):
            return replace(account, name=person.name)
        if account.role is Role.NAME_ONLY:
            if role is Role.RECIPIENT and await self._kept_of(person):
                raise refusals.HasNoBankroll(name=person.name)  # It would store them again.
            account = replace(await self._open_bankroll(account.id, person), banned=account.banned)
        await accounts.set_role(self.transaction, account.id, role)
        return replace(account, name=person.name, role=role)

    async def _open_bankroll(self, account_id: int, person: Person) -> Account:
        transaction, start = self.transaction, await self.unopened(person)
        opening = Entry(account_id, Kind.OPENING, start.balance_cents)
        await ledger.post(transaction, opening, self.now)
        if start.daily_day or start.rebuy_at:
            await accounts.note_daily(transaction, account_id, start.daily_day, 0)
            await accounts.note_rebuy(transaction, account_id, start.rebuy_at)
        return replace(start, id=account_id)
