from dataclasses import replace
from itertools import product

from blackjack import CASINO
from bot.services.servers.settings import ServerSettings
from bot.services.tournaments.standings import Standing
from bot.services.tournaments.view import OwnPlace, TournamentView
from bot.storage.tournaments import CalledOff, Entrant, Plan, Stage
from bot.ui.tournament.message import own_place_page, tournament_page
from tests.support.languages.proofreading import assert_translated
from tests.support.languages.pseudo import CURRENCY, LOCALE, in_english, translated
from tests.support.rig.tournament import WIN, Night

PLANS = Plan("", 10, 1_000_00, CASINO, 5), Plan("Friday", 1, 1_000_00, CASINO, 1, False, 2_000_00)
FIRST = Standing(Entrant(1, 1, "Ann"), Stage.FINAL, 1, 1_234_50, 3, 1_000_00)
FORGOTTEN = Standing(Entrant(2, None, None), Stage.HEAT, 2, 0, 0)


def test_every_stage(pseudo):
    settings = ServerSettings(language=LOCALE, currency=CURRENCY)
    for plan in PLANS:
        empty = TournamentView(1, 1, plan, Stage.SIGN_UP, 0, settings=settings, pictures=False)
        full = replace(empty, entrants=1_200, names=("Ann", None), ends_at=1, minutes_left=5)
        full = replace(full, top=(FIRST, FORGOTTEN))
        over = replace(full, stage=Stage.OVER)
        views = [empty, replace(empty, stage=Stage.HEAT), replace(over, pictures=True)]
        views += [replace(full, stage=stage) for stage in Stage]
        views += [replace(over, top=(FIRST,) * tied) for tied in (2, 4)]
        views += [replace(over, called_off=why) for why in CalledOff]
        for view in views:
            assert_translated(tournament_page(view), "Ann", "Friday")


def test_every_place(pseudo):
    stages = Stage.HEAT, Stage.FINAL
    for reached, played, now in product(stages, (0, 3), Stage):
        standing = replace(FIRST, stage=reached, rounds_played=played)
        assert_translated(own_place_page(OwnPlace(now, standing, 1_200, 10, [4, 5]), pseudo))


async def test_entering_and_calling_off(pseudo_server):
    ann, bo, admin = pseudo_server.player("Ann"), pseudo_server.player("Bo"), pseudo_server.admin()
    await admin.slash("tournament create", final=False)
    for player, label in (ann, "Enter"), (ann, "Withdraw"), (bo, "Enter"), (ann, "Enter"):
        await player.press(label)
    await admin.slash("tournament start")
    await ann.press("My place")
    await admin.slash("tournament cancel")
    await admin.press("Yes, call it off")


async def test_a_timer_redraws_it_in_the_servers_language_after_a_restart(pseudo, rig, channel):
    night = Night(channel)
    ann, _ = await night.heat(minutes=3)
    await night.heat_round(ann, WIN)
    message = night.card
    channel.guild_locale = LOCALE
    await ann.slash("balance")
    await rig.restart()
    await rig.wait(90)
    assert translated("Heat") in message.text
    await rig.wait(120)
    assert translated("wins the tournament!") in night.says
    assert "**Ann** wins" in in_english(night.says)
