"""An answer in /practice, against a Hit with a picture, in the same process."""

import asyncio
from collections import defaultdict
from random import Random

from benchmarks.load.cost import ILLUSTRATED_TABLES
from benchmarks.load.players import PATIENCE_SECONDS, Tally
from benchmarks.load.rig import running_bot
from benchmarks.report import Figure
from blackjack import CASINO
from blackjack.coach import strategy_for
from blackjack.drills import Drill, Progress, judge
from bot.storage import practice

ANSWERS_BEFOREHAND = 2_000
"""Enough to have met nearly every cell, which makes a player's progress as large as it gets."""


class Student:
    def __init__(self, channel, name):
        self._player = channel.player(name)
        self._dice = Random(name)

    @property
    def _question(self):
        return self._player.channel.private_messages(self._player.user)[-1]

    async def begin(self, database, progress):
        await self._player.slash("practice")
        await self._until(lambda: self._question.button("Hit"))

        async def work(transaction):
            state = await practice.lock(transaction, self._player.user.id)
            state["progress"] = progress.to_dict()
            await practice.write(transaction, self._player.user.id, state)

        await database.write(work)

    async def act(self, tally):
        asked = self._question
        await self._player.press(self._dice.choice(("Hit", "Stand")), asked)
        await self._until(lambda: self._question.controls != asked.controls)
        tally.pictures += bool(self._question.files)

    async def _until(self, condition):
        await self._player.channel.wait_until(condition, within=PATIENCE_SECONDS)


async def answers(setup):
    """The two take turns, a press at every table at once, each charged until all is quiet."""
    presses, cpu_seconds, requests = defaultdict(int), defaultdict(float), defaultdict(int)
    async with running_bot(setup, ILLUSTRATED_TABLES, PICTURES="always") as rig:
        students = [Student(rig.standin.guild().channel(), one.user.name) for one in rig.players]
        progress = _long_practice()
        for student in students:
            await student.begin(rig.database, progress)

        async def charge(name, pressing):
            await rig.catch_up()
            tally, cpu_before, requests_before = Tally(), rig.process.cpu_seconds, rig.requests
            await asyncio.gather(*(one.act(tally) for one in pressing))
            await rig.catch_up()
            if tally.pictures < len(pressing):
                return  # A busy machine made it drop a picture, so this turn says nothing.
            presses[name] += len(pressing)
            cpu_seconds[name] += rig.process.cpu_seconds - cpu_before
            requests[name] += rig.requests - requests_before

        turns = setup.scaled(50, least=10)
        for turn in range(2 * turns):
            for player in rig.players:
                while player.next_move != "Hit":
                    await player.act(Tally())
            warm = turn >= turns
            await charge("hit" if warm else "warm-up", rig.players)
            await charge("answer" if warm else "warm-up", students)

    hit_ms, answer_ms = (1000 * cpu_seconds[name] / presses[name] for name in ("hit", "answer"))
    per_answer = requests["answer"] / presses["answer"]
    return [
        Figure(
            "CPU per answer in /practice",
            f"{answer_ms / hit_ms:.2f} × ({answer_ms:.2f} ms against {hit_ms:.2f})",
            "at most 1 × a Hit with a picture",
            answer_ms <= hit_ms,
        ),
        Figure("Requests per answer", f"{per_answer:.2f}", "1", per_answer == 1),
    ]


def _long_practice():
    drill, dice = Drill(strategy_for(CASINO), Progress()), Random(0)
    for _ in range(ANSWERS_BEFOREHAND):
        question = drill.ask(dice)
        move = drill.strategy.cells[question.cell].move
        drill.progress.record(judge(drill.strategy, question, move))
    return drill.progress
