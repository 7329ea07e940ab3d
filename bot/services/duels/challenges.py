"""Making and accepting a challenge: who may, and on what terms."""

from dataclasses import dataclass

from bot.services import refusals
from bot.services.bank import gifts
from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Caller, Person
from bot.services.duels import mentions
from bot.services.servers.settings import ServerSettings
from bot.services.tournaments import plan
from bot.storage import duels
from bot.storage.accounts import Account, Role
from bot.storage.duels import Duel
from bot.storage.tournaments import Plan

ROUNDS_RANGE = (1, 20)
MOST_FOR_A_PLAYER = 5


@dataclass(frozen=True, slots=True)
class Options:
    rounds: int = 5
    rules: str | None = None
    stake: str | int = 0
    """As typed, or in cents."""


def options_of(duel: Duel) -> Options:
    return Options(duel.plan.rounds, duel.plan.rules.preset, duel.stake_cents)


async def make(
    caller: Caller,
    opponent: Person | None,
    options: Options,
    secret: bytes,
    due_at: int,
    bank: BankTransaction,
) -> tuple[int, tuple[int, ...]]:
    """Returns the duel's id, and whom to mention. Without a stake it opens no bankroll."""
    transaction, settings = bank.transaction, bank.settings
    if not settings.allows_table_in(caller.channel_id, caller.parent_channel_id):
        raise refusals.WrongChannel(settings.channels)
    if opponent and opponent.user_id == caller.user_id:
        raise refusals.ChallengingYourself
    duel_plan = _plan_of(options, settings)
    if opponent and await bank.is_newly_forgotten(opponent):  # It would store them again.
        raise refusals.HasNoBankroll(opponent.name)
    own, other = await _free_to_duel(bank, caller.person, opponent)
    stake_cents = await _stake(bank, caller.person, opponent, options.stake)
    if other:
        _check_can_cover(other, stake_cents, settings)
    calls = other and await mentions.may_call(transaction, own.id, other.id, bank.now)
    duel_id = await duels.create(
        transaction,
        caller.guild_id,
        caller.channel_id,
        own.id,
        other.id if other else None,
        plan=duel_plan,
        stake_cents=stake_cents,
        last_secret=secret,
        interaction_id=caller.interaction_id,
        now=bank.now,
        due_at=due_at,
    )
    return duel_id, (other.user_id,) if other and calls else ()


def check_open(duel: Duel, now: float) -> int:
    """Refuse a challenge that can no longer be answered, or return when it lapses."""
    if duel.due_at and duel.accepted_at:
        raise refusals.AlreadyAccepted(duel.id)
    if duel.due_at is None or duel.due_at <= now:
        raise refusals.DuelOver(duel.id)
    return duel.due_at


async def accept(bank: BankTransaction, caller: Caller, duel: Duel, due_at: int) -> None:
    first, *invited = duel.players
    if first.user_id == caller.user_id:
        raise refusals.OwnChallenge
    if first.user_id is None or (invited and invited[0].user_id != caller.user_id):
        raise refusals.NotYourDuel
    challenger = Person(first.user_id, first.name or "")
    own, _ = await _free_to_duel(bank, caller.person, challenger, apart_from=duel.id)
    await _stake(bank, caller.person, challenger, duel.stake_cents)
    await duels.accept(bank.transaction, duel, own.id, caller.interaction_id, bank.now, due_at)


def _plan_of(options: Options, settings: ServerSettings) -> Plan:
    """A heat's usual chips and limits, under rules that the server lets players choose."""
    least, most = ROUNDS_RANGE
    if not least <= options.rounds <= most:
        raise refusals.OptionOutOfRange("rounds", least, most, 1)
    terms = settings.terms(options.rules or plan.Options().rules)
    if options.rules not in (None, terms.rules.preset):
        raise refusals.RulesFixedByServer(terms)
    heat = plan.Options(rounds=options.rounds, rules=terms.rules.preset, final=False)
    return plan.plan_of(heat, settings)


async def _free_to_duel(
    bank: BankTransaction, person: Person, other: Person | None, apart_from: int | None = None
) -> tuple[Account, Account | None]:
    """Both accounts, locked, so that two challenges at once cannot both pass."""
    people = [person, other] if other else [person]
    own, *others = await bank.accounts_as(*((one, Role.NAME_ONLY) for one in people))
    for account in (own, *others):
        opponents = await duels.opponents_of(bank.transaction, account.id)
        opponents.pop(apart_from or 0, None)
        for duel_id, opponent_id in opponents.items():
            if others and opponent_id == others[0].id:
                raise refusals.AlreadyDuelling(duel_id, others[0].name)
        if len(opponents) >= MOST_FOR_A_PLAYER:
            raise refusals.TooManyDuels(MOST_FOR_A_PLAYER, None if account is own else account.name)
    return own, next(iter(others), None)


async def _stake(
    bank: BankTransaction, person: Person, other: Person | None, amount: str | int
) -> int:
    """A player may stake only what they could give to the other."""
    if amount in (0, "0"):
        return 0
    try:
        cents, _ = await gifts.check_gift(bank, person, other, amount)
    except refusals.GiftsOff:
        raise refusals.StakesOff from None
    except refusals.GiftTooLarge as refusal:
        raise refusals.StakeTooLarge(refusal.kept_cents, refusal.spare_cents) from None
    bank.paid.add(person.user_id)
    return cents


def _check_can_cover(account: Account, cents: int, settings: ServerSettings) -> None:
    if cents > (spare_cents := gifts.spare_cents(account, settings)):
        raise refusals.CannotCoverStake(account.name, settings.starting_cents, spare_cents)
