"""One channel's tournaments on the stand-in, played by people who go only by what they see."""

import asyncio
import random
import re
from collections import defaultdict
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from functools import partial

from bot.services.tournaments import standings
from bot.storage import tournaments
from bot.storage.opening import open_existing
from tests.support import DELIBERATE_SECONDS
from tests.support.screen import MOVE_LABELS, Screen, cents, latest_screen
from tests.support.tally import tally

LOOK_SECONDS = 0.05
PRESS_AGAIN_SECONDS = 1
DAY_SECONDS = 24 * 3600
_LIKING = {"Split": 20, "Hit": 2, "Stand": 4}
_PODIUM_LINE = re.compile(r"^(?:([🥇🥈🥉])|` ?(\d+)`) (\S+) · ([\d,.]+)", re.MULTILINE)


class GameNight:
    def __init__(self, guild, entrants, *, think_seconds=None, seed=0, **options):
        """Without `think_seconds`, a range, players are as quick as the bot."""
        self.channel = guild.channel()
        self.admin = self.channel.player("Admin")
        self.admin.user.permissions.manage_guild = True
        self.players = [self.channel.player(f"P{seed}x{number}") for number in range(entrants)]
        self.interactions = []
        self.told_in = defaultdict(set)
        """By tournament, those who were told that they had entered."""
        self.podiums = {}
        self.chips_shown = {}
        """By round and name."""
        self._options = options
        self._think_seconds = think_seconds
        self._dice = random.Random(seed)
        self._tables = {}
        """By tournament and player, the id of their private table."""

    async def play(self):
        """Hold a tournament, or carry on with the one under way, up to its podium."""
        while self.stage == "over":
            await self._act(self.admin.slash("tournament create", **self._options))
            await self._see(lambda: self.stage != "over")
        number = self._number()
        async with asyncio.TaskGroup() as group:
            group.create_task(self._start(number))
            for player in self.players:
                group.create_task(self._take_part(player, number))

    async def play_on(self):
        while True:
            await self.play()

    def take_note(self):
        """Read what has been shown since the last time, and free the memory that it takes."""
        channel = self.channel
        shown, channel.history, channel.private_history = (
            channel.history + channel.private_history,
            [],
            [],
        )
        for message in shown:
            screen = Screen(message)
            if message.text.startswith("🏆"):
                self.podiums[_number_on(message)] = message.text
            elif screen.is_open and message.button("Verify"):
                for label, text in screen.lines.items():
                    if found := re.search(r"→ ([\d,.]+)", text):
                        name = message.viewer.name if message.viewer else label[4:]
                        self.chips_shown[screen.round_id, name] = cents(found[1])

    async def check(self, database_url):
        """Hold every tournament against an independent tally, and return the tallies."""
        self.take_note()
        async with aclosing(await open_existing(database_url, thorough=False)) as database:
            sql = "SELECT id, called_off FROM tournaments WHERE channel_id = $1 ORDER BY id"
            numbers = await database.read(lambda tx: tx.run(sql, self.channel.id))
            missed = {number for number, called_off in numbers if called_off == "missed"}
            played = [number for number, _ in numbers if number not in missed]
            found = {number: await database.read(partial(_read, number)) for number in played}
            paid = await database.read(partial(_prizes_and_titles, self.players))
        assert found.keys() == self.podiums.keys() == self.told_in.keys() - missed
        chips_after, prizes, titles = {}, defaultdict(list), defaultdict(int)
        for number, (expected, stored) in found.items():
            assert set(expected.entrants) == self.told_in[number], "an entrant was lost"
            self._check_result(expected, stored, self.podiums[number])
            chips_after |= expected.chips_after
            for one in standings.result(stored):
                prizes[one.entrant.name] += [one.prize_cents] if one.prize_cents else []
                titles[one.entrant.name] += one.place == 1
        assert paid == {name: (prizes[name], titles[name]) for name in paid}
        assert self.chips_shown.keys() <= chips_after.keys(), "a round was lost"
        for key, shown in self.chips_shown.items():  # The last of a player's chips are forfeited.
            assert shown == chips_after[key] or (shown == 0 and chips_after[key] < 1_000), key
        return [expected for expected, _ in found.values()]

    def _check_result(self, expected, stored, podium):
        result = {one.entrant.name: one for one in standings.result(stored)}
        assert {name: one.place for name, one in result.items()} == expected.places
        assert {name: one.cents for name, one in result.items()} == expected.cents
        assert sum(one.prize_cents for one in result.values()) == stored.plan.prize_cents
        for name, one in result.items():
            assert abs(one.prize_cents - expected.prizes.get(name, 0)) < len(expected.prizes)
            finished = one.rounds_played == stored.plan.rounds or one.cents == 0
            assert finished, f"{name} was there all along, but forfeited a round"
        lines = _PODIUM_LINE.findall(podium)
        assert len(lines) == min(len(result), 10)
        for medal, number, name, chips in lines:
            place = "🥇🥈🥉".index(medal) + 1 if medal else int(number)
            assert (place, cents(chips)) == (expected.places[name], expected.cents[name])

    async def _start(self, number):
        while self.stage == "Sign-up":
            if len(self.told_in[number]) == len(self.players):
                await self._act(self.admin.slash("tournament start"))
                await self._see(lambda: self.stage != "Sign-up")
            await asyncio.sleep(LOOK_SECONDS)

    async def _take_part(self, player, number):
        while True:
            await asyncio.sleep(self._dice.uniform(*self._think_seconds or (0, LOOK_SECONDS)))
            match self.stage:
                case "Sign-up" if player.name not in self.told_in[number]:
                    reply = await self._press(player, "Enter", self._card())
                    if reply and reply.viewer and reply.text.startswith("You're"):
                        self.told_in[number].add(player.name)
                case "Heat":
                    await self._play_heat(player, number)
                case "Final":
                    await self._play_final(player)
                case "over":
                    return

    async def _play_heat(self, player, number):
        table = self.channel.find(self._tables.get((number, player)))
        if table is None or self._dice.random() < 0.02:  # A private message can vanish.
            reply = await self._press(player, "Play", self._card())
            if reply and Screen(reply).is_table:
                self._tables[number, player] = reply.id
            elif reply and "/tournament show" in reply.text and self.stage == "Heat":
                # A kill can leave a stale copy of the heat's message below the true one.
                await self._act(player.slash("tournament show"))
        else:
            await self._take_turn(player, table)

    async def _play_final(self, player):
        screen = latest_screen(self.channel)
        seat = screen and next((one for one in screen.seats if one[4:] == player.name), None)
        if not seat:
            return
        if screen.message.button("Bet"):
            wanted = not re.search(r"bet is in|^out|→ 0$", screen.lines[seat])
        else:
            wanted = player.name in screen.acting
        if wanted:
            await self._take_turn(player, screen.message)

    async def _take_turn(self, player, table):
        labels = [control["label"] for control in table.controls]
        choices = [one for one in labels if one.startswith("Bet") or one in MOVE_LABELS.values()]
        if choices:
            (label,) = self._dice.choices(choices, [_LIKING.get(one, 1) for one in choices])
            await self._press(player, label, table)

    async def _press(self, player, label, message):
        after = 0 if self._think_seconds else DELIBERATE_SECONDS
        return await self._act(player.press(label, message, after=after))

    async def _act(self, interaction):
        self.interactions.append(interaction)
        await interaction
        return interaction.message

    async def _see(self, condition):
        with suppress(TimeoutError):
            await self.channel.wait_until(condition, within=PRESS_AGAIN_SECONDS)

    def _card(self):
        cards = (one for one in reversed(self.channel.messages) if _number_on(one))
        return next(cards, None)

    def _number(self):
        return _number_on(self._card())

    @property
    def stage(self):
        card = self._card()
        return "over" if not card or card.text.startswith("🏆") else card.text.split(" · ")[0]


