"""/bank."""

import csv
import io
import zipfile

import pytest

from bot.services.bank import admin as bank_admin
from bot.storage.history import Holding
from bot.ui.screens import export
from tests.support.simulated.past import WIN, attached, confirm, play, ranked, said
from tests.support.simulated.server import text_of


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


async def test_each_change_moves_the_bankroll_and_names_who_made_it(either):
    ann, admin = either.player("Ann"), either.admin()
    for command, amount, left in [("grant", "2k", 2500), ("take", "100", 2400), ("set", "0", 0)]:
        await admin.slash(f"bank {command}", player=ann, amount=amount)
        assert await either.balance(ann) == left
    await confirm(admin, "bank reset", "Yes, reset", player=ann)
    assert await either.balance(ann) == 500
    history = await said(ann, "history")
    for verb in ("Granted", "Taken", "Set", "Reset"):
        assert f"{verb} by Admin" in history


async def test_bad_changes_are_refused_with_the_cause(server):
    ann, admin = server.player("Ann"), server.admin()
    for command, amount, why in [
        ("take", "500.01", "only $500"),
        ("take", "-5", "amount"),
        ("grant", "0", "amount"),
        ("set", "-1", "amount"),
        ("grant", "1,000,000,000,000", "$1,000,000,000,000"),
        ("set", "9999999999999m", "$1,000,000,000,000"),
    ]:
        assert why in await said(admin, f"bank {command}", player=ann, amount=amount)
    assert await server.balance(ann) == 500


async def test_the_largest_bankroll_never_blocks_a_win(either):
    ann = either.player("Ann")
    await either.admin().slash("bank set", player=ann, amount="1,000,000,000,000")
    await play(either, ann, WIN)
    assert await either.balance(ann) == 1_000_000_000_100


async def test_manage_server_is_checked_even_when_discord_lets_the_command_through(server):
    ann = server.player("Ann")
    (bank,) = [one for one in await server.env.bot.tree.fetch_commands() if one.name == "bank"]
    server.guild.set_command_permissions(bank.id, {ann: True})
    for command in ("grant", "take", "set"):
        assert "Manage Server" in await said(ann, f"bank {command}", player=ann, amount="1")
    for command in ("reset", "export"):
        assert "Manage Server" in await said(ann, f"bank {command}")
    assert await server.balance(ann) == 500


async def test_a_reset_checks_the_permission_again_when_it_is_confirmed(server):
    admin = server.admin()
    await admin.slash("daily")
    question = await admin.slash("bank reset")
    server.env.backend.edit_member(server.guild.id, admin.id, {"role_ids": []})
    refused = await admin.press("Yes, reset everyone", question.response)
    assert "Manage Server" in text_of(refused)
    assert await server.balance(admin) == 1000


async def test_a_reset_waits_for_its_confirmation_and_reaches_only_whom_it_names(
    either, monkeypatch
):
    monkeypatch.setattr(bank_admin, "ACCOUNTS_AT_A_TIME", 1)
    (ann, bo), admin = either.players(2), either.admin()
    abroad = ann.at(either.channel_abroad())
    await abroad.slash("daily")
    for player in (ann, bo):
        await play(either, player, WIN)
        await player.slash("leave")

    await confirm(admin, "bank reset", "Cancel")
    await confirm(admin, "bank reset", "Yes, reset", player=ann)
    assert [await either.balance(ann), await either.balance(bo)] == [500, 600]
    assert ranked(await ann.slash("leaderboard")) == [("Bo", "+$100")]

    await confirm(admin, "bank reset", "Yes, reset everyone")
    assert await either.balance(bo) == 500
    assert ranked(await ann.slash("leaderboard")) == []
    assert "$1,000" in text_of(await abroad.slash("balance"))


async def test_no_change_breaks_a_round_under_way(either):
    ann, admin = either.player("Ann"), either.admin()
    either.stack(WIN)
    await ann.slash("bet")
    assert "only $400" in await said(admin, "bank take", player=ann, amount="500")
    await confirm(admin, "bank reset", "Yes, reset everyone")
    await admin.slash("bank set", player=ann, amount="0")
    await ann.slash("stand")
    assert await either.balance(ann) == 200


async def test_the_export_has_each_players_money_in_dollars(either):
    ann, admin = either.player("Ann"), either.admin()
    await play(either, ann, WIN)
    await admin.slash("bank grant", player=ann, amount="0.05")
    either.stack(WIN)
    await ann.slash("bet")
    exported = await admin.slash("bank export")
    name, data = attached(either, exported)
    assert exported.ephemeral
    assert name.endswith(".csv")
    assert rows_of(data)[0] == {
        "user_id": f"'{ann.id}",
        "name": "Ann",
        "bankroll": "500.05",
        "staked": "100.00",
        "net_winnings": "100.00",
        "hands": "1",
    }


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ("Zoë", "李", 'Ann, "the Ace"')),
        *((name, f"'{name}") for name in ("=1+1", "+1", "-x", "@SUM(A1)", " =A1")),
        *((name, f"'{name}") for name in ("007", "1e5", "Mar 1", "true", "'quoted")),
        ("a;=now()", "a;'=now()"),
    ],
)
def test_a_spreadsheet_reads_every_name_as_text(name, cell):
    data = export.export_page([Holding(1, name, 0, 0, -150, 0)]).attachment.data
    assert data.startswith(b"\xef\xbb\xbf")
    (row,) = rows_of(data)
    assert (row["name"], row["net_winnings"]) == (cell, "-1.50")


def test_an_export_too_large_for_discord_is_zipped(monkeypatch):
    holdings = [Holding(number, "Ann", 0, 0, 0, 0) for number in range(100)]
    plain = export.export_page(holdings).attachment
    monkeypatch.setattr(export, "MAX_PLAIN_BYTES", len(plain.data) - 1)
    zipped = export.export_page(holdings).attachment
    assert len(zipped.data) < len(plain.data)
    assert zipfile.ZipFile(io.BytesIO(zipped.data)).read(plain.name) == plain.data


async def test_a_reset_applies_the_amount_that_its_question_named(server):
    ann, admin = server.player("Ann"), server.admin()
    await ann.slash("daily")
    question = await admin.slash("bank reset")
    await admin.slash("settings money", starting_bankroll=9000)
    assert "to $500" in text_of(await admin.press("Yes, reset everyone", question.response))
    assert await server.balance(ann) == 500


async def test_a_share_or_all_of_a_bankroll_can_be_taken(server):
    ann, admin = server.player("Ann"), server.admin()
    for amount, left in [("10%", 450), ("half", 225), ("all", 0)]:
        await admin.slash("bank take", player=ann, amount=amount)
        assert await server.balance(ann) == left
    assert "only $0" in await said(admin, "bank take", player=ann, amount="all")
    assert "could not be read" in await said(admin, "bank grant", player=ann, amount="all")
