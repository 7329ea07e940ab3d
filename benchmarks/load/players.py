"""Players of solo casino rounds: bet, one Hit, Stand, Play again. Each acts on what they see."""

import asyncio
import gc
import math
import random
import time
from collections import deque
from dataclasses import dataclass, field

from tests.support.screen import Screen

OPEN = "the first bet"
PLAY_AGAIN = "Play again"
PATIENCE_SECONDS = 30


class BrokenRun(Exception):
    """The bot did not do the work, so no figure from this run can be trusted."""


@dataclass
class Tally:
    """Of actions whose effect was seen in the channel."""

    rounds: int = 0
    pictures: int = 0
    missed_deadlines: int = 0
    waits_seconds: list = field(default_factory=list)
    """From each action until the table showed it, which can be long after an acknowledgement."""

    @property
    def actions(self):
        return len(self.waits_seconds)

    @property
    def share_without_picture(self):
        return 1 - self.pictures / self.actions

    def wait_ms(self, percentile):
        rank = math.ceil(self.actions * percentile / 100)
        return sorted(self.waits_seconds)[rank - 1] * 1000


class Player:
    stake = "10"

    def __init__(self, channel, name):
        self._person = channel.player(name)
        self.user = self._person.user
        self.channel = channel
        self._last_move = None

    @property
    def in_round(self):
        table = self.channel.latest
        return bool(table and (table.button("Stand") or table.button("No insurance")))

    @property
    def next_move(self):
        if not self.in_round:
            return PLAY_AGAIN if self.channel.latest else OPEN
        if self.channel.latest.button("No insurance"):
            return "No insurance"
        return "Stand" if self._last_move == "Hit" else "Hit"

    async def act(self, tally):
        move, before, started_at = self.next_move, self._progress(), time.monotonic()
        if move == OPEN:
            interaction = self._open()
        else:
            interaction = self._person.press(move, self.channel.latest)
        await interaction
        if self._progress() == before:
            await self._await_effect(move, interaction.answer, before)
        self._last_move = move
        tally.waits_seconds.append(time.monotonic() - started_at)
        tally.missed_deadlines += interaction.missed
        tally.pictures += bool(self.channel.latest.files)
        tally.rounds += not self.in_round

    async def finish_round(self, tally):
        while self.in_round:
            await self.act(tally)

    async def play_round(self, tally):
        await self.act(tally)
        await self.finish_round(tally)

    async def get_dealt_in(self, tally):
        """A natural ends a round at once, so this can take more than one bet."""
        while not self.in_round:
            await self.act(tally)

    def _open(self):
        return self._person.slash("bet", amount=self.stake)

    def _progress(self):
        """What every action changes, and redrawing the table does not."""
        table = self.channel.latest
        if table is None:
            return None
        screen = Screen(table)
        return screen.round_id, screen.lines, [one.get("label") for one in table.controls]

    async def _await_effect(self, move, answer, before):
        reply = answer and answer.message
        if reply and reply.viewer and not reply.loading:
            raise BrokenRun(f"{move} was refused: {reply.text}")
        try:
            await self.channel.wait_until(
                lambda: self._progress() != before, within=PATIENCE_SECONDS
            )
        except TimeoutError:
            said = self.channel.private_messages(self.user)
            raise BrokenRun(f"{move} had no effect on {self.channel.latest}: {said}") from None


class PersonalPlayer(Player):
    def _open(self):
        return self._person.slash("blackjack", bet=self.stake)


class FloorPlayer(Player):
    def _progress(self):
        return self.channel.latest


async def flat_out(players, tally, *, rounds):
    """Share out these rounds among players who never pause."""
    remaining = iter(range(rounds))

    async def play(player):
        for _ in remaining:
            await player.play_round(tally)

    await asyncio.gather(*map(play, players))


async def take_turns(players, tally, *, in_play, at_once, rounds_each):
    """The first `in_play` act in rotation. Whoever has had their rounds makes way for the next."""
    playing = deque((player, rounds_each) for player in players[:in_play])
    waiting = deque((player, rounds_each) for player in players[in_play:])

    async def play():
        while playing:
            player, rounds_left = playing.popleft()
            await player.act(tally)
            rounds_left -= not player.in_round
            if rounds_left:
                playing.append((player, rounds_left))
            elif waiting:
                playing.append(waiting.popleft())

    await asyncio.gather(*(play() for _ in range(at_once)))


async def deal_in(players, tally, *, at_once):
    """Leave every player with a round under way."""
    remaining = iter(players)

    async def deal():
        for player in remaining:
            await player.get_dealt_in(tally)

    await asyncio.gather(*(deal() for _ in range(at_once)))


async def paced(players, tally, *, every_seconds, turns):
    """Each acts on a timetable of their own, so a slow bot is offered no less work."""
    dice, start = random.Random(0), time.monotonic()

    async def play(player, first_at):
        for turn in range(turns):
            await asyncio.sleep(first_at + turn * every_seconds - time.monotonic())
            await player.act(tally)

    gc.disable()  # A pause in this process would be blamed on the bot.
    try:
        await asyncio.gather(
            *(play(one, start + dice.uniform(0, every_seconds)) for one in players)
        )
    finally:
        gc.enable()
