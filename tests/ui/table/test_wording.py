"""The words, colours and buttons of a table, shared and personal."""

from unittest.mock import patch

import discord
import pytest

from blackjack import CASINO
from bot.ui.pictures import draw_table
from tests.support.scenes import all_split
from tests.support.screen import Screen
from tests.support.simulated.evening import bet_all, configure, deal, seat
from tests.support.simulated.server import buttons_of, text_of


async def alone(server, cards, **options):
    server.stack(cards)
    ann = server.player("Ann")
    await ann.slash("blackjack", **{"bet": "100"} | options)
    return ann


def rows_of(message):
    return [[child.label for child in row.children] for row in message.components]


async def test_what_to_do_comes_first_and_each_hand_has_a_line(server):
    ann, _ = await deal(server, "8♦ 10♥ 6♥ 8♣ 6♣ 9♠ 3♥", 2, rules="casino")
    await ann.press("Split")
    assert server.screen().text.splitlines() == [
        f"▶ **Ann**: hit, stand or double? Ends <t:{server.screen().deadline}:R>.",
        "**House**  6♥ ??",
        "▶ **1 · Ann**  8♦ 3♥ (11) · $100",
        "↳ 8♣ (8) · $100",
        "**2 · Bo**  10♥ 6♣ (16) · $100",
    ]


@pytest.mark.parametrize(
    ("cards", "move", "shared", "personal"),
    [
        ("10 10 10 9", "Stand", "**Ann wins $100.** The house has 19.", "**You win $100.**"),
        ("10 10 9 9", "Stand", "**Ann pushes.** The house has 19.", "**You push.**"),
        ("10 10 6 9 K", "Hit", "**Ann loses $100.**", "**You lose $100.**"),
    ],
)
async def test_a_lone_players_result_is_in_words(server, cards, move, shared, personal):
    (ann,) = await deal(server, cards)
    await ann.press(move)
    assert server.screen().headline == shared
    server.stack(cards)
    await ann.slash("blackjack", bet="100")
    await ann.press(move)
    assert server.screen().headline.startswith(personal)


async def test_a_win_a_push_and_a_loss_each_have_their_colour(server):
    ann = await alone(server, "10 10 10 9")
    colours = set()
    for next_cards in "10 10 9 9", "10 10 8 9", "10 10 8 9":
        await ann.press("Stand")
        colours.add(server.screen().colour)
        server.stack(next_cards)
        await ann.press("Play again · $100")
    assert len(colours) == 3


async def test_lost_insurance_says_that_the_house_has_no_blackjack(server):
    (ann,) = await deal(server, "10♠ A♥ 9♠ 7♥", rules="casino")
    assert "no blackjack" not in server.screen().text
    await ann.press("Insure")
    assert server.screen().lines["House"] == "A♥ ?? · no blackjack, insurance lost"
    await ann.press("Stand")
    assert server.screen().lines["1 · Ann"].endswith("**+$100** · insurance **−$50** → $550")


def test_a_round_needs_another_pack_only_past_its_last_card():
    one_deck = CASINO.changed({"decks": 1})
    assert not all_split(seats=6, rules=one_deck).round.needed_another_pack  # 50 cards
    assert all_split(seats=7, rules=one_deck).round.needed_another_pack  # 58


async def test_the_table_says_when_a_second_pack_is_opened(server):
    await configure(server, "rules", preset="classic", decks=1)
    players = await deal(server, "2 " * 53, 6)
    for player in players[:4]:
        for _ in range(9):
            await player.press("Hit")
    for _ in range(2):
        await players[4].press("Hit")
    assert "second pack" not in server.screen().headline  # 52 cards are out.
    await players[4].press("Hit")
    assert "second pack" in server.screen().headline


async def test_short_time_is_said_in_words_and_colour(server):
    await deal(server, "10 10 9 8")
    calm = server.screen()
    await server.wait(36)
    assert "Time is nearly up" in server.screen().headline
    assert "Time is nearly up" not in calm.headline
    assert server.screen().colour != calm.colour


