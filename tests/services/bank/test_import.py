"""/bank import, from the upload to the ledger."""

import asyncio

import discord
import pytest

from bot.services import refusals
from bot.services.bank.importing import imports
from bot.services.limits import WHOLE_SERVER
from bot.storage.database import StorageError
from bot.ui.refusals import explain
from tests.support.rig.mocks import autospec
from tests.support.simulated.past import WIN, attached, confirm, forget, play, ranked, said
from tests.support.simulated.server import text_of
from tests.support.storage import sql

STRANGER = 175928847299117063


def file_of(*rows, size=None):
    data = "\n".join(",".join(map(str, row)) for row in rows).encode()

    async def read():
        assert size is None, "it was fetched"
        return data

    return autospec(discord.Attachment, size=size or len(data), read=read)


def strangers(count, dollars=7):
    return file_of(*((f"'{STRANGER + at}", dollars) for at in range(count)))


async def preview(admin, file):
    return (await admin.slash("bank import", file=file)).answers[-1]


async def imported(admin, file):
    message = await preview(admin, file)
    await admin.press("Yes, import", message)
    return message.text


async def entries(rig):
    rows = await sql(rig.real_database, "SELECT balance_cents FROM entries WHERE kind = 'import'")
    return [cents for (cents,) in rows]


async def test_an_export_comes_back_as_it_was_here_and_in_another_server(either):
    (ann, bo), admin = either.players(2), either.admin()
    await play(either, ann, WIN)
    await admin.slash("bank set", player=bo, amount="1234.56")
    file = attached(either, await admin.slash("bank export"))
    assert "nothing to import" in await said(admin, "bank import", file=file)

    await confirm(admin, "bank reset", "Yes, reset everyone")
    question = await admin.slash("bank import", file=file)
    assert "**Ann** · $500 → **$600**" in text_of(question)
    assert await either.balance(ann) == 500
    assert "Changed: **2**" in text_of(await admin.press("Yes, import", question.response))
    assert [await either.balance(one) * 100 for one in (ann, bo)] == [60_000, 123_456]
    assert "**+$100** Imported by Admin → $600" in await said(ann, "history")

    await either.wait(WHOLE_SERVER.seconds + 1)
    abroad = either.channel_abroad()
    powers = abroad.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    abroad.guild.add_member(admin.user, roles=[powers])
    question = await admin.at(abroad).slash("bank import", file=file)
    assert f"<@{ann.id}> · **$600**" in text_of(question)
    await admin.at(abroad).press("Yes, import", question.response)
    _, data = attached(either, await admin.at(abroad).slash("bank export"))
    assert f"'{ann.id},,600.00,0.00,0.00,0" in data.decode()
    assert ranked(await ann.at(abroad).slash("leaderboard", by="bankroll")) == [("Ann", "$600")]


async def test_it_asks_which_column_and_the_answer_can_be_changed(channel):
    ann, admin = channel.player(), channel.admin()
    message = await preview(admin, file_of(("id", "cash", "bank"), (f"'{ann.user.id}", 5, 900)))
    assert "Which is the bankroll?" in message.text
    assert "Yes, import" not in message.buttons
    await admin.choose("1", message)
    assert "From **cash**: $5 in all" in message.text
    await admin.choose("2", message)
    await admin.press("Yes, import", message)
    assert await ann.money() == (900, 0)


async def test_one_bad_row_is_named_as_text_and_nothing_is_applied(rig, channel):
    rows = [(STRANGER, 5), (STRANGER + 1, "**@everyone")]
    message = await preview(channel.admin(), file_of(*rows))
    assert r"Row 2 has **\*\*\@everyone** for an amount" in message.text
    assert await sql(rig.real_database, "SELECT * FROM accounts") == []


async def test_an_id_that_ends_in_zeros_is_refused_unless_chance_or_the_server_explains_it(channel):
    admin, zeros = channel.admin(), 175928847299118000
    message = await preview(admin, file_of((STRANGER, 5), (zeros, 5)))
    assert (
        f"Row 2 has the id **{zeros}**, which a spreadsheet seems to have rounded" in message.text
    )

    others = [(STRANGER + at, 5) for at in range(60)]
    assert (
        "1 id ends in zeros, in row 61" in (await preview(admin, file_of(*others, (zeros, 5)))).text
    )

    await imported(admin, file_of((f"'{zeros}", 5)))
    assert "Changed: **1**" in await imported(admin, file_of((zeros, 6)))


