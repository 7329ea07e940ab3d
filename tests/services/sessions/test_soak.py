"""A seeded evening of everything at once: crowds, clocks, impatience, failures and restarts.

The database's threads still vary the order, so it asserts only what holds in any order.
For more evenings: HOLECARD_EVENINGS=50 pytest tests/services/sessions/test_soak.py -k chaotic
"""

import os
import random
from functools import partial

import pytest

from bot.services.sessions import seen
from bot.services.sessions.deadlines import Countdown
from tests.support.rig import fake_discord as codes
from tests.support.rig.mishaps import Mishaps
from tests.support.rig.referee import Referee
from tests.support.screen import MOVE_LABELS

EVENINGS = int(os.environ.get("HOLECARD_EVENINGS", "1"))
BURSTS = 50
COMMANDS = ["join", "bet", "bet", "bet", "deal", "leave", "table", "daily", "rebuy"]
ASIDES = {"Other…", "Change bet", "Review", "Verify", "Rules", "Hint", "Leave"}
TERMS = [("casino", "turns"), ("casino", "together"), ("classic", "turns"), ("simple", "turns")]
STEP_FAILURE_CHANCE = 0.005
OUTAGE_SECONDS = 70
"""Longer than a turn."""
HOUR_SECONDS = 3600


def shared_tables(channel):
    return [one for one in channel.tables if not one.screen.author]


def is_over(table):
    return table.screen.is_showdown or "closed" in table.text


