"""Nothing sent to Discord before the showdown gives away the hole card or the secret."""

import base64
import hashlib
import json
import re

import pytest

from tests.support.simulated.evening import configure, deal, seat
from tests.support.simulated.server import simulated_server

CURIOUS_COMMANDS = ("table", "hint", "verify", "review", "history", "stats", "balance", "split")


def everything_sent(server):
    """Every request's body, custom ids and alt text included, and then every file."""
    bodies = [json.dumps(one.json, ensure_ascii=False).encode() for one in server.env.http_requests]
    bodies = [re.sub(rb'"nonce": "\d+"', b"", body) for body in bodies]  # discord.py's, at random.
    return bodies + list(server.env.backend.cdn._blobs.values())


async def pry(server, player):
    """Everything that can be asked in the middle of a round."""
    for command in CURIOUS_COMMANDS:
        await player.slash(command)
    await player.slash("verify", round=1)
    await server.admin().slash("bank export")
    await player.autocomplete("bet", amount="")


async def sent_during_a_round(url, rules, upcard, hole_card):
    """What is sent up to the last move, and what is sent in all."""
    async with simulated_server(url, pictures="always") as server:
        ann, bo = await deal(server, f"10 10 {upcard} 2 9 {hole_card} 3 10 10", 2, rules=rules)
        if upcard == "A":
            await pry(server, ann)
            await ann.press("Insure")
            last_move = "No insurance"
        else:
            await ann.press("Hit")
            await pry(server, ann)
            await server.wait(15)
            await server.restart()
            await server.wait(45)
            last_move = "Stand"
        assert server.screen().has_hole_card
        before = everything_sent(server)
        await bo.press(last_move)
        return before, everything_sent(server)


@pytest.mark.parametrize(
    ("rules", "upcard", "hole_cards"),
    [("classic", "10", ["A♦", "6♣"]), ("casino", "9", ["K♦", "2♣"]), ("casino", "A", ["K♦", "6♣"])],
)
async def test_changing_the_hole_card_changes_no_byte_before_it_is_turned(
    tmp_path, rules, upcard, hole_cards
):
    (before, after), (other_before, other_after) = [
        await sent_during_a_round(f"sqlite:///{tmp_path}/{number}.db", rules, upcard, card)
        for number, card in enumerate(hole_cards)
    ]
    assert any(sent.startswith(b"\x89PNG") for sent in before)
    assert before == other_before
    assert after != other_after


async def sent_without_a_peek(url, upcard, hole_card):
    """Ann insures if she can, splits and doubles. Bo has a blackjack, and Cy plays last."""
    async with simulated_server(url, pictures="always") as server:
        await configure(server, "rules", preset="casino", peek=False)
        cards = f"8 A 10 {upcard} 8 K 9 {hole_card} 3 9 10 5 5"
        ann, bo, cy = await deal(server, cards, 3, rules="casino")
        if upcard == "A":
            await pry(server, cy)
            for player, label in ((ann, "Insure"), (bo, "Insure"), (cy, "No insurance")):
                await player.press(label)
        for label in ("Hint", "Split", "Hint", "Double", "Stand"):
            await ann.press(label)
        await server.restart()
        await pry(server, cy)
        assert server.screen().has_hole_card
        before = everything_sent(server)
        await cy.press("Stand")
        return before, everything_sent(server)


@pytest.mark.slow
@pytest.mark.parametrize(("upcard", "blackjack"), [("A", "K♦"), ("K", "A♦")])
async def test_without_a_peek_the_houses_blackjack_changes_no_byte_before_the_showdown(
    tmp_path, upcard, blackjack
):
    (before, after), (other_before, other_after) = [
        await sent_without_a_peek(f"sqlite:///{tmp_path}/{number}.db", upcard, card)
        for number, card in enumerate((blackjack, "7♣"))
    ]
    assert any(sent.startswith(b"\x89PNG") for sent in before)
    assert any(b"Best move" in sent for sent in before)
    assert not any(b"no blackjack" in sent or b"insurance lost" in sent.lower() for sent in before)
    assert before == other_before
    assert after != other_after


def gives_away(server, secret):
    forms = [secret, secret.hex().encode(), secret.hex().upper().encode(), base64.b64encode(secret)]
    return any(form[:16] in sent for form in forms for sent in everything_sent(server))


def promised_secret(server):
    secrets = {hashlib.sha256(secret).hexdigest()[:32]: secret for secret in server.stacker.secrets}
    return secrets[server.screen().commitment]


async def test_a_secret_is_published_only_once_its_round_is_settled(sqlite_url):
    async with simulated_server(sqlite_url, pictures="always") as server:
        (ann,) = await seat(server, 1)
        secret = promised_secret(server)
        await pry(server, ann)
        await ann.slash("bet")
        await ann.slash("deal")
        assert server.screen().has_hole_card
        await pry(server, ann)
        assert not gives_away(server, secret)

        await ann.press("Stand")
        next_secret = promised_secret(server)
        await ann.press("Verify")
        await ann.slash("verify", round=2)
        await ann.slash("table")
        assert gives_away(server, secret)
        assert promised_secret(server) == next_secret != secret
        assert not gives_away(server, next_secret)


async def test_a_commitment_outlasts_restarts_rule_changes_and_closing(server):
    (ann,) = await seat(server, 1)
    promised = server.screen().commitment
    await server.restart()
    await ann.slash("join", rules="casino")
    await ann.slash("bet")
    assert server.screen().commitment == promised
    await ann.slash("leave")
    await server.wait(600)
    await server.player("Bo").slash("join")
    assert server.screen().commitment == promised
