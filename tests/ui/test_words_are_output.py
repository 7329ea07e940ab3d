"""The bot judges a press by its custom id, and never by the words that it wrote."""

import re
from copy import copy

import pytest

from bot.language import Language
from bot.services.amounts import parse_cents
from tests.support.rig.fake_discord import Message

LOW_CARDS = "2c 7h 3d Ks 4c 5c 6c"


@pytest.fixture
def rig_url(shared_sqlite_url):
    return shared_sqlite_url


def in_other_words(part):
    """A message's JSON, with nothing left of any text."""
    if isinstance(part, list):
        return [in_other_words(one) for one in part]
    if not isinstance(part, dict):
        return part
    texts = ("content", "title", "description", "text", "name", "label", "placeholder")
    return {key: "言葉" if key in texts else in_other_words(part[key]) for key in part}


@pytest.fixture
def words_replaced(monkeypatch):
    """The test still reads the English. Every message that the bot gets back has none of it."""
    as_received = Message.as_received

    def replaced(message):
        other = copy(message)
        other.content = "言葉"
        other.embeds, other.rows = in_other_words(message.embeds), in_other_words(message.rows)
        return as_received(other)

    monkeypatch.setattr(Message, "as_received", replaced)


async def dealt(rig, channel, kind):
    if kind == "personal":
        rig.stack(LOW_CARDS)
        ann = channel.player()
        await ann.slash("blackjack", bet="100")
        return ann
    (ann,) = await channel.dealt(1, LOW_CARDS)
    return ann


def own_cards(channel):
    return list(channel.table.screen.ranks.values())[1]


@pytest.mark.parametrize("kind", ["shared", "personal"])
async def test_a_table_plays_with_every_word_on_it_replaced(rig, channel, words_replaced, kind):
    ann = await dealt(rig, channel, kind)
    hit, on_the_old_hand = ann.press("Hit"), ann.press("Hit")

    assert (await hit).told == ""
    assert "last move went through" in (await on_the_old_hand).told
    await ann.press("Hit")
    assert own_cards(channel) == "2 3 4 5"

    await ann.press("Stand")
    rig.stack(LOW_CARDS)
    await ann.press("Play again · $100")
    assert await ann.money() == (300, 100)


async def test_a_bet_button_works_however_its_amount_is_written(channel, monkeypatch):
    monkeypatch.setattr(Language, "money", lambda _, cents, **how: f"{cents // 100},00 €")
    ann, _ = await channel.seated(2)
    await ann.press("Bet 100,00 €")
    assert await ann.money() == (400, 100)


@pytest.mark.parametrize("note", ["last bet", "última apuesta", "最小"])
def test_a_suggestions_label_is_read_whatever_its_note_says(note):
    assert parse_cents(f"$1,000 ({note})") == 100_000


def as_version_2_drew_it(message):
    old = copy(message)
    old.rows = [
        row | {"components": [without_revision(one) for one in row["components"]]}
        for row in message.rows
    ]
    return old


def without_revision(button):
    return button | {"custom_id": re.sub(r"@\d+", "", button["custom_id"])}


@pytest.mark.parametrize("kind", ["shared", "personal"])
async def test_a_released_move_button_is_judged_by_the_hands_on_its_message(rig, channel, kind):
    ann = await dealt(rig, channel, kind)
    old = as_version_2_drew_it(channel.table)

    assert (await ann.press("Hit", old)).told == ""
    assert "last move went through" in (await ann.press("Hit", old)).told
    assert own_cards(channel) == "2 3 4"


async def test_with_no_hands_to_read_it_is_judged_as_a_typed_move(rig, channel, words_replaced):
    ann = await dealt(rig, channel, "shared")
    await ann.press("Hit", as_version_2_drew_it(channel.table))
    assert own_cards(channel) == "2 3 4"


@pytest.mark.parametrize("drawn", [copy, as_version_2_drew_it])
async def test_names_that_look_like_the_tables_own_words_can_play(rig, channel, drawn):
    players = channel.player("You"), channel.player("Bo (he/him)")
    rig.stack("2c 2d 7h 3c 3d Ks 4c 4d")
    for player in players:
        await player.slash("join", pace="together")
    for player in players:
        await player.slash("bet")

    for player in players:
        assert (await player.press("Hit", drawn(channel.table))).told == ""
        assert channel.table.screen.ranks[player.name] == "2 3 4"


@pytest.mark.parametrize("amount", ["$1,000", "1,000", "1000"])
async def test_a_released_bet_button_stakes_what_it_says(channel, amount):
    await channel.admin().slash("settings rules", max_bet=1000)
    ann, _ = await channel.seated(2)
    await ann.given(1500)
    table = channel.table
    await ann._use(table, {"custom_id": f"bet:{table.screen.round_id}:{amount}:table"}, 1)
    assert await ann.money() == (500, 1000)
