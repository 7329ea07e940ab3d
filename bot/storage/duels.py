"""Duels and their stakes. bot/services/duels has their rules."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from bot.storage import accounts, ledger, stacks, tournaments
from bot.storage.database import Transaction, placeholders
from bot.storage.ledger import Entry, Kind
from bot.storage.stacks import Stack
from bot.storage.tournaments import Plan

_COLUMNS = (
    "challenger_id, opponent_id, plan, last_secret, called_off, guild_id, channel_id, stake_cents,"
    " client_seed, accepted_at, due_at, winner_id, stake_paid, message_id, revision, shown_revision"
)
_UNFINISHED = "due_at IS NOT NULL"
_OF_ACCOUNT = "(challenger_id = $1 OR opponent_id = $1)"


class CalledOff(StrEnum):
    """Why a duel is over without a result."""

    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    NOBODY_PLAYED = "nobody played"
    NO_CHANNEL = "no channel"
    PLAYER_LEFT = "player left"
    RESET = "reset"
    RESTORED = "restored"


@dataclass(frozen=True, slots=True)
class Duellist:
    account_id: int
    user_id: int | None
    name: str | None
    """None, like the id, for a player who was forgotten after the end."""
    stack: Stack | None = None
    """None until they press Play."""

    @property
    def rounds_played(self) -> int:
        return self.stack.rounds_played if self.stack else 0


@dataclass(frozen=True, slots=True)
class Duel:
    id: int
    players: tuple[Duellist, ...]
    """The challenger, and then the opponent if there is one yet."""
    plan: Plan
    last_secret: bytes = field(repr=False)
    called_off: CalledOff | None
    guild_id: int
    channel_id: int
    stake_cents: int
    client_seed: str
    accepted_at: int | None
    due_at: int | None
    """When the challenge lapses or the time to play runs out. None once it is over."""
    winner_id: int | None
    stake_paid: int
    message_id: int
    revision: int
    shown_revision: int

    @property
    def is_over(self) -> bool:
        return self.due_at is None

    @property
    def has_result(self) -> bool:
        return self.is_over and not self.called_off

    def player(self, user_id: int) -> Duellist | None:
        return next((one for one in self.players if one.user_id == user_id), None)


@dataclass(frozen=True, slots=True)
class Part:
    owner_id: int
    is_over: bool
    """Until the duel is, its rounds are shown to nobody: the other player has the same deals."""


async def create(
    transaction: Transaction,
    guild_id: int,
    channel_id: int,
    challenger_id: int,
    opponent_id: int | None,
    *,
    plan: Plan,
    stake_cents: int,
    last_secret: bytes,
    interaction_id: int,
    now: float,
    due_at: int,
) -> int:
    """Store a challenge, hold the challenger's stake, and return its id."""
    values = (
        *(guild_id, channel_id, challenger_id, opponent_id, tournaments.plan_text(plan)),
        *(stake_cents, last_secret.hex(), str(interaction_id), int(now), due_at),
    )
    ((duel_id,),) = await transaction.run(
        "INSERT INTO duels (guild_id, channel_id, challenger_id, opponent_id, plan, stake_cents,"
        " last_secret, client_seed, challenged_at, due_at)"
        f" VALUES ({placeholders(len(values))}) RETURNING id",
        *values,
    )
    await _hold(transaction, challenger_id, stake_cents, now)
    return int(duel_id)


async def find(transaction: Transaction, duel_id: int, *, lock: bool = False) -> Duel | None:
    """Whatever changes a duel takes its lock first, and its players' accounts after that."""
    sql = f"SELECT {_COLUMNS} FROM duels WHERE id = $1{' FOR UPDATE' if lock else ''}"
    rows = await transaction.run(sql, duel_id)
    if not rows:
        return None
    challenger_id, opponent_id, plan, secret, why, *rest = rows[0]
    ids = [challenger_id, opponent_id] if opponent_id else [challenger_id]
    people = await accounts.by_id(transaction, ids)
    chips = await stacks.of_duel(transaction, duel_id)

    def player(account_id: int) -> Duellist:
        known, stack = people.get(account_id), chips.get(account_id)
        user_id, name = (known.user_id, known.name) if known else (None, None)
        return Duellist(account_id, user_id, name, stack)

    return Duel(
        duel_id,
        tuple(map(player, ids)),
        tournaments.read_plan(f"Duel {duel_id}", plan),
        bytes.fromhex(secret),
        why and CalledOff(why),
        *rest,
    )


async def accept(
    transaction: Transaction,
    duel: Duel,
    opponent_id: int,
    interaction_id: int,
    now: float,
    due_at: int,
) -> None:
    await transaction.run(
        "UPDATE duels SET opponent_id = $2, client_seed = $3, accepted_at = $4, due_at = $5,"
        " revision = revision + 1 WHERE id = $1",
        duel.id,
        opponent_id,
        f"{duel.client_seed}-{interaction_id}",
        int(now),
        due_at,
    )
    await _hold(transaction, opponent_id, duel.stake_cents, now)


