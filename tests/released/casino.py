"""The services on a database, with a fixed clock and a channel that only remembers."""

import asyncio
import itertools
from contextlib import aclosing, asynccontextmanager

from bot.sessions.caller import Caller, Person
from bot.sessions.clock import Background, LoopClock
from bot.sessions.server_settings import ServerSettings
from bot.sessions.services import Services
from bot.sessions.shards import Shards
from bot.sessions.table.state import Shuffler

from bot.storage.opening import open_database

GUILD_ID, CHANNEL_ID = 100, 200
ANN, BO, CY = Person(1, "Ann"), Person(2, "Bo"), Person(3, "Cy")


class Channel:
    busy = False

    def __init__(self):
        self.views = []

    def publish(self, view, caller=None, mention=()):
        self.views.append(view)
        showing = asyncio.get_running_loop().create_future()
        showing.set_result(None)
        return showing

    def learn(self, shown):
        pass


@asynccontextmanager
async def casino(url, now, shuffler=None):
    clock, channel = LoopClock(lambda: now), Channel()
    background, ids = Background(clock), itertools.count(now * 1000 << 22)

    def caller(person):
        place = {"guild_id": GUILD_ID, "channel_id": CHANNEL_ID}
        return Caller(interaction_id=next(ids), person=person, **place)

    async with aclosing(await open_database(url)) as database:
        services = Services.build(
            database,
            ServerSettings(),
            clock=clock,
            background=background,
            shards=Shards(),
            shuffler=shuffler or Shuffler(),
            new_publisher=lambda *_: channel,
        )
        yield services, caller, channel, database
        await background.stop(5)