class Evening:
    def __init__(self, rig, monkeypatch, processes, seed):
        self.rig = rig
        self.referee = Referee(rig, monkeypatch)
        self.mishaps = Mishaps(rig, random.Random(seed))
        self.last_at_a_kill = set()
        self._processes = processes
        self._chance = chance = random.Random(seed)
        self._step_chance = random.Random(seed)
        lobby = rig.new_channel()
        self.channels = [lobby.neighbour() for _ in TERMS]
        self.players = lobby.players(8)
        self._seats = [
            one.at(place) for one in self.players for place in chance.sample(self.channels, 2)
        ]
        self.referee.typists = {one.name for one in self.players[:3]}

    async def play(self, bursts):
        rig, chance = self.rig, self._chance
        await self._start_processes()
        for channel, (rules, pace) in zip(self.channels, TERMS, strict=True):
            await self.players[0].at(channel).slash("join", rules=rules, pace=pace)
        outages = [self._restart, self._lose_discord, self._lose_gateway, self._lose_database]
        for number in range(1, bursts + 1):
            rig.database.fails = lambda: self._step_chance.random() < STEP_FAILURE_CHANCE
            self.mishaps.happen = chance.random() < 0.5
            calls = await self._burst()
            assert self.mishaps.happen or all(call.answered for call in calls)
            self.mishaps.happen = False
            if number % 6 == 0:
                await self._deal_to_an_idler(number)
                await outages[number // 6 % len(outages)]()
            await rig.wait(chance.choice([0, 0, 1, 5, 20, 45]), held=True)
        rig.database.come_back()
        await rig.wait(HOUR_SECONDS, held=True)
        for hours in (0, 24):  # Personal hands wait a day, and are then swept up.
            await rig.wait(hours * HOUR_SECONDS)
            await rig.bot.services.tables.recover()
        await rig.wait(HOUR_SECONDS)

    async def _burst(self):
        """Six players act at once. Some tap twice, and all retry what seemed to fail."""
        chance, calls = self._chance, []
        whims = [self._whim(player) for player in chance.choices(self._seats, k=6)]
        for whim in whims:
            calls.append(self._deliver(whim()))
            if chance.random() < 0.3:
                self._deliver(whim(after=chance.uniform(0.1, 0.7)))
        for seconds in (0.75, 2.25):
            await self.rig.wait(seconds, held=True)
            for whim, call in zip(whims, calls, strict=True):
                if not call.answers or "reference" in call.told:
                    self._deliver(whim())
        await self.rig.lull()
        return calls

    def _deliver(self, call):
        if call:
            for _ in range(self._chance.choice([1, 1, 1, 2])):
                call.start(self._chance.choice(self.rig.bots))
        return call

    def _whim(self, player):
        """Something to do, which can be done again. Mostly a button, on either kind of table."""
        chance, latest = self._chance, self.referee.latest
        roll, alone = chance.random(), chance.random() < 0.3
        message = latest.get(player.name if alone else player.channel.id)
        if roll < 0.04 and player.channel.tables:  # An old table, or someone else's.
            message = chance.choice(player.channel.tables)
        here = message and message.channel_id == player.channel.id and not message.deleted
        if here and roll < 0.7 and (labels := sorted(message.buttons.keys() - ASIDES)):
            moves = [label for label in labels if label in MOVE_LABELS.values()]
            return partial(self._press, player, chance.choice(moves or labels), message)
        options = {}
        if roll > 0.97:
            command, options = "give", {"player": chance.choice(self.players).user, "amount": "50"}
        elif player.name in self.referee.typists and chance.random() < 0.5:
            command = chance.choice(["hit", "stand"])
        elif alone:
            command, options = "blackjack", {"bet": "10", "private": chance.random() < 0.5}
        else:
            command = chance.choice(COMMANDS)
        return lambda **_: player.slash(command, **options)

    def _press(self, player, label, message, **timing):
        if message.deleted or label not in message.buttons:
            return None
        self.referee.note_press(player, label, message)
        return player.press(label, message, **timing)

    async def retry_failed_hits(self):
        """One at a time, so that unlike a burst it always goes the same way."""
        for number in range(4):
            player = self.channels[0].neighbour().player(f"Retrier{number}")
            await player.slash("bet")
            self.rig.discord.fail(codes.SERVER_ERROR)
            for _ in range(2):
                if call := self._press(player, "Hit", player.channel.table):
                    await call
            self.rig.discord.recover()

    async def _deal_to_an_idler(self, number):
        """So that every outage finds a clock running, whatever the others happen to be doing."""
        self._deliver(self.channels[0].neighbour().player(f"Idler{number}").slash("bet"))
        await self.rig.lull()

    async def _start_processes(self):
        while len(self.rig.bots) < self._processes:
            await self.rig.add_bot()

    async def _restart(self):
        await self.rig.kill()
        self.last_at_a_kill |= {last for one in self.channels for last in shared_tables(one)[-1:]}
        assert await self.rig.faults_in_books() == []
        self.rig.jump(OUTAGE_SECONDS)
        self.referee.note_interruption()
        await self._start_processes()

    async def _lose_discord(self):
        since = self.rig.clock.now()
        self.rig.discord.fail(codes.SERVER_ERROR)
        await self._burst()
        await self.rig.wait(OUTAGE_SECONDS, held=True)
        self.rig.discord.recover()
        self.referee.note_unreachable(since)

    async def _lose_gateway(self):
        for bot in self.rig.bots:
            await bot.on_shard_disconnect(0)
        await self.rig.wait(OUTAGE_SECONDS, held=True)
        self.referee.note_interruption()
        for bot in self.rig.bots:
            await bot.on_shard_resumed(0)

    async def _lose_database(self):
        self.rig.database.go_away()
        await self.rig.wait(OUTAGE_SECONDS, held=True)
        self.rig.database.come_back()
        self.referee.note_interruption()


@pytest.mark.parametrize("seed", range(EVENINGS))
@pytest.mark.parametrize("processes", [1, 2])
@pytest.mark.both_databases
@pytest.mark.slow
async def test_a_chaotic_evening_loses_no_chip_and_sticks_no_table(
    rig, monkeypatch, processes, seed
):
    evening = Evening(rig, monkeypatch, processes, seed=2 * seed + processes)
    await evening.play(BURSTS)

    assert await evening.referee.faults() == []
    assert evening.referee.moves >= 20
    assert evening.referee.timeouts >= 5
    assert min(evening.mishaps.failures, len(rig.database.failed_steps)) >= 10
    assert [(await player.money())[1] for player in evening.players] == [0] * len(evening.players)
    assert rig.clock.timers == []
    for channel in evening.channels:
        *earlier, last = shared_tables(channel)
        # If a process dies while it posts a table, nobody ever learns of that copy.
        assert is_over(last) or (last in evening.last_at_a_kill and is_over(earlier[-1]))
        newcomer = channel.player("Newcomer")
        rig.stack("10c 7h 9d Ks")
        await newcomer.slash("bet")
        await newcomer.slash("leave")
        assert channel.table.screen.is_showdown
        assert channel.table.screen.ranks["Newcomer"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("holder", "safeguard", "fault"),
    [(seen, "check_hand", "unseen hand"), (Countdown, "restart", "timed out")],
    ids=["moves", "clocks"],
)
async def test_the_referee_notices_a_missing_safeguard(rig, monkeypatch, holder, safeguard, fault):
    monkeypatch.setattr(holder, safeguard, lambda *_: None)
    evening = Evening(rig, monkeypatch, processes=1, seed=1)
    await evening.retry_failed_hits()
    await evening.play(bursts=18)
    assert any(fault in one for one in await evening.referee.faults())
