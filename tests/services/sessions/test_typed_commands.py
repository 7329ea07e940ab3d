"""A typed command never stakes or plays anything but what its player is looking at."""

import pytest

from tests.support.rig.tournament import PUSH, WIN, Night, cards

LOW, LOSS = "2c 7h 3d Ks 4c 5c 6c", "10c 7h 6d Ks"


@pytest.fixture
def night(channel):
    return Night(channel)


async def own_hand(player, cards=LOW, **options):
    player.channel.rig.stack(cards)
    call = await player.slash("blackjack", **options)
    return next(message for message in call.answers if message.screen.is_table)


async def test_a_move_out_of_turn_draws_on_no_other_hand(channel):
    _, bo = await channel.dealt(2, "10c 9c 7h 10d 9d Ks")
    own = await own_hand(bo, private=True)

    assert "not your turn" in (await bo.slash("hit")).told
    assert own.screen.ranks["You"] == "2 3"


async def test_a_move_just_after_a_showdown_does_not_fall_through_to_an_older_hand(channel):
    ann = channel.player()
    own = await own_hand(ann)
    channel.rig.stack(LOSS)
    await ann.slash("bet", amount="100")
    await ann.slash("stand")

    (refusal,) = (await ann.slash("hit")).answers
    assert own.screen.ranks["You"] == "2 3"

    await ann.press("Bring my table here", refusal)
    assert (await ann.slash("hit")).answers[0].screen.ranks["You"] == "2 3 4"


async def test_with_hands_at_a_final_and_the_shared_table_it_asks_which(night, channel):
    ann, bo = await night.signed_up(2)
    channel.rig.stack(LOW)
    await ann.slash("bet", amount="100")
    shared = channel.table
    await night.admin.slash("tournament start")
    await night.dealt_in_final((ann, "2 3", 10), (bo, PUSH, 10))

    assert "two tables" in (await ann.slash("hit")).told
    assert shared.screen.ranks["Ann"] == channel.table.screen.ranks["Ann"] == "2 3"


@pytest.mark.parametrize("final", [False, True])
async def test_a_bet_in_a_tournament_is_in_chips_whatever_other_seat_one_has(night, final):
    ann, _ = await night.signed_up(2, final=final)
    await ann.slash("join")
    await night.admin.slash("tournament start")
    if not final:
        await ann.press("Play", night.card)
    night.rig.stack(cards(WIN))

    typed = await ann.slash("bet", amount="100")

    assert all(one.private for one in typed.answers)
    assert await ann.money() == (500, 0)
    assert await night.query("SELECT SUM(held_cents) FROM accounts") == [(100_00,)]


async def test_a_bet_is_refused_if_one_has_left_a_heat_for_the_shared_table(night):
    ann, _ = await night.heat()
    await ann.press("Play", night.card)
    await ann.slash("join")

    assert "two tables" in (await ann.slash("bet", amount="100")).told
    assert await night.query("SELECT SUM(held_cents) FROM accounts") == [(0,)]


@pytest.mark.both_databases
@pytest.mark.parametrize("command", ["hit", "bet"])
async def test_an_entrant_who_has_not_opened_their_heat_is_offered_play(night, command):
    ann, _ = await night.heat()

    (refusal,) = (await ann.slash(command)).answers
    await ann.press("Play", refusal)

    assert "Heat 1/10" in night.table_of(ann).text
    assert await ann.money() == (0, 0)


async def test_a_private_table_stays_private_until_told_otherwise(channel):
    ann = channel.player()
    await own_hand(ann, private=True)
    await channel.rig.restart()
    assert (await own_hand(ann)).private
    assert not (await own_hand(ann, private=False)).private
    assert not (await own_hand(ann)).private


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("bet", [None, "50"])
async def test_whoever_comes_back_hears_how_a_timed_out_hand_ended(rig, channel, private, bet):
    ann = channel.player()
    await own_hand(ann, LOSS, bet="200", private=private)
    rig.jump(25 * 3600)
    await rig.settle()
    await rig.bot.services.tables.recover()
    await rig.settle()
    rig.stack(LOW)

    back = await ann.slash("blackjack", bet=bet)

    said = "".join(one.text for one in back.answers)
    assert "−$200" in said
    assert "ran out of time" in said
    assert await ann.money() == ((250, 50) if bet else (300, 0))


@pytest.mark.parametrize("final", [False, True])
async def test_cancelling_asks_first_once_play_has_begun(night, final):
    await night.started(2, final=final)

    (question,) = (await night.admin.slash("tournament cancel")).answers
    assert (await night.stored()).called_off is None

    await night.admin.press("Yes, call it off", question)
    assert night.says.startswith("Called off")
    assert question.buttons == {}


async def test_an_old_question_cannot_cancel_the_next_tournament(night):
    await night.started(2)
    old, new = [(await night.admin.slash("tournament cancel")).answers[0] for _ in range(2)]
    await night.admin.press("Yes, call it off", new)
    await night.started(2)

    assert "is over" in (await night.admin.press("Yes, call it off", old)).told
    assert (await night.stored()).called_off is None
