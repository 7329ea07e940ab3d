"""What the table's message says, and where it is."""

import re
from dataclasses import replace

import pytest

from bot.ui.controls import Control
from tests.support.simulated.evening import (
    bet_all,
    controls,
    deal,
    refused,
    seat,
)
from tests.support.simulated.server import buttons_of, text_of


async def test_a_button_edits_the_table_in_the_request_that_answers_it(server):
    (ann,) = await deal(server, "10 10 2 8 3")
    table_id, sent = server.table().id, len(server.env.http_requests)
    await ann.press("Hit")
    (request,) = server.env.http_requests[sent:]
    assert request.path.endswith("/callback")
    assert [table.id for table in server.tables()] == [table_id]
    assert server.screen().hands["1 · Ann"] == ["10 2 3 (15)"]


@pytest.mark.parametrize("command", ["hit", "stand", "table"])
async def test_a_command_answers_with_the_table_and_the_older_copy_goes(server, command):
    (ann,) = await deal(server, "10 10 2 8 3")
    chat = await ann.send(server.channel, "good luck")
    answer = await ann.slash(command)
    assert [message.id for message in server.channel.history()] == [chat.id, answer.response.id]
    assert server.table().id == answer.response.id


async def test_an_onlooker_can_bring_the_table_down(server):
    await deal(server, "10 10 2 8")
    before = text_of(server.table())
    assert text_of(await server.player("Bo").slash("table")) == before


@pytest.mark.parametrize("typed", [False, True])
async def test_a_showdown_folds_and_the_next_round_starts_a_new_message(server, typed):
    (ann,) = await deal(server, "10 10 9 8")
    await ann.press("Stand")
    server.stack("5 10 6 8")
    await (ann.slash("bet") if typed else ann.press("Play again · $100"))
    await ann.slash("table")
    record, _ = server.tables()
    assert text_of(record).splitlines() == [
        "Round 1",
        "**House**  10♠ 8♠ (18)",
        "**1 · Ann**  10♠ 9♠ (19) · **+$100** → $600",
    ]
    assert record.components == []
    assert server.screen().hands["1 · Ann"] == ["5 6 (11)"]


async def test_the_house_and_each_player_have_a_line_that_begins_with_cards(server):
    ann, _ = await deal(server, "10♥ A♦ 7♥ 6♣ 6♦ 9♣ 7♠", 2)
    await ann.press("Hit")
    fields = server.screen().lines
    assert list(fields) == ["House", "1 · Ann", "2 · Bo"]
    assert fields["House"] == "7♥ ??"
    assert fields["1 · Ann"].startswith("10♥ 6♣ 7♠ (23)")
    assert fields["2 · Bo"].startswith("A♦ 6♦ (7 or 17)")


async def test_the_showdown_gives_the_houses_draws_each_net_result_and_the_bankrolls(server):
    players = await deal(server, "10 10 10 4 K 8 7 2 K 2", 3)
    for player in players:
        await player.press("Stand")
    assert server.screen().hands["House"] == ["4 2 K 2 (18)"]
    for name, words in [
        ("1 · Ann", ["+$100", "$600"]),
        ("2 · Bo", ["push", "$500"]),
        ("3 · Cy", ["−$100", "$400"]),
    ]:
        assert all(word in server.screen().lines[name] for word in words)
    assert "$200" not in text_of(server.table())


async def test_buttons_keep_their_places_and_moves_once_insurance_is_answered(server):
    ann, bo = await deal(server, "8 10 A 8 6 7 3 K 10", 2, rules="casino")

    def layout():
        return [
            (child.label, replace(Control.parse(child.custom_id), revision=None))
            for child in controls(server.table())
        ]

    await ann.press("Insure")
    assert list(buttons_of(server.table())) == ["Insure", "No insurance", "Hint", "Join", "Leave"]
    await bo.press("No insurance")
    first = layout()
    for player, label, usable in [
        (ann, "Split", {"Hit", "Stand", "Double"}),
        (ann, "Double", {"Hit", "Stand", "Double"}),
        (ann, "Stand", {"Hit", "Stand", "Double", "Surrender"}),
    ]:
        await player.press(label)
        assert layout() == first
        enabled = {label for label, on in buttons_of(server.table()).items() if on}
        assert enabled - {"Hint", "Join", "Leave"} == usable


async def test_the_buttons_of_a_finished_round_never_act_on_a_later_hand(server):
    (ann,) = await deal(server, "10 10 9 8")
    stale = server.table()
    server.env.inject_error("DELETE", "*")
    await ann.slash("stand")
    await bet_all(server, [ann], "5 10 6 8 2")
    for label in ["Hit", "Stand", "Leave"]:
        assert "over" in await refused(server, ann.press(label, stale))


async def test_a_move_before_the_deal_says_what_to_do_instead(server):
    ann = server.player("Ann")
    assert "/join" in await refused(server, ann.slash("hit"))
    await ann.slash("join")
    assert "/bet" in await refused(server, ann.slash("hit"))
    await ann.slash("bet")
    assert "dealt" in await refused(server, ann.slash("hit"))


async def test_a_deleted_table_comes_back_with_its_next_update(server):
    ann, _ = await deal(server, "10 10 10 9 7 8", 2)
    await server.wait(15)
    await server.admin().delete(server.table())
    await server.wait(30)
    assert server.screen().acting == ["Bo"]
    assert ann.name in server.screen().headline


async def test_a_player_is_shown_under_their_present_name(server):
    (ann,) = await seat(server, 1)
    server.guild.remove_member(ann)
    await server.add_member(ann.user, nick="Annie").slash("bet")
    assert "1 · Annie" in server.screen().lines


async def test_help_names_every_command_and_no_other(server):
    admin = server.admin()
    page = (await admin.slash("help")).response
    assert page.ephemeral
    text = text_of(page)
    for label, enabled in buttons_of(page.message).items():
        if enabled:
            text += text_of(await admin.press(label, page))
    commands = {name.split()[0] for name in admin.available_commands(server.channel)}
    assert set(re.findall(r"/([a-z]+)", text)) == commands - {"help"}
