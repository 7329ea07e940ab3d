"""A channel's game nights on the rig. Its clock begins on Friday 29 May 2026, at noon UTC."""

from datetime import datetime

from tests.support.rig.tournament import LOSE, WIN, Night

HOUR, DAY, WEEK = 3600, 24 * 3600, 7 * 24 * 3600


def at(text):
    """Unix seconds, for a time in UTC such as `2026-05-29 18:00`."""
    return int(datetime.fromisoformat(f"{text}Z").timestamp())


FIRST = at("2026-05-29 18:00")
"""The first Friday at 20:00 in Berlin."""


async def go_to(rig, moment):
    """Skip all but the last two seconds, in which only the right timers may ring."""
    rig.clock.freeze(moment - 2 - rig.clock.now())
    await rig.wait(2)


class ScheduledNight(Night):
    def schedule(self, player=None, **options):
        usual = {"day": "Friday", "time": "20:00", "zone": "Europe/Berlin"}
        return (player or self.admin).slash("tournament schedule", **usual | options)

    async def hold(self, starts_at, entrants=0):
        """See a night through from its sign-up. It must have one round, and no final."""
        await go_to(self.rig, starts_at - HOUR)
        players = self.channel.players(entrants)
        for player in players:
            await player.press("Enter", self.card)
        await go_to(self.rig, starts_at)
        for player in players if entrants > 1 else ():
            await self.heat_round(player, WIN if player is players[0] else LOSE)

    @property
    def notices(self):
        return [one.text for one in self.public if not one.embeds]

    async def count(self):
        sql = f"SELECT COUNT(*) FROM tournaments WHERE channel_id = {self.channel.id}"
        return (await self.query(sql))[0][0]
