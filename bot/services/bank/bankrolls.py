"""A player's money away from the table: opening an account, rebuys, /daily and gifts."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from blackjack import Rules
from bot.services import refusals
from bot.services.bank.gifts import check_gift
from bot.services.bank.transaction import BankTransaction, Payment
from bot.services.caller import Caller, Person
from bot.services.changes import Change
from bot.services.clock import DAY_SECONDS, Clock, day_of
from bot.services.refusals import Refusal
from bot.services.servers.settings import ServerSettings
from bot.services.servers.settings_service import SettingsService
from bot.storage import accounts, receipts
from bot.storage.accounts import Account, Role
from bot.storage.database import Database, T, Transaction
from bot.storage.ledger import Kind

CLOCK_SLACK_SECONDS = 60
"""How far apart two hosts' clocks may be, and both count as right."""


Elsewhere = Sequence[tuple[int | None, Rules]]
"""Other tables that a player could play at: each one's channel, or None if they would open it."""


@dataclass(frozen=True, slots=True)
class Daily(Payment):
    days_running: int
    next_at: int
    held_cents: int = 0


class Bank:
    def __init__(self, database: Database, settings: SettingsService, clock: Clock) -> None:
        self._database = database
        self._settings = settings
        self._clock = clock
        self.changes = settings.changes
        self.now = clock.now

    async def statement(self, guild_id: int, person: Person) -> Account:
        """A person's account, or what it would open with. Looking stores nothing."""
        settings, now = await self._settings.get(guild_id), self._clock.now()

        async def work(transaction: Transaction) -> Account:
            account = await accounts.find(transaction, guild_id, person.user_id)
            if account and account.role is not Role.NAME_ONLY:
                return account
            return await BankTransaction(transaction, guild_id, settings, now).unopened(person)

        return await self._database.read(work)

    async def account(self, guild_id: int, person: Person) -> Account:
        """A person's account, opened if need be and under their present name, unless banned."""
        account = await self.statement(guild_id, person)
        if account.id and _is_up_to_date(account, person) and not account.banned:
            return account
        return await self._open(guild_id, person)

    async def recognise(self, caller: Caller) -> Account:
        """The caller's statement. If they have a bankroll, it is now listed, under this name."""
        account = await self.statement(caller.guild_id, caller.person)
        if not account.id or account.banned or _is_up_to_date(account, caller.person):
            return account
        return await self._open(caller.guild_id, caller.person)

    async def _open(self, guild_id: int, person: Person) -> Account:
        settings, now = await self._settings.get(guild_id), self._clock.now()
        (account,) = await self._database.write(
            lambda tx: BankTransaction(tx, guild_id, settings, now).accounts_of(person)
        )
        return account

    async def transact(
        self, caller: Caller, business: Callable[[BankTransaction], Awaitable[T]]
    ) -> T:
        """Run `business` in one transaction, and once only for this interaction."""
        settings, now = await self._settings.get(caller.guild_id), self._clock.now()

        async def work(transaction: Transaction) -> tuple[T, set[int]]:
            await receipts.issue(transaction, caller.interaction_id)
            bank = BankTransaction(transaction, caller.guild_id, settings, now)
            return await business(bank), bank.paid

        result, paid = await self._database.write(work)
        if paid:
            self.changes.announce(Change(caller.guild_id, paid))
        return result

    async def rebuy(self, caller: Caller, min_bet_cents: int, elsewhere: Elsewhere = ()) -> Payment:
        async def work(bank: BankTransaction) -> Payment:
            (account,) = await bank.accounts_of(caller.person)
            if refusal := rebuy_refusal(account, bank.settings, min_bet_cents, bank.now, elsewhere):
                raise refusal
            await accounts.note_rebuy(bank.transaction, account.id, int(bank.now))
            top_up_cents = bank.settings.starting_cents - account.balance_cents
            return await bank.post(account, Kind.REBUY, top_up_cents)

        return await self.transact(caller, work)

    async def daily(self, caller: Caller) -> Daily:
        async def work(bank: BankTransaction) -> Daily:
            if not bank.settings.daily:
                raise refusals.DailyOff(settings=bank.settings)
            (account,) = await bank.accounts_of(caller.person)
            today = day_of(bank.now)
            if _has_had_daily(account, bank.now):
                raise refusals.DailyClaimed(next_at=(account.daily_day + 1) * DAY_SECONDS)
            days_running = account.daily_streak + 1 if account.daily_day == today - 1 else 1
            await accounts.note_daily(bank.transaction, account.id, today, days_running)
            paid = await bank.post(account, Kind.DAILY, bank.settings.daily_cents)
            next_at = (today + 1) * DAY_SECONDS
            return Daily(paid.cents, paid.balance_cents, days_running, next_at, account.held_cents)

        return await self.transact(caller, work)

    async def give(self, caller: Caller, to: Person, amount: str) -> Payment:
        async def work(bank: BankTransaction) -> Payment:
            cents, (giver, receiver) = await check_gift(bank, caller.person, to, amount)
            await bank.post(receiver, Kind.GIFT, cents, other=giver)
            left = await bank.post(giver, Kind.GIFT, -cents, other=receiver)
            return Payment(cents, left.balance_cents)

        return await self.transact(caller, work)


def _is_up_to_date(account: Account, person: Person) -> bool:
    return account.name == person.name and account.role is Role.PLAYER


def _has_had_daily(account: Account, now: float) -> bool:
    """Tomorrow's counts, since a clock can step back over midnight. A later day is a mistake."""
    return 0 <= account.daily_day - day_of(now) <= 1


def daily_due_cents(account: Account, settings: ServerSettings, now: float) -> int:
    """What /daily would pay now."""
    return 0 if account.banned or _has_had_daily(account, now) else settings.daily_cents


def rebuy_refusal(
    account: Account,
    settings: ServerSettings,
    min_bet_cents: int,
    now: float,
    elsewhere: Elsewhere = (),
) -> Refusal | None:
    """Why this player cannot rebuy now, or None if they can."""
    funds_cents, daily_cents = account.balance_cents, daily_due_cents(account, settings, now)
    if account.banned:
        return refusals.Banned()
    if not settings.rebuys:
        return refusals.RebuysOff(settings=settings, daily_cents=daily_cents)
    if funds_cents >= min_bet_cents:
        return refusals.RebuyNotNeeded(funds_cents=funds_cents)
    if account.held_cents:
        return refusals.RebuyWhileStaked(held_cents=account.held_cents)
    for channel_id, rules in elsewhere:
        if funds_cents >= rules.min_bet_cents:
            return refusals.CanPlayElsewhere(
                funds_cents=funds_cents, channel_id=channel_id, rules=rules
            )
    if funds_cents >= settings.starting_cents:
        return refusals.RebuyTooSmall(
            starting_cents=settings.starting_cents, daily_cents=daily_cents
        )
    # A rebuy that is yet to happen was stored by a wrong clock, and must not lock anyone out.
    next_at = settings.next_rebuy_at(account.rebuy_at)
    if account.rebuy_at - CLOCK_SLACK_SECONDS <= now < next_at:
        return refusals.RebuyTooSoon(next_at=next_at, daily_cents=daily_cents)
    return None
