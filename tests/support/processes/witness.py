"""Holds everything that a crowd was shown against what the database has."""

from collections import Counter
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial

from blackjack import Deck, Game, Move, RoundView
from blackjack.record import Replay
from blackjack.shuffle import commitment
from bot.services.servers.settings import ServerSettings
from bot.services.sessions import store
from bot.services.sessions.state import Shuffler
from bot.storage import rounds
from bot.storage.opening import open_existing
from bot.ui.table.buttons import MOVE_LABELS
from tests.support.processes.crowd import STAKE_DOLLARS, STARTING_DOLLARS
from tests.support.screen import Position, latest_screen, screens

MESSAGES_KEPT = 6


@dataclass
class StoredRound:
    commitment: str
    bets_cents: dict
    decisions: list
    views: list[RoundView]
    """After the deal and after each decision."""

    @classmethod
    def replay(cls, secret, bets_cents, game=None, decisions=()):
        views = [game.view()] if game else []
        for decision in decisions:
            game.replay([decision])
            views.append(game.view())
        return cls(commitment(secret), bets_cents, list(decisions), views)

    @classmethod
    def of_record(cls, record):
        played, secret = Replay.of(record), bytes.fromhex(record["secret"])
        deck = Deck(played.rules.decks, secret, record["client_seed"])
        game = Game(played.rules, deck, played.bets, together=played.together)
        return cls.replay(secret, played.bets, game, played.decisions)

    @classmethod
    def on_table(cls, table):
        bets_cents = {seat.number: seat.bet_cents for seat in table.bettors}
        if table.game is None:
            return cls.replay(table.secret, bets_cents)
        return cls.replay(table.secret, bets_cents, table.new_game(), table.game.decisions)

    @property
    def positions(self):
        return [Position.of(view) for view in self.views]


class Witness:
    def __init__(self, host, crowd):
        self._host = host
        self._testimonies = [Testimony(party) for party in crowd.parties]
        self.behind = []
        """The channels whose last table is not the stored one."""

    @property
    def moves_shown(self):
        return sum(one.moves_shown.total() for one in self._testimonies)

    @property
    def rounds_settled(self):
        return sum(len(one.settled) for one in self._testimonies)

    async def check(self):
        """Examine what was shown since the last check. The bot must not be taking moves."""
        shown = [one.take_new_screens() for one in self._testimonies]
        self._host.standin.rest.log.clear()
        self.behind = []
        url = self._host.database_url
        async with aclosing(await open_existing(url, thorough=False)) as database:
            for testimony, new_screens in zip(self._testimonies, shown, strict=True):
                channel = testimony.party.channel
                table, played = await database.read(
                    partial(_read, channel.id, testimony.unchecked_from)
                )
                testimony.check(table, played, new_screens)
                if not testimony.shows_stored_state:
                    self.behind.append(channel)

    async def check_finished(self):
        """Once every table rests on a showdown, nothing may be missing or left over."""
        await self.check()
        assert not self.behind
        for testimony in self._testimonies:
            assert testimony.settled
            assert testimony.showdowns == testimony.settled.keys(), "a showdown was never shown"
            testimony.check_bankrolls()
        await self._host.assert_audit_is_clean()


class Testimony:
    """About one table."""

    def __init__(self, party):
        self.party = party
        self.moves_shown = Counter()
        self.showdowns = set()
        self.settled = {}
        """Each seat's bankroll after each round, worked out from the cards alone."""
        self.unchecked_from = 0
        self.shows_stored_state = True
        self._bankrolls_cents = dict.fromkeys(party.players, STARTING_DOLLARS * 100)
        self._stored_bankrolls_cents = {}
        self._decisions = {}

    def take_new_screens(self):
        """Old messages are dropped, or a run of many kills would fill the memory."""
        channel = self.party.channel
        shown, channel.history, channel.private_history = screens(channel.history), [], []
        for message in channel.messages[:-MESSAGES_KEPT]:
            channel.delete_message(message)
        return shown

    def check(self, table, records, new_screens):
        stored = {number: StoredRound.of_record(record) for number, record in records.items()}
        for number in sorted(stored.keys() - self.settled.keys()):
            self._settle(number, stored[number])
        stored[table.round_id] = StoredRound.on_table(table)
        for number, one in stored.items():
            self._check_decisions(number, one)
        for screen in new_screens:
            assert screen.round_id in stored, f"the round is gone: {screen}"
            self._check_screen(screen, stored[screen.round_id])

        latest = latest_screen(self.party.channel)
        # A showdown is edited once more, to drop its picture, when the next round begins.
        self.unchecked_from = max((n for n in self.settled if n < latest.round_id), default=0)
        self._stored_bankrolls_cents = {s.number: s.account.balance_cents for s in table.seats}
        self.shows_stored_state = _shows(latest, table, stored[table.round_id])

    def check_bankrolls(self):
        assert self._stored_bankrolls_cents == self._bankrolls_cents

    def _settle(self, number, stored):
        assert stored.bets_cents == dict.fromkeys(self.party.players, STAKE_DOLLARS * 100)
        for seat in stored.views[-1].seats:
            self._bankrolls_cents[seat.number] += seat.net_cents
        self.settled[number] = dict(self._bankrolls_cents)

    def _check_decisions(self, number, stored):
        earlier = self._decisions.get(number, [])
        assert stored.decisions[: len(earlier)] == earlier, "a stored move was overwritten"
        self._decisions[number] = stored.decisions

        made = Counter()
        for decision, view in zip(stored.decisions, stored.views, strict=False):
            if decision.automatic:
                total = view.seat(decision.seat).active_hand.total
                assert (decision.move, total) == (Move.STAND, 21), "a player was timed out"
            else:
                made[number, decision.seat, MOVE_LABELS[decision.move]] += 1
        for move, times in made.items():
            assert times <= self.party.presses[move], f"{move} was applied more often than pressed"

    def _check_screen(self, screen, stored):
        if screen.is_showdown:
            self.showdowns.add(screen.round_id)
            assert screen.bankrolls_cents == self.settled.get(screen.round_id), screen
        else:
            assert screen.commitment == stored.commitment[:32], f"the secret changed: {screen}"
            assert screen.bets_cents.items() <= stored.bets_cents.items(), f"lost bet: {screen}"
        if screen.dealt:
            positions = stored.positions
            assert screen.position in positions, f"a card or a move was lost: {screen}"
            moves = positions.index(screen.position)
            self.moves_shown[screen.round_id] = max(moves, self.moves_shown[screen.round_id])


def _shows(screen, table, stored):
    if not stored.bets_cents:
        return table.last_round_id is None or (
            screen.is_showdown and screen.round_id == table.last_round_id
        )
    if screen.round_id != table.round_id:
        return False
    if stored.views:
        return screen.position == stored.positions[-1]
    return screen.bets_cents == stored.bets_cents


async def _read(channel_id, first_round_id, transaction):
    """The channel's table, and the records of its settled rounds by number."""
    table = store.restore(await store.read(transaction, channel_id), ServerSettings(), Shuffler())
    sql = "SELECT id FROM rounds WHERE id >= $1 AND channel_id = $2 AND record IS NOT NULL"
    numbers = [number for (number,) in await transaction.run(sql, first_round_id, channel_id)]
    return table, {one.id: one.record for one in await rounds.by_id(transaction, numbers)}