async def postpone(transaction: Transaction, duel_id: int, due_at: int) -> None:
    sql = "UPDATE duels SET due_at = $2, revision = revision + 1 WHERE id = $1"
    await transaction.run(sql, duel_id, due_at)


async def end(
    transaction: Transaction,
    duel: Duel,
    now: float,
    *,
    called_off: CalledOff | None = None,
    winner_id: int | None = None,
    pay_stake: bool = False,
) -> None:
    """The only code that frees a stake. It is paid to the winner as a gift, or else returned."""
    ended = await transaction.run(
        "UPDATE duels SET due_at = NULL, ended_at = $2, called_off = $3, winner_id = $4,"
        f" stake_paid = $5, revision = revision + 1 WHERE id = $1 AND {_UNFINISHED} RETURNING 1",
        duel.id,
        int(now),
        called_off and called_off.value,
        winner_id,
        int(pay_stake),
    )
    if not (ended and duel.stake_cents):
        return
    cents = duel.stake_cents
    ids = sorted(one.account_id for one in duel.players[: 2 if duel.accepted_at else 1])
    for account_id, other_id in zip(ids, reversed(ids), strict=True):
        if pay_stake:
            won_cents = 2 * cents if account_id == winner_id else 0
            entry = Entry(account_id, Kind.GIFT, won_cents, -cents, other_account_id=other_id)
            await ledger.post(transaction, entry, now)
        else:
            await _hold(transaction, account_id, -cents, now)


async def _hold(transaction: Transaction, account_id: int, cents: int, now: float) -> None:
    if cents:
        await ledger.post(transaction, Entry(account_id, Kind.STAKE, -cents, cents), now)


async def stakes_cents(transaction: Transaction, user_id: int | None = None) -> Counter[int]:
    """What each account has staked on duels: everyone's, or one player's."""
    theirs = " AND {} IN (SELECT account_id FROM players WHERE user_id = $1)" if user_id else ""
    staked = f"stake_cents FROM duels WHERE {_UNFINISHED} AND stake_cents > 0"
    rows = await transaction.run(
        f"SELECT challenger_id, {staked}{theirs.format('challenger_id')} UNION ALL"
        f" SELECT opponent_id, {staked} AND accepted_at IS NOT NULL{theirs.format('opponent_id')}",
        *([user_id] if user_id else []),
    )
    stakes: Counter[int] = Counter()
    for account_id, cents in rows:
        stakes[account_id] += cents
    return stakes


async def opponents_of(transaction: Transaction, account_id: int) -> dict[int, int | None]:
    """This player's unfinished duels and challenges, each with the other player's account."""
    rows = await transaction.run(
        "SELECT id, CASE WHEN challenger_id = $1 THEN opponent_id ELSE challenger_id END"
        f" FROM duels WHERE {_OF_ACCOUNT} AND {_UNFINISHED}",
        account_id,
    )
    return {row[0]: row[1] for row in rows}


async def unanswered_challengers(
    transaction: Transaction, account_id: int, since: float
) -> list[int]:
    """Who has challenged this player in vain, since then and since they last had a duel."""
    rows = await transaction.run(
        "SELECT challenger_id FROM duels WHERE opponent_id = $1 AND challenged_at > $2 AND id >"
        f" (SELECT COALESCE(MAX(id), 0) FROM duels WHERE {_OF_ACCOUNT}"
        " AND accepted_at IS NOT NULL)",
        account_id,
        int(since),
    )
    return [challenger_id for (challenger_id,) in rows]


async def unfinished(transaction: Transaction) -> list[int]:
    return await _unfinished(transaction, "1 = 1")


async def unfinished_in(transaction: Transaction, channel_id: int) -> list[int]:
    return await _unfinished(transaction, "channel_id = $1", channel_id)


async def unfinished_of(
    transaction: Transaction, user_id: int, guild_id: int | None = None
) -> list[int]:
    """In one server, or in any."""
    theirs = await accounts.by_id(transaction, await accounts.ids_of_user(transaction, user_id))
    ids = [one.id for one in theirs.values() if guild_id in (None, one.guild_id)]
    return [duel_id for one in ids for duel_id in await opponents_of(transaction, one)]


async def unopened(
    transaction: Transaction, guild_id: int, channel_id: int, user_id: int
) -> int | None:
    """The latest duel under way in a channel in which this player has yet to press Play."""
    ((duel_id,),) = await transaction.run(
        "SELECT MAX(id) FROM players JOIN duels"
        " ON challenger_id = account_id OR opponent_id = account_id"
        " WHERE players.guild_id = $1 AND channel_id = $2 AND user_id = $3"
        f" AND accepted_at IS NOT NULL AND {_UNFINISHED} AND NOT EXISTS"
        " (SELECT 1 FROM stacks WHERE duel_id = duels.id AND owner_id = players.account_id)",
        guild_id,
        channel_id,
        user_id,
    )
    return duel_id and int(duel_id)


