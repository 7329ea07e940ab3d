"""Each entrant is mentioned once when the heat begins."""

import re

import pytest

from bot.storage import accounts, tournaments


def mentioned(night):
    return [int(one) for one in re.findall(r"<@(\d+)>", " ".join(night.notices))]


@pytest.mark.both_databases
async def test_five_hundred_once_each_within_discords_limits_across_a_restart(rig, night):
    await night.admin.slash("tournament create")
    number, user_ids = (await night.stored()).id, list(range(2**63 - 501, 2**63 - 1))

    async def enter_all(transaction):
        for user_id in user_ids:
            account_id = await accounts.create(transaction, night.channel.guild_id, user_id, "P")
            await tournaments.enter(transaction, number, account_id)

    await rig.real_database.write(enter_all)
    await night.admin.slash("tournament start")
    await rig.wait(5)
    await rig.restart()
    await rig.add_bot()
    await rig.wait(60)
    assert mentioned(night) == user_ids
    assert max(map(len, night.notices)) < 1_800
    posts = [one.at for one in rig.discord.seen(route="channel", verb="post")]
    assert max(sum(0 <= later - one < 5 for later in posts) for one in posts) <= 5


async def test_it_pings_them_and_has_a_button_to_play(server):
    admin, ann, bo = server.admin(), *server.players(2)
    sign_up = (await admin.slash("tournament create", final=False, name="@everyone")).response
    for player in ann, bo:
        await player.press("Enter", sign_up)
    await admin.slash("tournament start")
    await admin.slash("tournament show")
    stored = server.env.backend.messages[server.channel.id].values()
    assert [one.ping_user_ids for one in stored if one.ping_user_ids] == [[ann.id, bo.id]]
    notice = next(one for one in server.channel.history() if "has begun" in one.content)
    assert (await ann.press("Play", notice)).response.embeds
