"""An import from its upload, through the preview, to the ledger.

The file waits in memory and is never stored, since it may hold names and much else. An import
sets bankrolls and adds nothing, so one that is cut short can simply be run again.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import islice

from cachetools import TTLCache

from bot.services import refusals
from bot.services.bank.bankrolls import Bank
from bot.services.bank.importing.layout import Column, Layout, find_layout
from bot.services.bank.importing.reading import Bankrolls, read_bankrolls
from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Caller
from bot.services.changes import Change
from bot.services.clock import Clock, monotonic
from bot.services.refusals import BadFile, FileFault
from bot.storage import accounts, bans, forgotten_players, ledger
from bot.storage.accounts import Account, Role
from bot.storage.database import Database, Transaction
from bot.storage.ledger import Kind

MAX_FILE_BYTES = 8_000_000
WAITS_MINUTES = 15
ROWS_AT_A_TIME = 200
EXAMPLES = 5
ZEROS_BY_CHANCE = 1 / 50
"""Up to one real id in 125 ends as a rounded one does, so a long file always has some."""
_BYTES_WAITING = 4 * MAX_FILE_BYTES


class Effect(Enum):
    """What an import does to one player."""

    OPENED = auto()
    CHANGED = auto()
    SAME = auto()
    LEFT_OUT = auto()
    """They have asked to be forgotten, and it would store them again."""


@dataclass(frozen=True, slots=True)
class Example:
    user_id: int
    name: str
    """Empty if they have never used the bot."""
    before_cents: int | None
    cents: int


@dataclass(frozen=True, slots=True)
class Preview:
    upload_id: int
    columns: Sequence[Column]
    column: Column
    effects: Counter[Effect]
    total_cents: int
    largest_cents: int
    examples: Sequence[Example]
    rows_ending_in_zeros: Sequence[int]


@dataclass(frozen=True, slots=True)
class WhichColumn:
    upload_id: int
    columns: Sequence[Column]


@dataclass(frozen=True, slots=True)
class _Upload:
    id: int
    data: bytes
    currency: str
    layout: Layout

    async def read(self, column: int) -> Bankrolls:
        return await asyncio.to_thread(
            read_bankrolls, self.data, self.layout, column, self.currency
        )


class Imports:
    def __init__(self, database: Database, bank: Bank, clock: Clock) -> None:
        self._database = database
        self._bank = bank
        self._clock = clock
        self._waiting: TTLCache[int, _Upload] = TTLCache(
            _BYTES_WAITING, WAITS_MINUTES * 60, lambda: monotonic(clock), lambda one: len(one.data)
        )

    async def upload(self, caller: Caller, data: bytes, currency: str) -> Preview | WhichColumn:
        """The file takes the place of any that the server has waiting. Nothing is changed yet."""
        check_size(len(data))
        layout = await asyncio.to_thread(find_layout, data, currency)
        upload = _Upload(caller.interaction_id, data, currency, layout)
        answer: Preview | WhichColumn = WhichColumn(upload.id, layout.amounts)
        if len(layout.amounts) == 1:
            answer = await self._preview(caller.guild_id, upload, layout.amounts[0])
        self._waiting[caller.guild_id] = upload
        self._clock.call_later(WAITS_MINUTES * 60 + 1, self._waiting.expire)
        return answer

    async def preview(self, caller: Caller, upload_id: int, column: int) -> Preview:
        return await self._preview(caller.guild_id, *self._find(caller, upload_id, column))

    async def apply(
        self, caller: Caller, upload_id: int, column: int, on_begun: Callable[[], Awaitable[None]]
    ) -> Counter[Effect]:
        """It goes in pieces, so that tables are not kept waiting."""
        upload, _ = self._find(caller, upload_id, column)

        async def begin(bank: BankTransaction) -> int:
            # In a transaction of its own, since with the rest it would be locked out of id order.
            (admin,) = await bank.accounts_as((caller.person, Role.NAME_ONLY), even_if_banned=True)
            return admin.id

        admin_id = await self._bank.transact(caller, begin)
        self._waiting.pop(caller.guild_id, None)
        await on_begun()
        effects: Counter[Effect] = Counter()
        work = partial(_set_piece, guild_id=caller.guild_id, admin_id=admin_id)
        try:
            for piece in _pieces((await upload.read(column)).cents):
                now = self._clock.now()
                effects += await self._database.write(partial(work, cents=piece, now=now))
        finally:
            self._bank.changes.announce(Change(caller.guild_id))
        return effects

    def _find(self, caller: Caller, upload_id: int, column: int) -> tuple[_Upload, Column]:
        upload = self._waiting.get(caller.guild_id)
        if upload and upload.id == upload_id:
            for one in upload.layout.amounts:
                if one.index == column:
                    return upload, one
        raise refusals.ImportExpired(WAITS_MINUTES)

    async def _preview(self, guild_id: int, upload: _Upload, column: Column) -> Preview:
        bankrolls = await upload.read(column.index)
        effects: Counter[Effect] = Counter()
        examples: list[Example] = []
        unknown_with_zeros = dict.fromkeys(bankrolls.ending_in_zeros)
        for piece in _pieces(bankrolls.cents):
            work = partial(_look_up, guild_id=guild_id, user_ids=piece, now=self._clock.now())
            stored, left_out = await self._database.read(work)
            for user_id, cents in piece.items():
                account = stored.get(user_id)
                effect = Effect.LEFT_OUT if user_id in left_out else _effect(account, cents)
                effects[effect] += 1
                if account:
                    unknown_with_zeros.pop(user_id, None)
                if effect in (Effect.OPENED, Effect.CHANGED) and len(examples) < EXAMPLES:
                    before = account.balance_cents if account and effect is Effect.CHANGED else None
                    examples.append(
                        Example(user_id, account.name if account else "", before, cents)
                    )
        rows = [bankrolls.rows[user_id] for user_id in unknown_with_zeros]
        if len(rows) > ZEROS_BY_CHANCE * len(bankrolls.cents):
            raise BadFile(FileFault.ROUNDED_ID, rows[0], str(next(iter(unknown_with_zeros))))
        amounts = bankrolls.cents.values()
        columns = upload.layout.amounts
        return Preview(
            upload.id, columns, column, effects, sum(amounts), max(amounts), examples, rows
        )


def check_size(size_bytes: int) -> None:
    if size_bytes > MAX_FILE_BYTES:
        raise BadFile(FileFault.TOO_LARGE)


def _pieces(cents: Mapping[int, int]) -> Iterator[dict[int, int]]:
    rest = iter(cents.items())
    while piece := dict(islice(rest, ROWS_AT_A_TIME)):
        yield piece


def _effect(account: Account | None, cents: int) -> Effect:
    if account is None or account.role is Role.NAME_ONLY:
        return Effect.OPENED
    return Effect.SAME if account.balance_cents == cents else Effect.CHANGED


async def _look_up(
    transaction: Transaction, guild_id: int, user_ids: Collection[int], now: float
) -> tuple[dict[int, Account], set[int]]:
    """Their accounts by user id, and the users to leave out."""
    stored = await accounts.of_users(transaction, guild_id, user_ids)
    unopened = [one for one in user_ids if one not in stored or stored[one].role is Role.NAME_ONLY]
    forgotten = await forgotten_players.among(transaction, guild_id, unopened, now)
    banned = await bans.among(transaction, guild_id, set(unopened) - stored.keys())
    return stored, banned.union(forgotten)


async def _set_piece(
    transaction: Transaction, guild_id: int, admin_id: int, cents: Mapping[int, int], now: float
) -> Counter[Effect]:
    stored, left_out = await _look_up(transaction, guild_id, cents, now)
    wanted = cents.keys() - left_out
    await accounts.create_unnamed(transaction, guild_id, new := wanted - stored.keys())
    stored |= await accounts.of_users(transaction, guild_id, new)
    ids = [one.id for user_id, one in stored.items() if user_id in wanted]
    locked = (await accounts.lock(transaction, ids)).values()
    effects = {one: _effect(one, cents[one.user_id]) for one in locked}
    opened = [one.id for one, effect in effects.items() if effect is Effect.OPENED]
    await accounts.set_roles(transaction, opened, Role.RECIPIENT)
    targets = {
        one.id: cents[one.user_id] for one, effect in effects.items() if effect is not Effect.SAME
    }
    await ledger.set_balances(transaction, targets, Kind.IMPORT, admin_id, now)
    return Counter(effects.values()) + Counter({Effect.LEFT_OUT: len(cents) - len(locked)})
