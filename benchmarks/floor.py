"""The floor that benchmarks compare with: the least that a discord.py bot can do to play.

It has no game, storage, command tree or stored views. A command gets an embed and buttons, and a
press edits that message. Hit ends about as many rounds as it does at a real table.
"""

import os
import random

import discord

BUST_CHANCE = 0.4
COMMAND = {"name": "bet", "type": 1, "options": [{"name": "amount", "type": 3}]}


def table(*labels):
    buttons = discord.ui.View(timeout=None)
    for label in labels:
        buttons.add_item(discord.ui.Button(label=label, custom_id=label))
    buttons.stop()  # So that discord.py does not keep it.
    embed = discord.Embed(description="**House**  7♥ ??\n**1 · Player**  10♦ 6♣ (16)")
    return {"embed": embed, "view": buttons}


class Floor(discord.Client):
    async def setup_hook(self):
        await self.http.bulk_upsert_global_commands(self.application_id, [COMMAND])

    async def on_interaction(self, interaction):
        pressed = interaction.data.get("custom_id")
        if pressed is None:
            await interaction.response.send_message(**table("Hit", "Stand"))
        elif pressed == "Stand" or (pressed == "Hit" and random.random() < BUST_CHANCE):
            await interaction.response.edit_message(**table("Play again"))
        else:
            await interaction.response.edit_message(**table("Hit", "Stand"))


if __name__ == "__main__":
    floor = Floor(intents=discord.Intents(guilds=True), max_messages=None)
    floor.run(os.environ["DISCORD_TOKEN"], log_handler=None)
