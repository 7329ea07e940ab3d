"""A player's money away from the table: opening an account, rebuys, /daily and gifts."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.services import refusals
from bot.services.amounts import means_everything, positive_cents
from bot.services.bank.transaction import BankTransaction, Payment
from bot.services.caller import Caller, Person
from bot.services.changes import Change
from bot.services.clock import Clock
from bot.services.refusals import Refusal
from bot.services.servers.settings import ServerSettings
from bot.services.servers.settings_service import SettingsService
from bot.storage import accounts, receipts
from bot.storage.accounts import Account
from bot.storage.database import Database, T, Transaction
from bot.storage.ledger import Kind

DAY_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Daily(Payment):
    days_running: int
    next_at: int


class Bank:
    def __init__(self, database: Database, settings: SettingsService, clock: Clock) -> None:
        self._database = database
        self._settings = settings
        self._clock = clock
        self.changes = settings.changes

    async def statement(self, guild_id: int, person: Person) -> Account:
        """A person's account, or what it would open with. Looking stores nothing."""
        settings, now = await self._settings.get(guild_id), self._clock.now()

        async def work(transaction: Transaction) -> Account:
            account = await accounts.find(transaction, guild_id, person.user_id)
            return account or await BankTransaction(transaction, guild_id, settings, now).unopened(
                person
            )

        return await self._database.read(work)

    async def account(self, guild_id: int, person: Person) -> Account:
        """A person's account, opened if need be and under their present name."""
        account = await self.statement(guild_id, person)
        if account.id and account.name == person.name:
            return account
        settings, now = await self._settings.get(guild_id), self._clock.now()
        (account,) = await self._database.write(
            lambda transaction: BankTransaction(transaction, guild_id, settings, now).accounts_of(
                person
            )
        )
        return account

    async def transact(
        self, caller: Caller, business: Callable[[BankTransaction], Awaitable[T]]
    ) -> T:
        """Do some business atomically, and once only for this interaction."""
        settings, now = await self._settings.get(caller.guild_id), self._clock.now()

        async def work(transaction: Transaction) -> tuple[T, set[int]]:
            await receipts.issue(transaction, caller.interaction_id)
            bank = BankTransaction(transaction, caller.guild_id, settings, now)
            return await business(bank), bank.paid

        result, paid = await self._database.write(work)
        if paid:
            self.changes.announce(Change(caller.guild_id, paid))
        return result

    async def rebuy(self, caller: Caller, min_bet_cents: int) -> Payment:
        async def business(bank: BankTransaction) -> Payment:
            (account,) = await bank.accounts_of(caller.person)
            if refusal := rebuy_refusal(account, bank.settings, min_bet_cents, bank.now):
                raise refusal
            await accounts.note_rebuy(bank.transaction, account.id, int(bank.now))
            top_up_cents = bank.settings.starting_cents - account.balance_cents
            return await bank.post(account, Kind.REBUY, top_up_cents)

        return await self.transact(caller, business)

    async def daily(self, caller: Caller) -> Daily:
        async def business(bank: BankTransaction) -> Daily:
            if not bank.settings.daily:
                raise refusals.DailyOff(settings=bank.settings)
            (account,) = await bank.accounts_of(caller.person)
            today = int(bank.now // DAY_SECONDS)
            if account.daily_day >= today:
                raise refusals.DailyClaimed(next_at=(account.daily_day + 1) * DAY_SECONDS)
            days_running = account.daily_streak + 1 if account.daily_day == today - 1 else 1
            await accounts.note_daily(bank.transaction, account.id, today, days_running)
            paid = await bank.post(account, Kind.DAILY, bank.settings.daily_cents)
            return Daily(paid.cents, paid.balance_cents, days_running, (today + 1) * DAY_SECONDS)

        return await self.transact(caller, business)

    async def give(self, caller: Caller, to: Person, amount: str) -> Payment:
        """Only money above the starting bankroll can be given, so none can be farmed."""

        async def business(bank: BankTransaction) -> Payment:
            if not bank.settings.gifts:
                raise refusals.GiftsOff
            if to.user_id == caller.user_id:
                raise refusals.GiftToSelf
            giver, receiver = await bank.accounts_of(caller.person, to)
            kept_cents = bank.settings.starting_cents
            spare_cents = max(giver.balance_cents - kept_cents, 0)
            cents = max(spare_cents, 1) if means_everything(amount) else positive_cents(amount)
            if cents > spare_cents:
                raise refusals.GiftTooLarge(kept_cents=kept_cents, spare_cents=spare_cents)
            await bank.post(receiver, Kind.GIFT, cents, other=giver)
            left = await bank.post(giver, Kind.GIFT, -cents, other=receiver)
            return Payment(cents, left.balance_cents)

        return await self.transact(caller, business)


def rebuy_refusal(
    account: Account, settings: ServerSettings, min_bet_cents: int, now: float
) -> Refusal | None:
    """Why this player cannot rebuy now, or None if they can."""
    if not settings.rebuys:
        return refusals.RebuysOff(settings=settings)
    if account.balance_cents >= min_bet_cents:
        return refusals.RebuyNotNeeded(funds_cents=account.balance_cents)
    if account.held_cents:
        return refusals.RebuyWhileStaked(held_cents=account.held_cents)
    if account.balance_cents >= settings.starting_cents:
        return refusals.RebuyTooSmall(starting_cents=settings.starting_cents)
    if now < (next_at := settings.next_rebuy_at(account.rebuy_at)):
        return refusals.RebuyTooSoon(next_at=next_at)
    return None
