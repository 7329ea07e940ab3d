"""A discord.py client in the test's own process, for tests of one part of the bot."""

from contextlib import asynccontextmanager
from unittest.mock import patch

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


@asynccontextmanager
async def logged_in(client, standin):
    with (
        patch.object(Route, "BASE", f"http://{standin.address}/0/api"),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(standin.gateway.url(0))),
    ):
        async with client:
            await client.login(standin.bot_token)
            yield client
