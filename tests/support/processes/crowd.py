"""Many tables of players, who press casino buttons as fast as the bot answers."""

import asyncio
import random
from collections import Counter
from contextlib import asynccontextmanager, suppress

from bot.ui.table.buttons import MOVE_LABELS
from tests.support.processes.host import PATIENCE_SECONDS
from tests.support.screen import latest_screen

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
PRESS_AGAIN_SECONDS = 0.3

# Chances to split or insure are rare, so they are mostly taken.
_LIKING = {"Split": 20, "Insure": 2, "Hit": 3, "Stand": 2}


class Party:
    """The players in one channel."""

    def __init__(self, guild, number):
        self.channel = guild.channel()
        seats = range(1, SEAT_COUNTS[number % len(SEAT_COUNTS)] + 1)
        self.players = {seat: self.channel.player(f"Player{seat}") for seat in seats}
        self.presses = Counter()
        """By round, seat and move."""
        self._pace = "together" if number % 3 == 0 else "turns"
        self._random = random.Random(number)

    async def sit_down(self):
        for player in self.players.values():
            await player.slash("join", pace=self._pace).reply()

    async def play(self):
        while True:
            await self._take_turn()

    async def finish_round(self):
        """Play the round that is on the table, or the next if that is over, to its showdown."""
        first = latest_screen(self.channel)
        last_round_id = first.round_id + first.is_showdown
        while not (
            (now := latest_screen(self.channel)).is_showdown and now.round_id >= last_round_id
        ):
            await self._take_turn()

    async def _take_turn(self):
        seen = latest_screen(self.channel)
        await asyncio.gather(*(self._press(seen, *choice) for choice in self._choices(seen)))
        with suppress(TimeoutError):
            await self.channel.wait_until(
                lambda: latest_screen(self.channel).message is not seen.message,
                within=PRESS_AGAIN_SECONDS,
            )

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

    async def _press(self, screen, seat, label):
        self.presses[screen.round_id, seat, label] += 1
        await self.players[seat].press(label, screen.message)


class Crowd:
    def __init__(self, parties):
        self.parties = parties

    @classmethod
    async def gather(cls, host, tables):
        guilds = [
            await host.guild("money", starting_bankroll=STARTING_DOLLARS, shard=shard, of=GUILDS)
            for shard in range(GUILDS)
        ]
        parties = [Party(guilds[n % GUILDS], n) for n in range(tables)]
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
        goals = {party.channel: len(party.channel.history) + updates for party in self.parties}
        for channel, goal in goals.items():
            await channel.wait_until(
                lambda channel=channel, goal=goal: len(channel.history) >= goal,
                within=PATIENCE_SECONDS,
            )

    async def finish_rounds(self):
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            await asyncio.gather(*(party.finish_round() for party in self.parties))
