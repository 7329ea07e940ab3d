"""A kind of table is one value, and the code asks nothing else about what a table is."""

from dataclasses import replace

import pytest
from prometheus_client import REGISTRY

from bot.services.sessions import kinds, store
from bot.services.sessions.kinds import Waits
from tests.support.rig.tournament import WIN, Night

LOW = "2c 7h 2d Ks 2c 2c 2c"


async def test_a_new_kind_plays_with_no_other_change(rig, channel, monkeypatch):
    """A heat with hints, played in public against a timer."""
    speed = replace(
        kinds.HEAT, name="speed", waits=Waits.ON_A_TIMER, always_private=False, hints=True
    )
    monkeypatch.setitem(kinds.KINDS, "speed", speed)
    monkeypatch.setitem(kinds.KINDS, "heat", speed)
    night = Night(channel)
    ann, _ = await night.heat(rounds=2)
    monkeypatch.setattr(night, "table_of", lambda _: channel.table)

    await night.dealt_in_heat(ann, WIN)
    assert "Hint" in channel.table.buttons
    await rig.restart()
    await rig.wait(45)

    assert "ran out of time" in channel.table.text
    assert "→ 1,100" in channel.table.text
    assert await ann.money() == (0, 0)


@pytest.fixture
def reads(monkeypatch):
    """The ids of the tables that are rebuilt from the database."""
    ids, restore = [], store.restore
    monkeypatch.setattr(
        store, "restore", lambda stored, *rest: ids.append(stored.row.id) or restore(stored, *rest)
    )
    monkeypatch.setattr("bot.services.sessions.memory.MAX_OTHERS", 2)
    monkeypatch.setattr("bot.services.sessions.memory.MAX_IN_PLAY", 6)
    return ids


async def _playing_alone(rig, count):
    await rig.restart()
    tables = {}
    for player in rig.new_channel().players(count):
        rig.stack(LOW)
        (tables[player],) = (await player.slash("blackjack")).answers
        await player.press("Hit", tables[player])
    return tables


async def test_tables_in_play_stay_in_memory(rig, reads):
    for player, table in (await _playing_alone(rig, 6)).items():
        await player.press("Hit", table)
        assert table.screen.ranks["You"] == "2 2 2 2"
    assert reads == []


async def test_but_only_so_many_and_for_so_long(rig, reads, monkeypatch):
    monkeypatch.setattr("bot.services.sessions.memory.MAX_IN_PLAY", 3)
    await _playing_alone(rig, 8)
    assert REGISTRY.get_sample_value("holecard_live_tables") == 3 + 2
    await rig.wait(15 * 60)
    assert REGISTRY.get_sample_value("holecard_live_tables") == 0
