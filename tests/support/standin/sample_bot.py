"""A small sharded bot with no game and no storage, for testing the stand-in itself.

It answers /bet with an embed and two buttons, and each click by editing that message.
"""

import os

import discord
from discord import app_commands


class Move(discord.ui.DynamicItem[discord.ui.Button], template="(?P<label>Hit|Stand)"):
    """Routed by its custom id, so that nothing is kept for each message."""

    def __init__(self, label):
        super().__init__(discord.ui.Button(label=label, custom_id=label))

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(match["label"])

    async def callback(self, interaction):
        await interaction.response.edit_message(**table(interaction.user, self.custom_id))


def table(player, move):
    lines = move, "**House**  7♥ ??", f"**1 · {player.display_name}**  10♦ 6♣ (16)"
    embed = discord.Embed(description="\n".join(lines))
    view = discord.ui.View(timeout=None).add_item(Move("Hit")).add_item(Move("Stand"))
    return {"embed": embed, "view": view}


@app_commands.command(description="Show a table")
async def bet(interaction: discord.Interaction, amount: int = 100):
    await interaction.response.send_message(**table(interaction.user, f"Bet ${amount}"))


class Sample(discord.AutoShardedClient):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.tree = app_commands.CommandTree(self)

    async def setup_hook(self):
        self.add_dynamic_items(Move)
        self.tree.add_command(bet)
        await self.tree.sync()


if __name__ == "__main__":
    Sample().run(os.environ["DISCORD_TOKEN"])
