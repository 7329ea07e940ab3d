"""Seven seats, four long hands each, the longest names and the largest bets.

SimCord refuses any message that breaks one of Discord's limits.
"""

import re

import discord
import pytest

from tests.support.simulated.evening import bet_all, configure, skip_grading
from tests.support.simulated.server import text_of

# Eight decks hold enough small cards for about seven in each of 28 hands.
HAND = "2 3 2 2 3 4 10"
DRAWS = HAND.removeprefix("2 ")
SEAT = " ".join(["2 2", *[DRAWS] * 4])
CARDS = " ".join(["2"] * 7 + ["A"] + ["2"] * 7 + ["9"] + [SEAT] * 7)


@pytest.mark.slow
@pytest.mark.parametrize("embed_links", [True, False])
async def test_the_largest_table_fits_with_every_hand_and_whose_turn_it_is(
    server, monkeypatch, embed_links
):
    skip_grading(monkeypatch)
    allowed = discord.PermissionOverwrite(embed_links=embed_links)
    server.channel = server.guild.create_text_channel("big", overwrites={server.guild.me: allowed})
    await configure(server, "rules", preset="casino", decks=8, max_bet=1_000_000)
    await configure(server, "money", starting_bankroll=1_000_000_000)
    players = [
        server.add_member(server.env.create_user(f"player{number}"), nick="*_" * 16)
        for number in range(7)
    ]
    for player in players:
        await player.slash("join", rules="casino")
    await bet_all(server, players, CARDS, "max")

    message = server.table()
    for player in players:
        await player.press("Insure", message)
    presses = [(player, label) for player in players for label in ["Split"] * 3 + ["Hit"] * 20]
    for player, label in presses[:-1]:
        last_turn = (await player.press(label, message)).response
    before_the_end = text_of(last_turn)
    await configure(server, "table", pictures="always")
    showdown = (await players[-1].press("Hit", message)).response

    assert showdown.id == message.id
    assert bool(showdown.embeds) == bool(showdown.attachments) == embed_links
    assert text_of(showdown).replace("♠", "").count(f"{HAND} (26)") == 28
    assert text_of(showdown).count("$995,500,000") == 7
    assert len(re.findall(r"\((26|16)\)", before_the_end)) == 28
    assert "hit or stand?" in before_the_end
