"""What the bot relies on in discord.py, though the library does not promise it."""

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
