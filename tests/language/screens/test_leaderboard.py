from itertools import product

from bot.storage.leaderboards import WEEKLY_BOARDS, Board, Ranking, Standing
from bot.storage.weeks import Champion
from bot.ui.screens.leaderboard import leaderboard_page
from tests.support.languages.proofreading import assert_translated

ANN = Standing(1_234, 1, "Ann", 123_456, 2_000)


def test_every_board(pseudo):
    boards = [*product(Board, [None]), *product(WEEKLY_BOARDS, [3_000])]
    for (board, week), own in product(boards, (None, ANN)):
        listed = [own] if own else []
        ranking = Ranking(board, 2, True, listed, own, week, Champion("Ann", 1_000_00))
        assert_translated(leaderboard_page(ranking, 1, pseudo), "Ann")
