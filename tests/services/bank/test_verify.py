"""/verify, on rounds that were really shuffled."""

import hashlib
import json

from bot.cli import main
from tests.support.screen import Screen
from tests.support.simulated.past import attached, said
from tests.support.simulated.server import buttons_of, text_of
from tests.support.storage import sql


async def finish_round(server, players):
    """Each player makes the boldest move that they are offered."""
    while "Verify" not in (buttons := buttons_of(server.table())):
        move = next(one for one in ("Insure", "Split", "Double", "Stand") if buttons.get(one))
        for player in players:
            if buttons_of(server.table()).get(move):
                await player.press(move)


async def test_the_record_keeps_the_tables_promise_and_passes_offline(either, tmp_path, capsys):
    players = ann, bo = either.players(2)
    await ann.slash("join", rules="casino")
    await bo.slash("join")
    for _ in range(3):
        promise = either.screen().footer
        for player in players:
            await player.slash("bet")
        await finish_round(either, players)
        shown = text_of(either.table())
        checked = await bo.press("Verify")
        name, data = attached(either, checked)
        record = json.loads(data)
        assert "checks out" in text_of(checked)
        assert attached(either, await ann.slash("verify")) == (name, data)
        assert hashlib.sha256(bytes.fromhex(record["secret"])).hexdigest()[:32] in promise
        assert len(record["client_seed"].split("-")) == 2
        assert all(card in shown for card in record["cards"])
        assert not any(str(player.id) in data.decode() for player in players)
        (tmp_path / name).write_bytes(data)
        assert main(["verify", str(tmp_path / name)]) == 0
        assert record["commitment"] in capsys.readouterr().out


async def test_a_round_under_way_or_from_elsewhere_is_refused(either):
    ann, bo = either.players(2)
    assert "no finished round" in await said(ann, "verify")
    either.stack("10 10 10 9")
    await ann.slash("bet")
    number = either.screen().round_id
    refused = await ann.slash("verify", round=number)
    assert "under way" in text_of(refused)
    assert not refused.response.attachments
    await ann.slash("stand")
    assert "under way" in await said(ann, "verify", round=number + 1)

    visitor = ann.at(either.channel_abroad())
    assert "No round" in text_of(await visitor.slash("verify", round=number))

    either.stack("10 10 10 9")
    await ann.in_private().slash("bet")
    private = Screen((await ann.in_private().slash("stand")).response).round_id
    assert "No round" in text_of(await bo.in_private().slash("verify", round=private))
    assert (await ann.in_private().slash("verify", round=private)).response.attachments


async def test_a_record_altered_in_the_database_does_not_check_out(server):
    ann = server.player("Ann")
    await ann.slash("bet")
    await finish_round(server, [ann])
    record = json.loads(attached(server, await ann.slash("verify"))[1])
    record["cards"][:2] = reversed(record["cards"][:2])
    await sql(
        server.database,
        "UPDATE rounds SET record = $1 WHERE record IS NOT NULL",
        json.dumps(record),
    )
    verdict = await said(ann, "verify")
    assert "does not check out" in verdict
    assert "Its cards aren't the ones that its secret deals." in verdict
