"""What version 1 stored must open, whole, in every later version. Never change version-1.db.

It holds four settled rounds, a /daily, a gift, a grant by a player since forgotten, changed
settings, and a fifth round in which Ann has just split.
"""

import shutil
from contextlib import aclosing
from pathlib import Path

import pytest
from bot.sessions.audit import audit
from bot.storage.copying import copy_database

from blackjack import Hand, Move
from blackjack.verify import verify
from bot.storage.opening import open_existing, open_writable, sqlite_path
from bot.ui.controls import Action, Control
from tests.released.casino import ANN, BO, GUILD_ID, casino

MUCH_LATER = 1_900_000_000


@pytest.fixture(params=["opened in place", "copied to PostgreSQL"])
def url(request, sqlite_url):
    shutil.copy(Path(__file__).with_name("version-1.db"), sqlite_path(sqlite_url))
    return sqlite_url if request.param == "opened in place" else request.getfixturevalue("copy")


@pytest.fixture
async def copy(sqlite_url, postgres_url):
    async with (
        aclosing(await open_existing(sqlite_url)) as source,
        aclosing(await open_writable(postgres_url)) as target,
    ):
        await copy_database(source, target, lambda *_: None)
    return postgres_url


async def test_its_round_under_way_is_finished_with_the_same_cards(url):
    async with casino(url, MUCH_LATER) as (services, caller, channel, database):
        for player in (ANN, ANN, BO):
            await services.tables.move(caller(player), Move.STAND)

        showdown = channel.views[-1]
        hands = [str(Hand(hand.cards)) for seat in showdown.round.seats for hand in seat.hands]
        assert hands == ["Q♦ 2♣", "10♥ 10♦", "Q♠ 7♣"]
        assert str(Hand(showdown.round.house.cards)) == "8♦ 3♦ 10♣"
        assert [sitter.balance_cents for sitter in showdown.sitters] == [200_00, 595_00]
        record = (await services.archive.round(caller(ANN), 5)).record
        assert record["commitment"].startswith("8a954d26e8c7d16d")
        assert verify(record) == showdown.round
        assert (await audit(database)).faults == []


async def test_its_history_and_settings_are_whole(url):
    async with casino(url, MUCH_LATER) as (services, caller, _, _):
        movements = (await services.archive.history(caller(BO), 1)).movements
        assert [(one.kind, one.cents, one.other_name) for one in reversed(movements)] == [
            ("opening", 500_00, None),
            ("gift", 50_00, "Ann"),
            ("grant", 25_00, None),
            *[("settlement", cents, None) for cents in (20_00, 20_00, -20_00, 20_00)],
        ]
        records = [(await services.archive.round(caller(ANN), n)).record for n in (1, 2, 3, 4)]
        assert [verify(one).seat(1).net_cents for one in records] == [0, -100_00, -100_00, -100_00]
        stats = (await services.archive.career(GUILD_ID, ANN.user_id)).stats
        assert (stats.hands, stats.losses, stats.net_cents) == (4, 3, -300_00)
        settings = await services.settings.get(GUILD_ID)
        rules = settings.terms().rules
        assert (rules.preset, rules.decks, rules.max_bet, settings.daily) == (
            "casino",
            2,
            1000,
            250,
        )


@pytest.mark.parametrize(
    ("custom_id", "control"),
    [
        ("move:5:stand:table", Control(Action.MOVE, 5, "stand", live=True)),
        ("bet:6:$1,000:", Control(Action.BET, 6, "$1,000")),
        ("verify:4::", Control(Action.VERIFY, 4)),
    ],
)
def test_its_buttons_are_still_understood(custom_id, control):
    assert Control.parse(custom_id) == control
