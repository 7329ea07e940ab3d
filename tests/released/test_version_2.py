"""What version 2 stored and showed must work in every later version. Never change its samples.

version-2.db is one server, whose bankrolls start at $3,000, and version-2-messages.json is what
its channels showed at that moment. The messages are named:

- `shared`: after a settled round and a /daily, Ann has hit to 21 and it is Bo's turn.
- `betting`: Di has bet. Cy has not, and has a private `offer` to bet all that he has.
- `showdown`: Ed has just lost $1,000 at a shared table.
- `personal hand`: Flo is offered insurance. `personal showdown`: Gus has won, in private.
- `drill` and `puzzle`: Hal has answered two questions of each.
- `sign-up`: Ida has entered a tournament.
- `heat`: one round, with a prize. Jo has a `heat hand`, Kit a `heat bet`, and Lu no table yet.
- `final`: one round, with a prize. Mo and Ned have their cards.
"""

import json
import logging
import shutil
from contextlib import aclosing
from pathlib import Path

import pytest
from bot.storage.copying import copy_database

from blackjack import CASINO, Hand, Move
from blackjack.coach import strategy_for
from blackjack.drills import daily_puzzle
from blackjack.verify import verify
from bot.services.caller import Caller, Person
from bot.services.coaching.practice import Sitting
from bot.storage import practice, puzzles, tournaments
from bot.storage.opening import open_database, open_existing, open_writable, sqlite_path
from bot.ui.controls import Action, Control
from tests.support.rig.rig import Rig
from tests.support.rig.saved import SavedServer

SAVED = json.loads(Path(__file__).with_name("version-2-messages.json").read_text())
PUZZLE_DAY = 20602


@pytest.fixture(params=["sqlite, in place", "copied to postgres"])
def url(request, sqlite_url):
    shutil.copy(Path(__file__).with_name("version-2.db"), sqlite_path(sqlite_url))
    return request.getfixturevalue("copy") if "postgres" in request.param else sqlite_url


@pytest.fixture
async def copy(sqlite_url, postgres_url):
    async with (
        aclosing(await open_existing(sqlite_url)) as source,
        aclosing(await open_writable(postgres_url)) as target,
    ):
        await copy_database(source, target, lambda *_: None)
    return postgres_url


@pytest.fixture
async def old(url, caplog):
    """Today's bot, two minutes later. Afterwards the books must balance, with no error logged."""
    async with aclosing(await open_database(url)) as database:
        rig = Rig(database)
        server = SavedServer(rig, SAVED, seconds_later=120)
        await rig.add_bot()
        yield server
        await rig.kill()
        assert await rig.faults_in_books() == []
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert [one.getMessage() for one in records if one.levelno >= logging.ERROR] == []


def caller(old, name):
    person = Person(SAVED["players"][name], name)
    place = {"guild_id": SAVED["guild_id"], "channel_id": SAVED["channels"]["coach"]}
    return Caller(interaction_id=old.rig.discord.new_id(), person=person, **place)


async def record_of(old, round_id):
    return (await old.rig.bot.services.archive.round(caller(old, "Ann"), round_id)).record


async def cards_of(old, round_id):
    """The house's, and then each hand's, from a record that verifies."""
    played = verify(await record_of(old, round_id))
    hands = [played.house, *(hand for seat in played.seats for hand in seat.hands)]
    return [str(Hand(hand.cards)) for hand in hands]


async def money_of(old, *names):
    """Each player's dollars: to spend, and staked."""
    return [await old.player(name, "shared").money() for name in names]


async def tournament_of(old, message_name):
    async def read(transaction):
        latest = await tournaments.latest_in(transaction, old.channel_of(message_name).id)
        return await tournaments.with_entrants(transaction, latest)

    return await old.rig.real_database.read(read)


async def test_its_shared_round_is_finished_with_the_same_cards(old):
    await old.press("Ann", "Hit", "shared")
    await old.press("Bo", "Split", "shared")
    await old.press("Bo", "Hit", "shared")  # Drawn for the pair, which he no longer holds.
    for _ in range(2):
        await old.player("Bo", "shared").slash("stand")

    assert await cards_of(old, 2) == ["2♥ 2♦ 4♠ 10♥", "5♣ 8♣ 8♠", "Q♣ 2♠", "10♥ 6♥"]
    assert await money_of(old, "Ann", "Bo") == [(3000, 0), (3000, 0)]
    assert (await record_of(old, 2))["commitment"][:32] in json.dumps(SAVED["messages"])


@pytest.mark.parametrize(
    ("label", "message", "money"),
    [("Bet $250", "betting", (750, 250)), ("Bet $1,000", "offer", (0, 1000))],
)
async def test_its_bet_buttons_stake_what_they_say(old, label, message, money):
    old.rig.stack("10 10 10 10 9 9")
    await old.press("Cy", label, message)
    assert await money_of(old, "Cy", "Di") == [money, (2900, 100)]

    for name in "Cy", "Di":
        await old.player(name, "betting").slash("stand")
    assert await money_of(old, "Cy", "Di") == [(1000 + money[1], 0), (3000, 0)]


async def test_its_showdown_is_verified_reviewed_and_played_again(old):
    verified = await old.press("Ed", "Verify", "showdown")
    assert (await record_of(old, 4))["commitment"][:16] in verified.told
    assert "2♦ 8♠" in (await old.press("Ed", "Review", "showdown")).told

    old.rig.stack("10 10 10 9")
    await old.press("Ed", "Play again · $1,000", "showdown")
    assert await money_of(old, "Ed") == [(1000, 1000)]


