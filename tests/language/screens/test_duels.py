from dataclasses import replace

import pytest

from blackjack import CASINO
from bot.services.duels.result import Result, Score
from bot.services.duels.view import DuelView
from bot.services.servers.settings import ServerSettings
from bot.storage.duels import CalledOff
from bot.storage.tournaments import Plan
from bot.ui.duel.message import duel_page
from tests.support.languages.proofreading import assert_translated

OVER = DuelView(
    1,
    2,
    ServerSettings(),
    Plan("", 5, 1_000_00, CASINO, 15),
    stake_cents=1_000_00,
    commitment="0" * 64,
    names=("Ann", None),
    rounds_played=(0, 0),
    accepted=True,
    ends_at=None,
    called_off=None,
    result=None,
)


@pytest.mark.slow
async def test_a_duel(pseudo_server):
    server = pseudo_server
    ann, bo = server.players(2)
    await ann.slash("daily")
    await bo.slash("daily")
    server.skip_sent()
    server.stack("5 6 6 10 10 2")
    await ann.slash("challenge", player=bo, rounds=1, stake="100")
    await bo.press("Accept")
    for player, move in ((ann, "Double"), (bo, "Stand")):
        for label in ("Play", "Bet 100", move, "Show duel"):
            await player.press(label)
    await bo.press("Rounds")
    for command in ("stats", "history", "review"):
        await bo.slash(command)
    await bo.press("Rematch")
    await ann.press("Decline")
    await ann.slash("challenge")


def test_every_other_ending(pseudo):
    for why in CalledOff:
        assert_translated(duel_page(replace(OVER, called_off=why), pseudo), "Ann")
    scores = Score("Ann", 0, (), 1), Score(None, 0, (), 1)
    for tied in (True, False):
        result = Result(scores, tied, stake_paid=False)
        assert_translated(duel_page(replace(OVER, result=result), pseudo), "Ann")
