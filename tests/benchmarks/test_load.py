import sys
from functools import partial

import pytest

from benchmarks.load.players import BrokenRun, Player, Tally, flat_out, take_turns
from benchmarks.load.rig import Setup, running_bot
from benchmarks.load.runs import measure


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks read /proc")
async def test_the_load_driver_plays_real_rounds_and_stops_at_a_refusal():
    async with running_bot(Setup(), tables=3, PICTURES="off") as rig:
        run = await measure(rig, partial(flat_out, rounds=20))

        assert await rig.count("SELECT COUNT(record) FROM rounds") == run.tally.rounds == 20
        assert await rig.count("SELECT COUNT(*) FROM receipts") == run.tally.actions
        assert await rig.count("SELECT SUM(decisions) FROM stats") > 0

        player = Player(rig.standin.guild().channel(), "Newcomer")
        player.stake = "1"
        with pytest.raises(BrokenRun, match="refused"):
            await player.act(Tally())


async def test_players_take_turns_with_only_so_many_in_play():
    order = []

    class TwoStepPlayer:
        def __init__(self, name):
            self.name, self.in_round = name, False

        async def act(self, _):
            order.append(self.name)
            self.in_round = not self.in_round

    await take_turns([*map(TwoStepPlayer, "abc")], Tally(), in_play=2, at_once=1, rounds_each=2)
    assert "".join(order) == "ababababcccc"
