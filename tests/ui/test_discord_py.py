"""What the bot relies on in discord.py, though the library does not promise it."""

import discord

from bot.ui.controls import Action, Control, button
from bot.ui.page import Abilities, Page
from bot.ui.table.routes import Token, keep_only_the_token


async def test_an_interaction_cut_down_to_its_token_can_still_edit_post_and_delete(server):
    heard = []

    async def on_interaction(interaction):
        heard.append(interaction)

    ann = server.player("Ann")
    await ann.slash("join")
    server.env.bot.add_listener(on_interaction)
    await ann.press("Bet $100")
    keep_only_the_token(*heard)
    token = Token(*heard, followup_id=None, expires_at=0)

    await token.edit(Page("edited"), Abilities())
    await token.post(Page("posted"), Abilities())
    assert [one.content for one in server.channel.history()] == ["edited", "posted"]
    await token.delete()
    assert [one.content for one in server.channel.history()] == ["posted"]


async def test_rows_are_sent_as_the_librarys_own_buttons_would_be(server):
    channel = server.env.bot.get_partial_messageable(server.channel.id)
    own = discord.ui.View().add_item(discord.ui.Button(label="Join", custom_id="join:::"))
    ours = Page("ours", rows=[[], [button("Join", Control(Action.JOIN))]]).to_send(Abilities())

    assert ours["view"].to_components() == own.to_components()
    (row,) = (await channel.send(**ours)).components
    assert [one.custom_id for one in row.children] == ["join:::"]
    assert server.env.bot.persistent_views == []
