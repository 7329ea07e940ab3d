from dataclasses import replace

from bot.services.bank.archive import Career, HistoryPage
from bot.storage.history import Movement
from bot.storage.ledger import Kind
from bot.storage.stats import Stats
from bot.ui.screens.scores import history_page, stats_page
from tests.support.languages.proofreading import assert_translated

NEVER_LISTED = {Kind.STAKE, Kind.CLOSING, Kind.FORFEIT}


async def test_a_bankroll_from_broke_to_generous(pseudo_server):
    ann, bo, admin = pseudo_server.player("Ann"), pseudo_server.player("Bo"), pseudo_server.admin()
    await bo.slash("balance")
    await admin.slash("bank set", player=ann, amount="0")
    await admin.slash("bank set", player=ann, amount="0")
    await ann.slash("balance")
    await ann.press("Rebuy")
    await ann.slash("daily")
    await admin.slash("bank grant", player=ann, amount="1234.56")
    await ann.slash("give", player=bo, amount="half")
    await ann.slash("balance", player=bo)
    await ann.slash("history")
    await ann.slash("stats")
    assert pseudo_server.drawn


async def test_the_channel_reads_the_servers_language_and_the_player_their_own(pseudo_server):
    ann, bo = pseudo_server.player("Ann"), pseudo_server.player("Bo")
    ann.speaks("en-US")
    assert "to spend" in (await ann.slash("balance")).response.content
    await bo.slash("balance")
    pseudo_server.skip_sent()
    await ann.slash("daily")
    await ann.slash("give", player=bo, amount="1")
    await ann.slash("stats")
    await ann.slash("leaderboard")


def test_every_line_of_a_history(pseudo):
    movements = [
        Movement(kind, cents, 1_000_00, 2_000_50, 7, name, 1_800_000_000)
        for kind in set(Kind) - NEVER_LISTED
        for cents, name in [(1_000_00, "Bo"), (1_000_00, None), (-5, "Bo"), (-5, None)]
    ]
    for lines in [], *([one] for one in movements):
        assert_translated(history_page(HistoryPage(2, True, lines), pseudo), "Bo")


def test_every_line_of_stats(pseudo):
    full = Stats(*[1_234] * len(Stats.__match_args__))
    for stats in Stats(), Stats(hands=1), full, replace(full, win_streak=0):
        assert_translated(stats_page("Ann", Career(stats, [(0, 1_000_50)]), None, pseudo), "Ann")
