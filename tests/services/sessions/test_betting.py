"""Placing bets: typed, suggested, pressed, or through the form."""

import pytest

from tests.support.simulated.evening import (
    bet_all,
    configure,
    deal,
    refused,
    seat,
    set_bankroll,
)
from tests.support.simulated.server import buttons_of, text_of


@pytest.fixture
async def ann(server):
    """At a casino table, where the deal waits for a second player."""
    return (await seat(server, 2, rules="casino"))[0]


async def suggested(server, player, typed):
    choices = await player.autocomplete("bet", amount=typed)
    return [choice["value"] for choice in choices]


async def test_each_way_to_type_an_amount_stakes_it_in_place_of_the_last(server, ann):
    await configure(server, "rules", max_bet=5000)
    await set_bankroll(server, ann, 6000)
    for typed, dollars in [
        ("100", 100),
        ("$200", 200),
        ("1,000", 1000),
        ("3k", 3000),
        ("2.01k", 2010),
        ("min", 10),
        ("MAX", 5000),
    ]:
        await ann.slash("bet", amount=typed)
        assert f"**${dollars:,}**" in server.screen().lines["1 · Ann"]
        assert await server.balance(ann) == 6000 - dollars


@pytest.mark.parametrize(("bankroll", "left"), [("255.50", 5.5), ("500", 0), ("730", 230)])
async def test_all_is_the_largest_legal_bet_that_the_player_can_afford(server, ann, bankroll, left):
    await set_bankroll(server, ann, bankroll)
    await ann.slash("bet", amount="100")
    await ann.slash("bet", amount="all")
    assert await server.balance(ann) == left


async def test_an_amount_that_is_refused_gets_its_reason_and_leaves_the_bet(server, ann):
    await ann.slash("bet", amount="50")
    for reason, amounts in {
        "ambiguous": ["1.000", "1,00"],
        "Write a thousand as `1000`": ["1,50"],
        "`100`": ["abc"],
        "$10 to $500": ["5", "15", "510", "1e3"],
        "could not be read": ["ten", "nan", "@everyone", "9" * 5000],
    }.items():
        for typed in amounts:
            assert reason in await refused(server, ann.slash("bet", amount=typed))
    assert await server.balance(ann) == 450


async def test_a_refused_first_bet_opens_no_table(server):
    ann = server.player("Ann")
    assert "$100" in await refused(server, ann.slash("bet", amount="50"))
    assert "no table" in await refused(server, ann.slash("table"))


async def test_a_bet_beyond_the_bankroll_offers_the_most_that_is_possible(server, ann):
    await set_bankroll(server, ann, 75)
    told = await ann.slash("bet", amount="100")
    assert "$75" in text_of(told)
    await ann.press("Bet $70", told.response)
    assert "**$70**" in server.screen().lines["1 · Ann"]
    assert len(server.tables()) == 1


async def test_the_default_is_the_last_bet_if_it_is_legal_here_else_the_minimum(server, ann):
    await ann.slash("bet")
    assert await server.balance(ann) == 490
    await ann.slash("bet", amount="70")
    await ann.slash("leave")
    await ann.slash("bet")
    assert await server.balance(ann) == 430

    classic = server.guild.create_text_channel("classic")
    await ann.at(classic).slash("join")
    await ann.at(classic).slash("bet")
    assert await server.balance(ann) == 330


async def test_balance_gives_what_is_spendable_first_and_the_stake_separately(server, ann):
    await ann.slash("bet", amount="120")
    text = text_of(await ann.slash("balance"))
    assert text.index("$") == text.index("$380") < text.index("$120")


async def test_a_dealt_bet_cannot_be_changed(server):
    (ann,) = await deal(server, "10 10 9 8", rules="casino")
    assert "already dealt" in await refused(server, ann.slash("bet", amount="500"))


async def test_every_quick_bet_stakes_what_its_label_says(server, ann):
    labels = [label for label in buttons_of(server.table()) if label.startswith("Bet $")]
    assert (labels[0], labels[-1]) == ("Bet $10", "Bet $500")
    assert len(labels) > 2
    for label in labels:
        await ann.press(label)
        assert await server.balance(ann) == 500 - int(label.removeprefix("Bet $"))


