"""Duels on the rig. A round's cards are stacked by whoever is dealt it first."""

from bot.services.tournaments.live import EDIT_SECONDS
from bot.storage import duels
from tests.support.rig.tournament import WIN, Night, cards
from tests.support.storage import sql

HOUR, DAY = 3600, 24 * 3600


class Match(Night):
    """Ann and Bo, in a channel where the bot may post."""

    def __init__(self, channel):
        super().__init__(channel)
        self.ann, self.bo = channel.players(2)

    async def challenged(self, **options):
        """With a stake, each first has $1,000."""
        if "stake" in options:
            for player in (self.ann, self.bo):
                await player.given(1_000)
        return await self.ann.slash("challenge", **{"player": self.bo.user} | options)

    async def accepted(self, **options):
        await self.challenged(**options)
        await self.bo.press("Accept", self.card)
        return self.ann, self.bo

    async def sit(self, player):
        (table,) = (await player.press("Play", self.card)).answers
        return table

    async def play(self, player, *bets, hand=None):
        """Stand in each round. `hand` stacks them, if nobody has been dealt them yet."""
        table = await self.sit(player)
        for bet in bets:
            if hand:
                self.rig.stack(cards(hand))
            await player.press(f"Bet {bet}", table)
            for label in ("No insurance", "Stand"):
                if label in table.buttons:
                    await player.press(label, table)
        return table

    async def won_by_ann(self):
        """A duel of one round."""
        await self.play(self.ann, 500, hand=WIN)
        await self.play(self.bo, 100)

    async def redrawn(self):
        await self.rig.wait(EDIT_SECONDS + 1)
        return self.says

    async def money(self):
        return await self.ann.money(), await self.bo.money()

    @property
    def cards(self):
        return [one for one in self.public if one.embeds and not one.screen.is_table]

    async def stored(self):
        ((latest,),) = await sql(self.rig.real_database, "SELECT MAX(id) FROM duels")
        return await self.rig.real_database.read(lambda tx: duels.find(tx, latest))

    async def round_ids(self, player):
        duel = await self.stored()
        owner_id = duel.player(player.user.id).account_id
        return await self.rig.real_database.read(lambda tx: duels.round_ids(tx, duel.id, owner_id))
