"""What a later release stored is refused in plain words, and left as it is."""

import pytest

from tests.support.simulated.past import WIN, everything_stored, play, said
from tests.support.storage import sql


@pytest.mark.parametrize(
    ("table", "column", "command"),
    [("rounds", "record", "review"), ("tables", "state", "bet"), ("servers", "settings", "bet")],
)
async def test_a_player_and_the_log_are_told(server, table, column, command):
    ann = server.player("Ann")
    await play(server, ann, WIN)
    await ann.slash("leave")
    await sql(server.database, f"UPDATE {table} SET {column} = $1", '{"version": 99}')
    before = await everything_stored(server)
    await server.restart()

    assert "newer version of Holecard" in await said(ann, command)
    after = await everything_stored(server)
    assert [after[name] for name in (table, "entries")] == [before[table], before["entries"]]
    assert server.errors
    while server.errors:
        assert "version 99; this one knows" in server.errors.pop()
