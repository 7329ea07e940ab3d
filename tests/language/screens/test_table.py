"""Every kind of table in the pseudo-language, and players of different languages at one."""

from dataclasses import replace
from itertools import product

import pytest

from bot.services.sessions.evening import Rarity, Remark
from bot.services.sessions.kinds import PERSONAL, SHARED
from bot.ui.readers import table_language
from bot.ui.screens.betting import timed_out_page
from bot.ui.screens.rules import rules_page
from bot.ui.table import publisher
from bot.ui.table.message import folded_page, illustrated, table_page
from tests.support.languages.proofreading import assert_translated, faults_in_text
from tests.support.languages.pseudo import CURRENCY, LOCALE, in_english
from tests.support.rig.people import NAMES
from tests.support.rig.tournament import LOSE, PUSH, WIN, Night, cards


@pytest.fixture
def shown(pseudo, rig, monkeypatch):
    """The test plays in English. Every view that it was shown is then written in the other."""
    views = []

    def noting(view, mention):
        settings = replace(view.settings, language=LOCALE, currency=CURRENCY, pictures="always")
        views.append((replace(view, settings=settings, locale=""), mention))
        return table_page(view, mention)

    def check(*said):
        texts = []
        for view, mention in views:
            pages = [illustrated(table_page(view, mention), view, 0), rules_page(view, pseudo)]
            pages += [folded_page(view)] if view.showdown else []
            for page in pages:
                assert_translated(page, *NAMES, "Admin")
                texts += [page.content, page.embed.description]
        everything = in_english("\n".join(texts))
        assert [words for words in said if words not in everything] == []
        return [view for view, _ in views]

    monkeypatch.setattr(publisher, "table_page", noting)
    return check


async def test_a_shared_round_with_every_move(rig, channel, shown):
    hands = "8 5 10 A A 8 6 6 K 6 10 10 K 9 K"
    ann, bo, cy, di = players = await channel.dealt(4, hands, rules="casino")
    for player in players:
        await player.press("Insure" if player is ann else "No insurance")
    ed = channel.player("Ed")
    await ed.press("Join")
    await bo.slash("leave")
    await bo.press("Join")
    for player, move in (ann, "Split"), (ann, "Stand"), (ann, "Hit"), (bo, "Double"):
        await player.press(move)
    await cy.press("Surrender")
    await di.slash("leave")
    await channel.admin().slash("close")
    shown("insurance lost", "in next round", "will stand", "doubled", "surrender", "is closed")


async def test_a_shared_table_that_is_left_to_its_clocks(rig, channel, shown):
    ann, _, _ = await channel.seated(3, rules="simple")
    await ann.choose("together")
    await ann.slash("bet")
    await rig.wait(70)
    await ann.slash("bet")
    await rig.wait(400)
    await ann.slash("join")
    await rig.wait(301)
    shown("changed this table", "nearly up", "ran out of time", "After sitting out", "five minutes")


async def test_a_personal_table(rig, channel, shown):
    ann = channel.player()
    for hands, bet in ("A 10 K 9", "100"), ("10 10 9 9", "100"), ("10 10 7 9", "100"):
        rig.stack(hands)
        await ann.slash("blackjack", bet=bet)
        if "Stand" in channel.table.buttons:
            await ann.press("Stand")
    await ann.given(5)
    last = shown("You win", "You push", "You lose", "You now have")[-1]
    assert_translated(timed_out_page(last, table_language(last)))


async def test_an_evening(rig, channel, shown):
    ann, bo = await channel.seated(2, rules="casino")
    for _ in range(5):
        rig.stack(cards(WIN, PUSH))
        for command in "bet", "stand":
            await ann.slash(command)
            await bo.slash(command)
    await rig.wait(301)
    views = shown("▲▼ so far", "wins 5 in a row", "The evening, after 5 rounds", "Best hand")
    for rarity, kind in product(Rarity, (SHARED, PERSONAL)):
        view = replace(views[-1], remark=Remark(rarity, 1, 5), kind=kind)
        assert_translated(table_page(view), *NAMES)


async def test_a_heat(rig, channel, shown):
    night = Night(channel)
    ann, bo = await night.heat(rounds=3)
    for hand in WIN, LOSE, PUSH:
        await night.heat_round(ann, hand)
    await night.heat_round(bo, WIN)
    await night.cancel()
    shown("Heat 1/3", "Your heat is over", "called off")


async def test_a_final(rig, channel, shown):
    night = Night(channel)
    ann, bo = await night.started(2, rounds=5)
    await night.final_round((ann, WIN, 100), (bo, LOSE, 100))
    await ann.press("Bet 100")
    await rig.wait(600)
    shown("is starting", "Bets are hidden", "Bet now", "bet is in", "forfeit", "Not waiting for")


@pytest.mark.slow
async def test_pictures_forms_and_suggestions(pseudo_server):
    ann, bo = pseudo_server.players(2)
    pseudo_server.stack("10 8 A 6 9 6 K 10 10 9 9")
    await ann.slash("join", rules="casino")
    await bo.press("Join")
    await ann.autocomplete("bet", amount="")
    await ann.submit(await ann.press("Other"), "200")
    await bo.press("Bet")
    await ann.press("Insure")
    await bo.press("No insurance")
    await ann.press("Hit")
    await bo.press("Stand")
    await ann.press("Change bet")
    await ann.slash("blackjack")


async def test_a_timer_redraws_in_the_servers_language_after_a_restart(pseudo, rig, channel):
    await channel.dealt(1, "10 10 9 8")
    table = channel.table
    await channel.admin().slash("settings language", language=LOCALE)
    assert list(faults_in_text(table.text.replace("$", ""), NAMES)) == []
    await rig.restart()
    await rig.wait(60)
    assert "ran out of time" in in_english(table.text)
    assert list(faults_in_text(table.text.replace("$", ""), NAMES)) == []


@pytest.mark.slow
async def test_each_player_is_answered_in_their_own_language(pseudo, rig, channel):
    ann, bo = await channel.dealt(2, "10 10 10 6 6 9")
    ann.speaks(LOCALE)

    async def answers(player):
        hint = await player.press("Hint")
        refusal = await player.slash("split")
        await player.press("Stand")
        return [hint.told, refusal.told]

    anns, bos = await answers(ann), await answers(bo)
    anns.append((await ann.press("Review")).told)
    bos.append((await bo.press("Review")).told)
    for hers, his in zip(anns, bos, strict=True):
        assert not any(faults_in_text(hers.replace("$", ""), NAMES)), hers
        assert his == in_english(his) != ""
    assert "The house has 19." in channel.table.text