async def test_its_personal_hand_is_finished_with_the_same_cards(old):
    await old.press("Gus", "No insurance", "personal hand")
    await old.press("Flo", "Insure", "personal hand")
    await old.player("Flo", "personal hand").slash("stand")

    assert await cards_of(old, 6) == ["A♥ K♥", "5♦ J♥"]
    assert await money_of(old, "Flo", "Gus") == [(3000, 0), (3500, 0)]


async def test_its_personal_showdown_deals_again_on_the_same_message(old):
    old.rig.stack("10 10 10 9")
    await old.press("Gus", "Half · $250", "personal showdown")
    assert await money_of(old, "Gus") == [(3250, 250)]

    gus = old.player("Gus", "personal showdown")
    await gus.press("Stand", old.now_showing("personal showdown"))
    assert await money_of(old, "Gus") == [(3750, 0)]


async def test_its_drill_takes_one_answer_to_the_question_shown(old):
    await old.press("Hal", "Stand", "drill")
    await old.press("Hal", "Hit", "drill")

    state = await old.rig.real_database.read(lambda tx: practice.read(tx, SAVED["players"]["Hal"]))
    sitting = Sitting.from_dict(state["sitting"])
    question, move = sitting.last_answer
    assert (str(Hand(question.hand)), str(question.upcard), move) == ("10♥ 5♣", "3♠", Move.STAND)
    assert (sitting.answered, sitting.right) == (3, 1)


async def test_its_puzzle_is_finished_with_the_same_hands(old):
    await old.press("Hal", "Hit", "puzzle")
    await old.press("Hal", "Double", "puzzle")
    for _ in range(2):
        await old.player("Hal", "puzzle").press("Stand", old.now_showing("puzzle"))

    hal = SAVED["players"]["Hal"]
    attempt = await old.rig.real_database.write(lambda tx: puzzles.lock(tx, hal, PUZZLE_DAY))
    assert attempt.moves == ("hit", "stand", "hit", "stand", "stand")
    questions = daily_puzzle(strategy_for(CASINO), PUZZLE_DAY)
    assert [f"{Hand(one.hand)} against {one.upcard}" for one in questions] == [
        "A♦ A♣ against 5♦",
        "5♠ 5♥ against 8♦",
        "A♣ 6♠ against K♣",
        "9♠ 9♥ against 6♥",
        "K♦ 6♠ against 6♥",
    ]


async def test_its_sign_up_is_entered_and_left(old):
    await old.press("Ann", "Enter", "sign-up")
    assert [one.name for one in (await tournament_of(old, "sign-up")).entrants] == ["Ida", "Ann"]
    await old.press("Ida", "Withdraw", "sign-up")
    assert [one.name for one in (await tournament_of(old, "sign-up")).entrants] == ["Ann"]


async def test_its_heat_is_finished_and_pays_its_prize(old):
    await old.press("Jo", "Double", "heat hand")
    assert await cards_of(old, 9) == ["9♣ 10♥", "3♠ K♥ Q♠"]

    old.rig.stack("10 10 10 9")
    await old.press("Kit", "Bet 250", "heat bet")
    await old.player("Kit", "heat").press("Stand", old.now_showing("heat bet"))
    table = (await old.press("Lu", "Play", "heat")).answers[-1]
    old.rig.stack("10 10 7 9")
    for label in "Bet 500", "Stand":
        await old.player("Lu", "heat").press(label, table)

    over = await tournament_of(old, "heat")
    assert over.stage == "over"
    assert [one.heat.cents for one in over.entrants] == [800_00, 1250_00, 500_00]
    assert await money_of(old, "Jo", "Kit", "Lu") == [(3090, 0), (3150, 0), (3060, 0)]


async def test_its_final_is_finished_with_the_same_cards_and_pays_its_prize(old):
    await old.press("Mo", "Stand", "final")
    await old.press("Ned", "Double", "final")

    assert await cards_of(old, 11) == ["7♣ J♦", "K♠ K♦", "2♥ J♥ 2♦"]
    over = await tournament_of(old, "final")
    assert over.stage == "over"
    assert [one.final.cents for one in over.entrants] == [1100_00, 500_00]
    assert await money_of(old, "Mo", "Ned") == [(3187.50, 0), (3112.50, 0)]


async def test_its_history_and_settings_are_whole(old):
    services = old.rig.bot.services
    movements = (await services.archive.history(caller(old, "Bo"), 1)).movements
    assert [(one.kind, one.cents) for one in reversed(movements)] == [
        ("opening", 3000_00),
        ("settlement", -100_00),
        ("daily", 500_00),
    ]
    assert await cards_of(old, 1) == ["7♦ 3♦ 2♦ 8♥", "10♣ 8♣", "K♥ 3♦"]
    assert await cards_of(old, 7) == ["9♦ 3♥ J♣", "8♦ 8♣"]
    assert (await services.settings.get(SAVED["guild_id"])).rules["casino"].max_bet == 2000


async def test_every_button_that_it_left_is_answered(old):
    for message in SAVED["messages"]:
        name = message["name"] or message["id"]
        for row in message["rows"]:
            for button in row["components"]:
                if "label" in button and not button["disabled"]:
                    assert (await old.press("Ann", button["label"], name)).answered


@pytest.mark.parametrize(("custom_id", "fields"), SAVED["controls"].items())
def test_its_custom_ids_mean_what_they_meant(custom_id, fields):
    assert Control.parse(custom_id) == Control(Action(fields[0]), *fields[1:])