async def test_closing_in_mid_round_gives_the_result_and_offers_no_bet(server):
    await deal(server, "10 10 10 9")
    await server.admin().slash("close")
    result, *_, last = server.screen().headline.splitlines()
    assert result.startswith("**Ann wins $100.**")
    assert last == "The table is now closed."
    assert list(buttons_of(server.table())) == ["Join", "Review", "Verify"]


async def test_an_old_showdown_folds_to_its_hands(server):
    players = await deal(server, "10 10 10♥ 10 9 9♥", 2)
    for player in players:
        await player.press("Stand")
    await bet_all(server, players, "5 5 10 6 6 8")
    old = server.tables()[0]
    assert text_of(old).splitlines() == [
        "Round 1",
        "**House**  10♥ 9♥ (19)",
        "**1 · Ann**  10♠ 10♠ (20) · **+$100** → $600",
        "**2 · Bo**  10♠ 9♠ (19) · **push** → $500",
    ]
    assert (old.components, old.attachments) == ([], [])


async def test_a_showdown_of_unequal_bets_has_two_rows(server):
    ann, bo = await seat(server, 2, rules="casino")
    await ann.slash("bet", amount="500")
    await bet_all(server, [bo], "10 10 10 8 10 9")
    for player in ann, bo:
        await player.press("Stand")
    assert rows_of(server.table()) == [
        ["Same bet", "Change bet", "Rebuy"],
        ["Review", "Verify", "Rules", "Leave"],
    ]


async def test_same_bet_offers_amounts_to_a_newcomer(server):
    ann, bo = await seat(server, 2, rules="casino")
    await ann.slash("bet", amount="50")
    await bet_all(server, [bo], "10 10 10 8 10 9")
    for player in ann, bo:
        await player.press("Stand")
    cy = server.player("Cy")
    offer = (await cy.press("Same bet")).response
    assert offer.ephemeral
    await cy.press("Bet $10", offer)
    assert server.screen().bets_cents == {3: 10_00}


async def test_a_personal_table_names_its_player_once_and_has_no_clock(server):
    await alone(server, "A♦ 6♥ 6♣ 9♥")
    assert server.screen().author == "Ann"
    assert server.screen().text.splitlines() == [
        "▶ Hit, stand, double or surrender?",
        "**House**  6♥ ??",
        "**You**  A♦ 6♣ (7 or 17) · $100",
    ]


async def test_a_personal_tables_rules_can_be_changed_after_a_round(server):
    ann = await alone(server, "10 10 10 9", rules="classic")
    await ann.press("Stand")
    await ann.choose("casino", (await ann.press("Rules")).response.message)
    assert "The next round has **casino** rules." in server.screen().headline
    assert rows_of(server.table()) == [
        ["Play again · $100", "Review", "Rules"],
        ["Half · $50", "Twice · $200", "Other…"],
    ]


@pytest.mark.parametrize(
    ("bet", "first", "others"),
    [
        ("380", "Bet $120", ["Half · $60", "Other…"]),
        ("500", "Play again · $500", ["Rebuy", "Other…"]),
    ],
)
async def test_a_personal_table_offers_what_is_left_or_a_rebuy(server, bet, first, others):
    ann = await alone(server, "10 10 8 9", bet=bet)
    await ann.press("Stand")
    assert rows_of(server.table()) == [[first, "Review", "Rules"], others]


async def test_without_embeds_a_personal_table_is_the_same_in_text(server):
    denied = discord.PermissionOverwrite(embed_links=False)
    server.channel = server.guild.create_text_channel("plain", overwrites={server.guild.me: denied})
    await alone(server, "A♦ 6♥ 6♣ 9♥")
    screen = Screen(server.table())
    assert screen.message.content.startswith("**Ann**\n▶ Hit")
    assert screen.hands == {"House": ["6♥ ??"], "You": ["A♦ 6♣ (7 or 17)"]}
    assert len(screen.commitment) == 32


async def test_the_picture_is_given_the_username_behind_a_nickname(server):
    player = server.add_member(server.env.create_user("wanjia"), nick="玩家")
    with patch("bot.ui.table.message.draw_table", wraps=draw_table) as drawing:
        await configure(server, "table", pictures="always")
        await player.slash("join")
    (seated,) = drawing.call_args.args[0].seats
    assert (seated.name, seated.username) == ("玩家", "wanjia")
