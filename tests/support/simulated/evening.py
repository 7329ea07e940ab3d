"""Getting a simulated table into position, and reading it as a player would."""

from unittest.mock import patch

from bot.services.coaching.grading import Coaching

CALLBACK = "/interactions/*/callback"


async def seat(server, count, **join):
    """Some new players, seated in order."""
    players = server.players(count)
    for player in players:
        await player.slash("join", **join)
    return players


async def deal(server, cards, count=1, amount="100", **join):
    """Some new players, with these cards just dealt to them and the house."""
    players = await seat(server, count, **join)
    await bet_all(server, players, cards, amount)
    if count == 1:
        await players[0].slash("deal")
    return players


async def bet_all(server, players, cards, amount="100"):
    server.stack(cards)
    for player in players:
        await player.slash("bet", amount=amount)


async def configure(server, section, **options):
    # The reply quotes the house edge, which takes the coach a second to work out.
    with patch.object(Coaching, "house_edge_percent", autospec=True, return_value=0.5):
        return await server.admin().slash(f"settings {section}", **options)


def skip_grading(monkeypatch):
    """On a busy machine, grading seven seats of splits outlasts SimCord's patience."""
    monkeypatch.setattr("bot.services.coaching.grading._marks", lambda _: [])


async def set_bankroll(server, player, dollars):
    await server.admin().slash("bank set", player=player, amount=str(dollars))


async def balances(server, players):
    return [await server.balance(player) for player in players]


async def refused(server, action):
    """The words of a refusal, having checked that it was private and changed nothing."""
    before = await _state(server)
    result = await action
    assert result.response.ephemeral
    assert result.followups == []
    assert await _state(server) == before
    return result.response.content


async def _state(server):
    # A first visit opens an account, whatever comes of it.
    sql = "SELECT count(*) FROM entries WHERE kind <> 'opening'"
    entries = await server.database.read(lambda transaction: transaction.run(sql))
    return entries[0][0], [
        (table.id, table.content, [embed.to_dict() for embed in table.embeds])
        for table in server.tables()
    ]


def new_thread(server, channel=None):
    parent = channel or server.channel
    server.env.backend.create_thread(parent.id, "side game", server.guild.owner.id)
    return parent.threads[-1]


def seconds_left(server):
    return server.screen().deadline - round(server.env.now().timestamp())


def controls(message):
    return [child for row in message.components for child in row.children]


def pinged(server):
    """Each set of users that a request let Discord notify, in order."""
    pings = []
    for request in server.env.http_requests:
        body = request.json.get("data", request.json) if isinstance(request.json, dict) else {}
        if "content" in body or "embeds" in body:
            assert body["allowed_mentions"]["parse"] == []
            if users := body["allowed_mentions"].get("users"):
                pings.append({int(user) for user in users})
    return pings


def offer_to_everyone(server, command):
    """Override a command's default permissions, as a server's admins can."""
    registered = server.env.backend.find_command(command, server.guild.id)
    server.guild.set_command_permissions(int(registered["id"]), {server.guild.default_role: True})
