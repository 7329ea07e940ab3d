"""Two people on the stand-in who duel for a stake, again and again, going only by what they see."""

import asyncio
import random
import re
from contextlib import aclosing

from bot.storage.opening import open_existing
from tests.support.processes.crowd import STARTING_DOLLARS
from tests.support.screen import Screen

STAKE_DOLLARS = 7
SPARE_DOLLARS = 100_000
LOOK_SECONDS = 0.05


class Rivals:
    def __init__(self, guild, seed):
        self.channel = guild.channel()
        self.players = [self.channel.player(f"R{seed}x{number}") for number in range(2)]
        self.results = {}
        """By duel, the names of the winners that any message gave."""
        self._dice = random.Random(seed)
        self._tables = {}

    @classmethod
    async def gather(cls, host, pairs):
        guild = await host.guild("money", starting_bankroll=STARTING_DOLLARS)
        admin = guild.channel().player("Admin")
        admin.user.permissions.manage_guild = True
        everyone = [cls(guild, seed) for seed in range(pairs)]
        for player in (player for pair in everyone for player in pair.players):
            await admin.slash("bank grant", player=player.user, amount=str(SPARE_DOLLARS)).reply()
        return everyone

    async def play_on(self):
        await asyncio.gather(*map(self._take_part, self.players))

    async def finish(self, database_url):
        """Play until a duel has been decided, and nothing else is under way."""
        async with aclosing(await open_existing(database_url, thorough=False)) as database:
            while not self.results or await database.read(
                lambda tx: tx.run(_UNDER_WAY, self.channel.id)
            ):
                for player in self.players:
                    await self._act(player, may_challenge=not self.results)
                await asyncio.sleep(LOOK_SECONDS)
                self.take_note()

    def take_note(self):
        shown, self.channel.history, self.channel.private_history = self.channel.history, [], []
        for message in shown:
            if button := message.button("Rematch"):
                winner = re.search(r"\*\*(\w+)\*\* beats", message.text)
                duel_id = int(button["custom_id"].split(":")[2])
                self.results.setdefault(duel_id, set()).add(winner and winner[1])

    async def check(self, database_url):
        """Each bankroll must be what the results that were shown make it. Returns how many."""
        self.take_note()
        assert all(len(winners) == 1 for winners in self.results.values()), "a result changed"
        winners = [winner for (winner,) in self.results.values() if winner]
        async with aclosing(await open_existing(database_url, thorough=False)) as database:
            for player in self.players:
                won = winners.count(player.name)
                lost = len(winners) - won
                dollars = STARTING_DOLLARS + SPARE_DOLLARS + STAKE_DOLLARS * (won - lost)
                stored = await database.read(lambda tx, one=player: tx.run(_STANDING, one.user.id))
                tied = len(self.results) - len(winners)
                assert list(map(tuple, stored)) == [(dollars * 100, 0, won, lost, tied)]
        return len(self.results)

    async def _take_part(self, player):
        while True:
            await self._act(player, may_challenge=True)
            await asyncio.sleep(self._dice.uniform(0, LOOK_SECONDS))

    async def _act(self, player, *, may_challenge):
        first, second = self.players
        live = (
            one
            for one in reversed(self.channel.messages)
            if one.button("Accept") or one.button("Play")
        )
        card = next(live, None)
        if card is None:
            if may_challenge and player is first:
                await player.slash(
                    "challenge", player=second.user, rounds=2, stake=str(STAKE_DOLLARS)
                )
        elif card.button("Play"):
            await self._play(player, card)
        elif player is second:
            await player.press(self._dice.choice(["Accept"] * 5 + ["Decline"]), card)

    async def _play(self, player, card):
        key = player, card.button("Play")["custom_id"]
        table = self.channel.find(self._tables.get(key))
        if table is None or self._dice.random() < 0.05:
            reply = (await player.press("Play", card)).message
            if reply and Screen(reply).is_table:
                self._tables[key] = reply.id
            return
        moves = {"Hit", "Stand", "Double", "Split", "Insure", "No insurance"}
        labels = [control["label"] for control in table.controls]
        if choices := [one for one in labels if one.startswith("Bet") or one in moves]:
            await player.press(self._dice.choice(choices), table)


_UNDER_WAY = (
    "SELECT 1 FROM duels WHERE channel_id = $1 AND (due_at > 0 OR shown_revision < revision)"
)
_STANDING = (
    "SELECT balance_cents, held_cents, duels_won, duels_lost, duels_tied FROM players"
    " JOIN stats USING (account_id) JOIN accounts ON id = account_id WHERE user_id = $1"
)