async def test_a_table_with_one_legal_bet_offers_only_that(server):
    await seat(server, 1)
    labels = buttons_of(server.table())
    assert [label for label in labels if "$" in label or "Other" in label] == ["Bet $100"]


async def test_same_bet_stakes_each_players_own_last_bet(server, ann):
    bo = server.player("Bo")
    await ann.slash("bet", amount="30")
    await bet_all(server, [bo], "10 10 10 8 8 8", "70")
    await server.wait(20)
    await ann.press("Stand")
    await bo.press("Stand")
    await ann.press("Same bet")
    assert server.screen().bets_cents == {1: 30_00}


async def test_change_bet_privately_offers_what_the_player_can_afford(server):
    (ann,) = await deal(server, "10 10 8 9", amount="370", rules="casino")
    await ann.press("Stand")
    offer = (await ann.press("Change bet")).response
    assert offer.ephemeral
    assert list(buttons_of(offer.message)) == [
        "Bet $10",
        "Bet $50",
        "Bet $100",
        "Bet $130",
        "Other…",
    ]
    server.stack("10 10 9 8")
    await ann.press("Bet $130", offer)
    assert server.screen().has_hole_card
    assert await server.balance(ann) == 0


async def test_a_showdown_stops_offering_a_bet_that_has_become_illegal(server):
    (ann,) = await deal(server, "10 10 8 8")
    await ann.press("Stand")
    await configure(server, "rules", min_bet=200)
    assert next(iter(buttons_of(server.table()))) == "Bet $200"
    assert server.screen().is_showdown


async def test_the_form_behind_other_takes_any_legal_amount(server, ann):
    form = await ann.press("Other…")
    assert "$10–$500" in str(form.modal)
    table_id = server.table().id
    await ann.submit(form, "$130")
    assert [table.id for table in server.tables()] == [table_id]
    assert "**$130**" in server.screen().lines["1 · Ann"]


async def test_the_form_refuses_an_illegal_amount_with_the_limits(server, ann):
    form = await ann.press("Other…")
    assert "$10 to $500" in await refused(server, ann.submit(form, "135"))


async def test_the_form_on_a_showdown_starts_the_next_round_in_a_new_message(server):
    (ann,) = await deal(server, "10 10 8 8", rules="casino")
    await ann.press("Stand")
    server.stack("10 10 9 8")
    offer = (await ann.press("Change bet")).response
    await ann.submit(await ann.press("Other…", offer), "130")
    assert text_of(server.tables()[0]).startswith("Round 1\n")
    assert server.screen().has_hole_card
    assert await server.balance(ann) == 370


async def test_autocomplete_offers_only_bets_that_are_legal_and_affordable(server, ann):
    await set_bankroll(server, ann, 135)
    offered = await suggested(server, ann, "")
    assert {"10", "130"} <= set(offered)
    for value in offered:
        await ann.slash("bet", amount=value)
        assert await server.balance(ann) == 135 - int(value)


async def test_autocomplete_puts_what_was_typed_first(server, ann):
    for typed, first in [("70", "70"), ("$70", "70"), (".2k", "200"), ("all", "500")]:
        assert (await suggested(server, ann, typed))[0] == first
    for typed in ["75", "9000", "ten"]:
        assert await suggested(server, ann, typed) == []


async def test_autocomplete_opens_no_table(server):
    ann = server.player("Ann")
    assert await suggested(server, ann, "") == ["100"]
    assert "no table" in await refused(server, ann.slash("table"))


async def test_a_bet_during_a_round_is_told_that_it_staked_nothing(server):
    await deal(server, "10 10 9 8")
    bo = server.player("Bo")
    (note,) = (await bo.slash("bet", amount="100")).followups
    assert note.ephemeral
    assert "nothing was staked" in note.content
    assert await server.balance(bo) == 500


async def test_the_rules_can_be_changed_from_a_showdown(server):
    (ann,) = await deal(server, "10 10 9 8")
    await ann.press("Stand")
    await ann.choose("casino", (await ann.press("Rules")).response.message)
    assert "Casino" in server.screen().title