async def test_a_file_past_the_limit_is_not_fetched_and_nor_is_a_players(channel):
    too_large = file_of(size=imports.MAX_FILE_BYTES + 1)
    assert "over 8 MB" in (await preview(channel.admin(), too_large)).text
    assert "Manage Server" in (await preview(channel.player(), file_of(size=1))).text


async def test_a_file_that_discord_does_not_give_is_asked_for_again(channel):
    async def read():
        raise ConnectionResetError

    message = await preview(channel.admin(), autospec(discord.Attachment, size=9, read=read))
    assert "send it again" in message.text


@pytest.mark.parametrize("event", ["a restart", "a wait", "another file"])
async def test_a_preview_that_has_lost_its_file_says_so(rig, channel, event):
    admin = channel.admin()
    message = await preview(admin, strangers(1))
    if event == "a restart":
        await rig.restart()
    elif event == "a wait":
        await rig.wait(imports.WAITS_MINUTES * 60 + 2)
    else:
        await preview(admin, strangers(2))
    assert "no longer have that file" in (await admin.press("Yes, import", message)).told
    assert await entries(rig) == []


async def test_confirming_needs_the_permission_still_and_cancel_changes_nothing(rig, channel):
    admin = channel.admin()
    message = await preview(admin, strangers(1))
    admin.user.guild_permissions = discord.Permissions.none()
    assert "Manage Server" in (await admin.press("Yes, import", message)).told
    await admin.press("Cancel", message)
    assert "Nothing was changed" in message.text
    assert await entries(rig) == []


async def test_a_server_has_one_import_at_a_time(rig, channel):
    arrived = asyncio.Event()

    async def read_slowly():
        await arrived.wait()
        return f"{STRANGER},5".encode()

    slow = autospec(discord.Attachment, size=9, read=read_slowly)
    first = channel.admin().slash("bank import", file=slow).start()
    await rig.lull()
    second = channel.admin().slash("bank import", file=file_of(size=1)).start()
    await rig.lull()
    arrived.set()
    await rig.settle()
    assert "Yes, import" in first.answers[-1].buttons
    assert second.told == explain(refusals.ServerBusy()).content


@pytest.mark.both_databases
async def test_an_import_that_is_cut_short_is_finished_by_running_it_again(
    rig, channel, monkeypatch
):
    monkeypatch.setattr(imports, "ROWS_AT_A_TIME", 2)
    set_balances, pieces = imports.ledger.set_balances, iter(range(99))

    async def failing_in_the_second_piece(*arguments):
        await set_balances(*arguments)
        if next(pieces) == 1:
            raise StorageError("injected")

    monkeypatch.setattr(imports.ledger, "set_balances", failing_in_the_second_piece)
    admin = channel.admin()
    assert "same file to finish" in await imported(admin, strangers(5))
    assert await entries(rig) == [700] * 2
    assert await rig.faults_in_books() == []

    await rig.restart()
    result = await imported(admin, strangers(5))
    assert "New bankrolls: **3**\nAlready the same: **2**" in result
    assert await entries(rig) == [700] * 5


@pytest.mark.both_databases
async def test_a_hand_under_way_plays_on_and_a_first_daily_may_come_at_any_moment(rig, channel):
    (ann,) = await channel.dealt(1, WIN)
    await imported(channel.admin(), file_of((f"'{ann.user.id}", 0)))
    await ann.press("Stand")
    assert await ann.money() == (200, 0)

    for overlap in rig.overlaps():
        elsewhere = rig.new_channel()
        bo, admin = elsewhere.player("Bo"), elsewhere.admin()
        message = await preview(admin, file_of((f"'{bo.user.id}", 7)))
        await overlap(admin.press("Yes, import", message), bo.slash("daily"))
        assert await bo.money() in ((7, 0), (507, 0))


async def test_those_who_asked_to_be_forgotten_are_not_stored_again(either):
    (ann, bo), admin = either.players(2), either.admin()
    await ann.slash("daily")
    await forget(ann)
    file = "old.csv", f"'{ann.id},5\n'{bo.id},6".encode()
    result = text_of(await confirm(admin, "bank import", "Yes, import", file=file))
    assert "New bankrolls: **1**\nLeft out, since they used /forgetme: **1**" in result
    stored = await sql(either.database, "SELECT user_id FROM players")
    assert {user_id for (user_id,) in stored} == {admin.id, bo.id}
