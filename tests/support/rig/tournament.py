"""A tournament on the rig, with its cards stacked so that each player's result is chosen."""

import discord

from bot.storage import tournaments

WIN, LOSE, PUSH = "10 10", "10 7", "10 9"
"""A hand that stands, against the house's 19."""


def cards(*hands):
    """One round's, in the order dealt."""
    first, second = zip(*map(str.split, hands), strict=True)
    return " ".join([*first, "10", *second, "9"])


class Night:
    def __init__(self, channel):
        self.channel = channel
        self.rig = channel.rig
        self.admin = channel.admin()
        channel.bot_permissions.update(view_channel=True, send_messages=True)

    def organiser(self):
        player = self.channel.player("Organiser")
        player.user.guild_permissions = discord.Permissions(manage_events=True)
        return player

    async def signed_up(self, count, **options):
        await self.admin.slash("tournament create", **options)
        players = self.channel.players(count)
        for player in players:
            await player.press("Enter", self.card)
        return players

    async def started(self, count, **options):
        players = await self.signed_up(count, **options)
        await self.admin.slash("tournament start")
        return players

    async def cancel(self):
        (answer,) = (await self.admin.slash("tournament cancel")).answers
        if "Yes, call it off" in answer.buttons:
            await self.admin.press("Yes, call it off", answer)

    async def heat(self, count=2, **options):
        return await self.started(count, final=False, **options)

    async def dealt_in_heat(self, player, hand=WIN, bet=100):
        if not self.private_tables(player):
            await player.press("Play", self.card)
        self.rig.stack(cards(hand))
        await player.press(f"Bet {bet}", self.table_of(player))

    async def heat_round(self, player, hand, bet=100):
        await self.dealt_in_heat(player, hand, bet)
        await player.press("Stand", self.table_of(player))

    async def dealt_in_final(self, *plays):
        """Each play is a player, their hand and their bet, in seat order."""
        self.rig.stack(cards(*(hand for _, hand, _ in plays)))
        for player, _, bet in plays:
            await player.press(f"Bet {bet}")

    async def final_round(self, *plays):
        await self.dealt_in_final(*plays)
        for player, _, _ in plays:
            await player.press("Stand")

    @property
    def messages(self):
        everything = self.rig.discord.messages.values()
        return [one for one in everything if one.channel_id == self.channel.id and not one.deleted]

    @property
    def public(self):
        return [one for one in self.messages if not one.private]

    @property
    def cards(self):
        starts = ("Sign-up · ", "Heat · ", "Final · ", "Called off · ", "🏆")
        return [one for one in self.public if one.text.strip().startswith(starts)]

    @property
    def card(self):
        return self.cards[-1]

    @property
    def says(self):
        return self.card.text.strip()

    def private_tables(self, player):
        theirs = [one for one in self.messages if one.private and one.asker_id == player.user.id]
        return [one for one in theirs if one.embeds and "title" not in one.embeds[0]]

    def table_of(self, player):
        return self.private_tables(player)[-1]

    async def stored(self):
        async def read(transaction):
            latest = await tournaments.latest_in(transaction, self.channel.id)
            return await tournaments.with_entrants(transaction, latest)

        return await self.rig.real_database.read(read)

    async def query(self, sql):
        return [tuple(row) for row in await self.rig.real_database.read(lambda tx: tx.run(sql))]