async def staked_in(transaction: Transaction, guild_id: int, user_id: int | None) -> list[int]:
    """A server's unfinished duels for a stake: this player's, or everyone's."""
    if user_id is None:
        return await _unfinished(transaction, "guild_id = $1 AND stake_cents > 0", guild_id)
    account = await accounts.find(transaction, guild_id, user_id)
    condition = f"{_OF_ACCOUNT} AND stake_cents > 0"
    return await _unfinished(transaction, condition, account.id) if account else []


async def _unfinished(transaction: Transaction, condition: str, *values: int) -> list[int]:
    sql = f"SELECT id FROM duels WHERE {_UNFINISHED} AND {condition} ORDER BY id"
    return [duel_id for (duel_id,) in await transaction.run(sql, *values)]


async def overdue(transaction: Transaction, now: float) -> tuple[list[tuple[int, int]], int | None]:
    """The id and guild of each whose time has run out, and when the next one's will."""
    rows = await transaction.run("SELECT id, guild_id FROM duels WHERE due_at <= $1", int(now))
    ((next_at,),) = await transaction.run(
        "SELECT MIN(due_at) FROM duels WHERE due_at > $1", int(now)
    )
    return [(duel_id, guild_id) for duel_id, guild_id in rows], next_at


async def note_progress(transaction: Transaction, duel_id: int) -> None:
    """Stored with a table's round, so that no crash can keep the duel from hearing of it."""
    await transaction.run("UPDATE duels SET revision = revision + 1 WHERE id = $1", duel_id)


async def unshown(transaction: Transaction) -> list[tuple[int, int, int]]:
    """The id, guild and channel of each whose message is out of date."""
    sql = "SELECT id, guild_id, channel_id FROM duels WHERE shown_revision < revision ORDER BY id"
    return [(row[0], row[1], row[2]) for row in await transaction.run(sql)]


async def note_shown(transaction: Transaction, duel: Duel, message_id: int) -> int:
    """Keep the later of this message and the stored one. Returns the id that was stored before."""
    rows = await transaction.run("SELECT message_id FROM duels WHERE id = $1 FOR UPDATE", duel.id)
    await transaction.run(
        "UPDATE duels SET message_id = $2, shown_revision = $3 WHERE id = $1 AND message_id <= $2",
        duel.id,
        message_id,
        duel.revision,
    )
    return rows[0][0] if rows else 0


async def round_ids(transaction: Transaction, duel_id: int, owner_id: int) -> list[int]:
    """The rounds that one of its players has played, in order."""
    rows = await transaction.run(
        "SELECT round_id FROM stacks JOIN entries USING (account_id)"
        " WHERE duel_id = $1 AND owner_id = $2 AND kind = 'settlement' ORDER BY id",
        duel_id,
        owner_id,
    )
    return [round_id for (round_id,) in rows]


async def last_round_id(transaction: Transaction, guild_id: int, user_id: int) -> int | None:
    """The player's latest in a duel that is over."""
    ((round_id,),) = await transaction.run(
        "SELECT MAX(round_id) FROM players JOIN stacks ON owner_id = players.account_id"
        " JOIN duels ON duels.id = duel_id JOIN entries ON entries.account_id = stacks.account_id"
        " WHERE players.guild_id = $1 AND user_id = $2 AND due_at IS NULL AND kind = 'settlement'",
        guild_id,
        user_id,
    )
    return round_id and int(round_id)


async def part_of(transaction: Transaction, account_ids: Collection[int]) -> Part | None:
    """Given the accounts that played a round, the part that it has in a duel, if any."""
    if not account_ids:
        return None
    rows = await transaction.run(
        "SELECT owner_id, due_at FROM stacks JOIN duels ON duels.id = duel_id"
        f" WHERE account_id IN ({placeholders(len(account_ids))})",
        *account_ids,
    )
    return next((Part(owner_id, due_at is None) for owner_id, due_at in rows), None)


async def erase_one_of(transaction: Transaction, guild_id: int) -> bool:
    return await _erase_one(transaction, "guild_id = $1", guild_id)


async def erase_one_ended_before(transaction: Transaction, before: int) -> bool:
    return await _erase_one(transaction, "ended_at < $1", before)


async def _erase_one(transaction: Transaction, condition: str, value: int) -> bool:
    """Delete a duel that meets the condition, with its tables and chips, if any does."""
    found = await transaction.run(f"SELECT id FROM duels WHERE {condition} LIMIT 1", value)
    if found and (duel := await find(transaction, found[0][0], lock=True)):
        if duel.due_at:  # Its stakes go back first, so that the books balance.
            await end(transaction, duel, duel.due_at, called_off=CalledOff.NO_CHANNEL)
        await stacks.erase(transaction, duel_id=duel.id)
        await transaction.run("DELETE FROM duels WHERE id = $1", duel.id)
    return bool(found)
