"""Many tables of impatient players, who press casino buttons as fast as the bot answers.

They sometimes tap twice, and press again whenever a press seems to have done nothing.
"""

import asyncio
import random
from collections import Counter
from contextlib import asynccontextmanager, suppress

from tests.support import DELIBERATE_SECONDS
from tests.support.processes.host import PATIENCE_SECONDS
from tests.support.replayed import Choice
from tests.support.screen import MOVE_LABELS, Screen

SETTINGS = {
    "prelude": None,
    "DEFAULT_RULES": "casino",
    "PICTURES": "off",
    "TURN_SECONDS": 300,
    "BET_SECONDS": 300,
}
"""A real shuffle, and clocks that nobody here is slow enough to run out."""
STARTING_DOLLARS = 100_000
STAKE_DOLLARS = 10
SEAT_COUNTS = (1, 3, 1, 2, 1, 7, 1, 2, 1, 4)
GUILDS = 6
GIVE_UP_SECONDS = 1
PRESS_AGAIN_SECONDS = 0.3
DOUBLE_TAP_CHANCE = 0.2

# Chances to split or insure are rare, so they are mostly taken.
_LIKING = {"Split": 20, "Insure": 2, "Hit": 3, "Stand": 2}


class Party:
    """The players at a channel's shared table."""

    owner = None
    private = False

    def __init__(self, channel, number, names):
        self.channel = channel
        self.players = {seat: channel.player(name) for seat, name in enumerate(names, 1)}
        self.presses = Counter()
        """Of each `Choice`."""
        self.updates = 0
        self._number = number
        self._random = random.Random(number)

    @property
    def screen(self):
        user = self.players[1].user
        messages = self.channel.private_messages(user) if self.private else self.channel.messages
        return next(self.screens(reversed(messages)), None)

    def screens(self, messages):
        """Those of this table."""
        authored = (one for one in messages if one.author == self.owner)
        return (screen for screen in map(Screen, authored) if screen.is_open)

    async def sit_down(self):
        pace = "together" if self._number % 3 == 0 else "turns"
        for player in self.players.values():
            await player.slash("join", pace=pace).reply()
        await self.channel.wait_until(lambda: self.screen)

    async def play(self):
        while True:
            await self._take_turn()

    async def finish_round(self):
        """Play the round that is on the table, or the next if that is over, to its showdown."""
        first = self.screen
        last_round_id = first.round_id + first.is_showdown
        while not ((now := self.screen).is_showdown and now.round_id >= last_round_id):
            await self._take_turn()

    async def _take_turn(self):
        seen = self.screen
        presses = [self._press(seen, *choice) for choice in self._choices(seen)]
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_UP_SECONDS):
                for press in presses:
                    await press
            await self.channel.wait_until(
                lambda: self.screen.message is not seen.message, within=PRESS_AGAIN_SECONDS
            )
        self.updates += self.screen.message is not seen.message

    def _choices(self, screen):
        message = screen.message
        if screen.dealt and not screen.is_showdown:
            labels = [label for label in MOVE_LABELS.values() if message.button(label)]
            weights = [_LIKING.get(label, 1) for label in labels]
            acting = sorted(screen.position.acting)
            return zip(acting, self._random.choices(labels, weights, k=len(acting)), strict=True)
        labels = (control.get("label", "") for control in message.controls)
        bet = next((label for label in labels if label.endswith(f"${STAKE_DOLLARS}")), None)
        if waiting := [seat for seat in self.players if seat not in screen.bets_cents]:
            return [(seat, bet) for seat in waiting]
        return [(1, "Deal now")]

    def _press(self, screen, seat, label):
        gaps_seconds = [DELIBERATE_SECONDS]
        if self._random.random() < DOUBLE_TAP_CHANCE:
            gaps_seconds.append(self._random.uniform(0.1, 0.7))
        self.presses[Choice.on(screen, seat, label)] += len(gaps_seconds)
        taps = [self.players[seat].press(label, screen.message, after=gap) for gap in gaps_seconds]
        return taps[0]


class Loner(Party):
    """One player at a personal table. Every other one is private."""

    def __init__(self, channel, number):
        self.owner, self.private = f"Loner{number}", number % 2 == 1
        super().__init__(channel, number, [self.owner])

    async def sit_down(self):
        self.players[1].slash("blackjack", bet=str(STAKE_DOLLARS), private=self.private)
        await self.channel.wait_until(lambda: self.screen, within=PATIENCE_SECONDS)


class Crowd:
    def __init__(self, parties):
        self.parties = parties

    @classmethod
    async def gather(cls, host, tables, personal_tables=0):
        """The personal tables are spread over the channels of the shared ones."""
        guilds = [
            await host.guild("money", starting_bankroll=STARTING_DOLLARS, shard=shard, of=GUILDS)
            for shard in range(min(GUILDS, tables))
        ]
        parties = []
        for number in range(tables):
            names = [f"Player{n + 1}" for n in range(SEAT_COUNTS[number % len(SEAT_COUNTS)])]
            parties.append(Party(guilds[number % GUILDS].channel(), number, names))
        parties += [Loner(parties[n % tables].channel, n) for n in range(personal_tables)]
        await asyncio.gather(*(party.sit_down() for party in parties))
        return cls(parties)

    @asynccontextmanager
    async def playing(self):
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(party.play()) for party in self.parties]
            yield
            for task in tasks:
                task.cancel()

    async def is_shown(self, updates):
        """Wait until every table has been updated this many more times."""
        goals = {party: party.updates + updates for party in self.parties}
        for party, goal in goals.items():
            await party.channel.wait_until(
                lambda party=party, goal=goal: party.updates >= goal, within=PATIENCE_SECONDS
            )

    async def finish_rounds(self):
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            await asyncio.gather(*(party.finish_round() for party in self.parties))
