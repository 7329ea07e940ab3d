"""The watch on the gateway, whose use of discord.py's private members an upgrade could break."""

import asyncio
import math

import discord
import pytest

from bot.hosting import gateway
from bot.services.shards import Shards
from tests.support.standin.client import logged_in


@pytest.fixture
async def shards(standin, monkeypatch):
    monkeypatch.setattr(gateway, "FRESH_SECONDS", 0)
    intents, shards = discord.Intents(guilds=True), Shards()
    client = discord.AutoShardedClient(intents=intents, guild_ready_timeout=0.01)
    async with logged_in(client, standin):
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        shards.connected(0, 0)
        gateway.GatewayWatch(client, shards)
        yield shards
    await connection


async def test_a_shard_that_answers_a_heartbeat_is_not_interrupted(shards):
    await shards.confirm(0)
    assert shards.heard_since(0) == -math.inf


async def test_a_silent_shard_is_interrupted(shards, standin, monkeypatch):
    monkeypatch.setattr(gateway, "ANSWER_SECONDS", 0.01)
    with standin.gateway.silent():
        async with asyncio.timeout(5):
            while shards.heard_since(0) == -math.inf:
                await shards.confirm(0)
    assert shards.heard_since(0) > 0
