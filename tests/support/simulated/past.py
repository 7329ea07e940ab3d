"""Short ways to give a player a past."""

import re

from bot.services.caller import Person
from bot.storage import weeks
from bot.storage.upkeep import schema
from tests.support.simulated.server import text_of
from tests.support.storage import sql

DAY = 24 * 3600
# One seat, in the order dealt: player, upcard, player, hole card.
WIN, LOSS, PUSH = "10 10 10 9", "10 10 8 9", "10 10 9 9"


async def play(server, player, *rounds, **options):
    """Bet, and stand on each of these deals."""
    for cards in rounds:
        server.stack(cards)
        await player.slash("bet", **options)
        await player.slash("stand")


async def said(player, command, /, **options):
    return text_of(await player.slash(command, **options))


async def confirm(player, command, label, /, **options):
    question = await player.slash(command, **options)
    return await player.press(label, question.response)


async def forget(player):
    return await confirm(player, "forgetme", "Yes, forget me")


async def skip(server, seconds):
    """Move the clock in one step, so that a month does not take 720 rounds of housekeeping."""
    server.env.backend.advance_clock(seconds)
    await server.wait(0)


async def to_monday(server, seconds_late=1):
    now = server.env.now().timestamp()
    await skip(server, weeks.ends_at(weeks.week_of(now)) - now + seconds_late)


async def open_accounts(server, count):
    """Players named Guest 1, Guest 2 and so on, whose accounts are numbered in that order."""
    for number in range(1, count + 1):
        await server.env.bot.services.bank.account(
            server.guild.id, Person(number, f"Guest {number}")
        )


async def everything_stored(server):
    """Every row of every table, as text by table."""
    return {
        table: "\n".join(map(repr, await sql(server.database, f"SELECT * FROM {table}")))
        for table in schema.table_names(len(schema.MIGRATIONS))
    }


def attached(server, result):
    (attachment,) = result.response.attachments
    return attachment.filename, server.env.backend.cdn.get(attachment.url)


def ranked(result):
    """The name and score on each line of a leaderboard."""
    lines = result.response.embeds[0].description.split("\n\n")[0].splitlines()
    found = [re.fullmatch(r"(?:`.*?`|\S+) \**(.*?)\** · (.*)", line) for line in lines]
    return [match.groups() for match in found if match]
