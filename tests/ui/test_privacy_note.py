"""/help says what is stored, and has the host's links if there are any."""

from tests.support.simulated.past import said
from tests.support.simulated.server import simulated_server


async def test_it_says_what_is_stored_without_any_link(server):
    for player in (ann := server.player("Ann"), ann.in_private()):
        text = await said(player, "help")
        assert "I store your Discord id and name" in text
        assert "/forgetme" in text
        assert "](" not in text


async def test_the_hosts_links_cannot_break_the_page(sqlite_url):
    links = {"privacy_url": "https://a.example/p?x=1", "support_url": "https://a.example/(b)>"}
    async with simulated_server(sqlite_url, **links) as server:
        assert (await said(server.player("Ann"), "help")).endswith(
            "[Privacy policy](<https://a.example/p?x=1>) · "
            "[Contact my host](<https://a.example/%28b%29%3E>)"
        )
