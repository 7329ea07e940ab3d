"""Runs a module as `python -m` would, with discord.py pointed at a stand-in on loopback."""

import argparse
import importlib
import ipaddress
import os
import runpy
import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState

READY_LINE = "stand-in: the bot is ready"
SHORT_GUILD_WAIT_SECONDS = 0.1


def loopback_address(text):
    """Only a literal address will do, since a name could resolve to anywhere."""
    host, _, port = text.partition(":")
    try:
        if ipaddress.IPv4Address(host).is_loopback and port.isdecimal():
            return text
    except ipaddress.AddressValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a loopback address and port")


def point_at(address):
    Route.BASE = f"http://{address}/{os.getpid()}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/{os.getpid()}/gateway")


def log_readiness():
    """Nothing on the wire says that a client has become ready."""
    handle_ready = discord.Client._handle_ready

    def handle_and_log(client):
        handle_ready(client)
        print(READY_LINE, flush=True)

    discord.Client._handle_ready = handle_and_log


def shorten_waits():
    initialise = ConnectionState.__init__

    def initialise_impatiently(state, **options):
        initialise(state, **options | {"guild_ready_timeout": SHORT_GUILD_WAIT_SECONDS})

    async def identify_at_once(client, shard_id, *, initial=False):
        pass

    ConnectionState.__init__ = initialise_impatiently
    discord.Client.before_identify_hook = identify_at_once


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prelude", help="a module to import first")
    parser.add_argument("--real-waits", action="store_true", help="keep discord.py's pauses")
    parser.add_argument("address", type=loopback_address)
    parser.add_argument("module")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()

    point_at(options.address)
    log_readiness()
    if not options.real_waits:
        shorten_waits()
    if options.prelude:
        importlib.import_module(options.prelude)
    sys.argv[1:] = options.arguments
    runpy.run_module(options.module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
