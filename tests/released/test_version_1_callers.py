"""A program that describes a press as version 1 did is still kept from a double click."""

from dataclasses import replace

import pytest
from bot.sessions.refusals import Reason, Refusal

from blackjack import Move
from tests.released.casino import ANN, casino
from tests.support.stacking import Stacker

NOW = 1_900_000_000


async def test_a_double_click_on_hit_draws_one_card(sqlite_url):
    stacker = Stacker()
    stacker.stack("2S 9H 3D 8C 4S 5S")
    async with casino(sqlite_url, NOW, stacker.shuffler) as (services, caller, channel, _):
        await services.tables.bet(caller(ANN))
        on_the_deal = {"round_id": channel.views[-1].round_id, "message_at_ms": NOW * 1000}

        await services.tables.move(replace(caller(ANN), **on_the_deal), Move.HIT)
        with pytest.raises(Refusal) as caught:
            await services.tables.move(replace(caller(ANN), **on_the_deal), Move.HIT)

        assert caught.value.reason is Reason.DOUBLE_CLICK
        assert len(channel.views[-1].round.seat(1).hands[0].cards) == 3