class DailyNight(GameNight):
    """A schedule opens its sign-ups. Each day's is open for hours, and the admin starts it."""

    def __init__(self, guild, entrants, clock, **options):
        super().__init__(guild, entrants, **options)
        self._clock = clock
        self._first_start = int(clock.now_ms() / 1000 + DAY_SECONDS / 4) // 60 * 60
        self._last_joined = None

    @property
    def _tonight(self):
        return self._first_start + int(self._clock.skew_seconds // DAY_SECONDS) * DAY_SECONDS

    @property
    def heats_announced(self):
        """A kill may cut off a heat's mention, which is then not repeated."""
        notices = [one for one in self.channel.messages if "heat has begun" in one.text]
        return [one.button("Play")["custom_id"] for one in notices]

    async def schedule(self):
        time = f"{datetime.fromtimestamp(self._first_start, UTC):%H:%M}"
        when = {"day": "daily", "time": time, "zone": "UTC", "signup": 12 * 60}
        await self.admin.slash("tournament schedule", **when, **self._options).reply()

    async def play(self):
        while self.stage not in ("Heat", "Final"):
            if self.stage == "Sign-up" and f"<t:{self._tonight}:R>" in self._card().text:
                self._last_joined = self._tonight
                break
            await asyncio.sleep(LOOK_SECONDS)
        await super().play()

    async def play_until_tonights_podium(self):
        while self._last_joined != self._tonight:
            await self.play()

    async def check(self, database_url):
        """No day has had two nights, and no heat has mentioned anyone twice."""
        async with aclosing(await open_existing(database_url, thorough=False)) as database:
            sql = "SELECT starts_by - 1800 FROM tournaments WHERE channel_id = $1 ORDER BY id"
            starts = [
                one for (one,) in await database.read(lambda tx: tx.run(sql, self.channel.id))
            ]
        days = range(self._first_start, self._tonight + 1, DAY_SECONDS)
        assert starts == [day for day in days if day in starts]
        assert starts[-1] == self._tonight
        assert len(self.heats_announced) == len(set(self.heats_announced))
        return await super().check(database_url)


def _number_on(message):
    button = message.button("Enter") or message.button("My place")
    return button and int(button["custom_id"].split(":")[2])


async def _read(number, transaction):
    stored = await tournaments.with_entrants(
        transaction, await tournaments.find(transaction, number)
    )
    return await tally(transaction, number), stored


async def _prizes_and_titles(players, transaction):
    found = {}
    for player in players:
        prizes = await transaction.run(
            "SELECT balance_cents FROM entries JOIN players USING (account_id)"
            " WHERE user_id = $1 AND kind = 'prize' ORDER BY id",
            player.user.id,
        )
        sql = "SELECT titles FROM stats JOIN players USING (account_id) WHERE user_id = $1"
        ((titles,),) = await transaction.run(sql, player.user.id)
        found[player.name] = [amount for (amount,) in prizes], titles
    return found
