"""/verify, on rounds that were really shuffled."""

import hashlib
import json

from bot.cli import main
from tests.bankroll.support import attached, round_number, said
from tests.storage.support import sql
from tests.support.simulated import buttons_of, text_of


async def finish_round(server, players):
    """Each player makes the boldest move that they are offered."""
    while "Verify" not in (buttons := buttons_of(server.table())):
        move = next(one for one in ("Insure", "Split", "Double", "Stand") if buttons.get(one))
        for player in players:
            if buttons_of(server.table()).get(move):
                await server.press(player, move)


async def test_the_record_keeps_the_tables_promise_and_passes_offline(either, tmp_path, capsys):
    players = ann, bo = either.players(2)
    await either.slash(ann, "join", rules="casino")
    await either.slash(bo, "join")
    for _ in range(3):
        promise = either.table().embeds[0].footer.text
        for player in players:
            await either.slash(player, "bet")
        await finish_round(either, players)
        shown = text_of(either.table())
        checked = await either.press(bo, "Verify")
        name, data = attached(either, checked)
        record = json.loads(data)
        assert "checks out" in text_of(checked)
        assert attached(either, await either.slash(ann, "verify")) == (name, data)
        assert hashlib.sha256(bytes.fromhex(record["secret"])).hexdigest() in promise
        assert len(record["client_seed"].split("-")) == 2
        assert all(card in shown for card in record["cards"])
        assert not any(str(player.id) in data.decode() for player in players)
        (tmp_path / name).write_bytes(data)
        assert main(["verify", str(tmp_path / name)]) == 0
        assert record["commitment"] in capsys.readouterr().out


async def test_a_round_under_way_or_from_elsewhere_is_refused(either):
    ann, bo = either.players(2)
    assert "no finished round" in await said(either, ann, "verify")
    either.stack("10 10 10 9")
    await either.slash(ann, "bet")
    number = round_number(either.table())
    refused = await either.slash(ann, "verify", round=number)
    assert "under way" in text_of(refused)
    assert not refused.response.attachments
    await either.slash(ann, "stand")
    assert "under way" in await said(either, ann, "verify", round=number + 1)

    other = either.env.create_guild()
    visitor, channel = other.add_member(ann.user), other.create_text_channel("cards")
    assert "No round" in text_of(await visitor.slash(channel, "verify", round=number))

    either.stack("10 10 10 9")
    await ann.user.slash("bet")
    private = round_number((await ann.user.slash("stand")).response)
    assert "No round" in text_of(await bo.user.slash("verify", round=private))
    assert (await ann.user.slash("verify", round=private)).response.attachments


async def test_a_record_altered_in_the_database_does_not_check_out(server):
    ann = server.player("Ann")
    await server.slash(ann, "bet")
    await finish_round(server, [ann])
    record = json.loads(attached(server, await server.slash(ann, "verify"))[1])
    record["cards"][:2] = reversed(record["cards"][:2])
    await sql(
        server.database,
        "UPDATE rounds SET record = $1 WHERE record IS NOT NULL",
        json.dumps(record),
    )
    assert "does not check out" in await said(server, ann, "verify")
