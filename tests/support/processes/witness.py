"""Holds everything that a crowd was shown against what the database has."""

from collections import Counter
from contextlib import aclosing
from functools import partial

from blackjack import Move
from bot.services.bank.audit import audit
from bot.services.servers.settings import ServerSettings
from bot.services.sessions import store
from bot.services.sessions.state import Shuffler
from bot.storage import accounts, rounds, tables
from bot.storage.opening import open_existing
from tests.support.processes.crowd import STAKE_DOLLARS, STARTING_DOLLARS
from tests.support.replayed import Replayed

MESSAGES_KEPT = 6


class Witness:
    def __init__(self, host, crowd):
        self._host = host
        self._testimonies = [Testimony(party) for party in crowd.parties]
        self.behind = []
        """The parties whose last table is not the stored one."""
        self.unshown = []
        """Those of them with no true message at all, rather than a stray copy below a true one."""

    @property
    def moves_shown(self):
        return sum(one.moves_shown.total() for one in self._testimonies)

    @property
    def rounds_settled(self):
        return sum(len(one.settled) for one in self._testimonies)

    async def check(self):
        """Examine what was shown since the last check. The bot must not be taking moves."""
        shown = [one.take_new_screens() for one in self._testimonies]
        for channel in {one.party.channel for one in self._testimonies}:
            channel.history, channel.private_history = [], []
        self._host.standin.rest.log.clear()
        self.behind, self.unshown = [], []
        url = self._host.database_url
        async with aclosing(await open_existing(url, thorough=False)) as database:
            for testimony, new_screens in zip(self._testimonies, shown, strict=True):
                party = testimony.party
                table, played = await database.read(partial(_read, party, testimony.unchecked_from))
                testimony.check(table, played, new_screens)
                if not testimony.shows_stored_state:
                    self.behind.append(party)
                if not testimony.shown_somewhere:
                    self.unshown.append(party)
            assert (await audit(database)).faults == []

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
        self.shows_stored_state = self.shown_somewhere = True
        self._bankrolls_cents = dict.fromkeys(party.players, STARTING_DOLLARS * 100)
        self._stored_bankrolls_cents = {}
        self._decisions = {}

    def take_new_screens(self):
        """Old messages are dropped, or a run of many kills would fill the memory."""
        party, channel = self.party, self.party.channel
        shared = [one for one in channel.messages if not one.author]
        for message in shared[:-MESSAGES_KEPT]:
            channel.delete_message(message)
        for player in party.players.values():
            for message in channel.private_messages(player.user):
                if not message.author:
                    channel.delete_message(message)
        if party.private:
            assert not any(party.screens(channel.history)), "a private table was shown to all"
        return list(party.screens(channel.private_history if party.private else channel.history))

    def check(self, table, records, new_screens):
        stored = {number: Replayed.of_record(number, record) for number, record in records.items()}
        for number in sorted(stored.keys() - self.settled.keys()):
            self._settle(number, stored[number])
        stored[table.round_id] = Replayed.on_table(table)
        for number, one in stored.items():
            self._check_decisions(number, one)
        for screen in new_screens:
            assert screen.round_id in stored, f"the round is gone: {screen}"
            self._check_screen(screen, stored[screen.round_id])

        latest = self.party.screen
        # A slow request can still land, and bring an earlier round back.
        earlier = [number for number in self.settled if number < latest.round_id]
        self.unchecked_from = min(earlier[-2:], default=0)
        self._stored_bankrolls_cents = {s.number: s.account.balance_cents for s in table.seats}
        self.shows_stored_state = _shows(latest, table, stored[table.round_id])
        self.shown_somewhere = self.shows_stored_state or any(
            _shows(screen, table, stored[table.round_id])
            for screen in self.party.screens(self.party.channel.messages)
        )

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

        for decision, view in zip(stored.decisions, stored.views, strict=False):
            if decision.automatic:
                total = view.seat(decision.seat).active_hand.total
                assert (decision.move, total) == (Move.STAND, 21), "a player was timed out"
        for choice, times in stored.choices.items():
            assert times <= self.party.presses[choice], f"not pressed on that hand: {choice}"

    def _check_screen(self, screen, stored):
        if screen.is_showdown:
            self.showdowns.add(screen.round_id)
            totals = screen.totals_cents.items()
            implied = {seat: STARTING_DOLLARS * 100 + cents for seat, cents in totals}
            # A long downtime starts a personal table's totals afresh, but it shows the bankroll.
            shown_cents = screen.bankrolls_cents or implied
            assert shown_cents == self.settled.get(screen.round_id), screen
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


async def _read(party, first_round_id, transaction):
    """The party's table, and the records of its settled rounds by number."""
    account = await accounts.find(transaction, party.channel.guild_id, party.players[1].user.id)
    table_id = tables.personal_id(account.id) if party.owner else party.channel.id
    table = store.restore(await store.read(transaction, table_id), ServerSettings(), Shuffler())
    rows = await transaction.run(
        "SELECT round_id FROM entries"
        " WHERE account_id = $1 AND kind = 'settlement' AND round_id >= $2",
        account.id,
        first_round_id,
    )
    played = await rounds.by_id(transaction, [number for (number,) in rows])
    return table, {one.id: one.record for one in played}
