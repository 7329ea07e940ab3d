"""The one check on money that is to pass between players, as a gift or as a duel's stake."""

from bot.services import refusals
from bot.services.amounts import positive_cents
from bot.services.bank.transaction import MAX_BANKROLL_CENTS, BankTransaction
from bot.services.caller import Person
from bot.services.clock import DAY_SECONDS
from bot.services.servers.settings import ServerSettings
from bot.storage.accounts import Account, Role


async def check_gift(
    bank: BankTransaction, giver: Person, to: Person | None, amount: str | int
) -> tuple[int, list[Account]]:
    """Refuse it, or return its cents and the giver's and receiver's accounts, locked.

    `amount` is as typed, or in cents. `to` is None if the receiver is not known yet.
    """
    if not bank.settings.gifts:
        raise refusals.GiftsOff
    if to and to.user_id == giver.user_id:
        raise refusals.GiftToSelf
    _refuse_a_newcomer(giver, bank.settings.newcomer_days, bank.now)
    receiving = [(to, Role.RECIPIENT)] if to else []
    account, *receivers = await bank.accounts_as((giver, Role.PLAYER), *receiving)
    most_cents = spare_cents(account, bank.settings)
    cents = positive_cents(amount, most_cents) if isinstance(amount, str) else amount
    if cents > most_cents:
        raise refusals.GiftTooLarge(bank.settings.starting_cents, most_cents)
    if any(one.balance_cents + cents > MAX_BANKROLL_CENTS for one in receivers):
        raise refusals.BankrollFull(MAX_BANKROLL_CENTS)
    return cents, [account, *receivers]


def _refuse_a_newcomer(giver: Person, days: int, now: float) -> None:
    """Discord gives no day of joining for a guest, who is as new as anyone can be."""
    until_at = (giver.joined_at or now) + days * DAY_SECONDS
    if days and now < until_at:
        raise refusals.Newcomer(days, until_at)


def spare_cents(account: Account, settings: ServerSettings) -> int:
    """Only money above the starting bankroll can be given, so none can be farmed."""
    return max(account.balance_cents - settings.starting_cents, 0)
