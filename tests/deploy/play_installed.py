"""Plays a round in Japanese with the bot as it is installed, against the stand-in.

`.ci/run` runs it from a folder that has only the tests, so that the checkout cannot be imported.
"""

import asyncio
import sys
from pathlib import Path

import bot
from tests.support.processes.host import PATIENCE_SECONDS, Host
from tests.support.standin.driver import StandIn

HIT, STAND, WON = "ヒット", "スタンド", "$100の勝ち"


async def play():
    async with StandIn() as standin:
        host = Host(standin, f"sqlite:///{standin.directory}/holecard.db", forked=False)
        await host.start()
        channel = standin.guild().channel()
        player = channel.player()
        player.user.locale = "ja"
        player.slash("blackjack", bet="100")
        for words, label in ("5♣ 6♣", HIT), ("7♣", STAND), (WON, None):
            table = await channel.wait_until(
                lambda words=words: next(
                    (one for one in channel.messages if words in one.text), None
                ),
                within=PATIENCE_SECONDS,
            )
            if label:
                player.press(label, table)
        print(table.text)


if __name__ == "__main__":
    assert Path(bot.__file__).is_relative_to(sys.prefix), "this is not an installed bot"
    asyncio.run(play())
