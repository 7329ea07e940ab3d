"""Every button is tapped twice, the second tap landing on each button that the first brought up.

To cover a new screen, write a function that leads a player to it, and list it in `SCREENS`.
"""

import random
from contextlib import nullcontext
from functools import partial

import pytest

from bot.storage.upkeep import schema
from bot.ui.recent_presses import RecentPresses
from tests.support.rig.duel import Match
from tests.support.rig.tournament import Night
from tests.support.storage import sql

# Each is dealt in every round of its test. For one seat: own, house, own, house, then draws.
TWENTY_V_ACE = "10 A 10 7 5 5 5 5"
EIGHTS = "8 6 8 10 3 2 9 9 9 9"
TWO_SEATS_V_ACE = "8 10 A 8 9 7 3 2 9 9 9 9"


async def shared(channel, cards, *presses):
    channel.rig.stack(cards, cards)
    ann = channel.player()
    await ann.slash("join", rules="casino")
    return await after(ann, lambda: channel.table, presses)


async def together(channel, cards, *presses):
    channel.rig.stack(cards)
    ann, bo = await channel.dealt(2, cards, rules="casino", pace="together")
    await bo.press("No insurance")
    return await after(ann, lambda: channel.table, presses)


async def personal(channel, cards, *presses, private=False):
    channel.rig.stack(cards, cards)
    ann = channel.player()
    (table,) = (await ann.slash("blackjack", bet="100", private=private)).answers
    return await after(ann, lambda: table, presses)


async def heat(channel, cards, *presses):
    channel.rig.stack(cards, cards)
    night = Night(channel)
    ann, _ = await night.heat()
    await ann.press("Play", night.card)
    return await after(ann, lambda: night.table_of(ann), presses)


async def final(channel, cards, *presses):
    """Bo has bet and answered all that he can, so that Ann's presses move the table on."""
    night = Night(channel)
    ann, bo = await night.started(2, rounds=3)
    await channel.rig.wait(1)  # For its table, which no player has asked for.
    channel.rig.stack(cards, cards)
    await bo.press("Bet 100")
    for label in presses:
        await ann.press(label)
        if label == "Bet 100":
            await bo.press("No insurance")
        elif label == "No insurance":
            await bo.press("Stand")
    return ann, channel.table


async def tournament(channel, *, started):
    night = Night(channel)
    ann, _ = await (night.heat() if started else night.signed_up(2))
    return ann, night.card


async def challenge(channel, name):
    match = Match(channel)
    await match.challenged(stake="100")
    return getattr(match, name), match.card


async def duel(channel, cards, *presses, rounds=2):
    channel.rig.stack(cards, cards)
    match = Match(channel)
    ann, _ = await match.accepted(rounds=rounds)
    table = await match.sit(ann)
    return await after(ann, lambda: table, presses)


async def duel_message(channel, *, over):
    match = Match(channel)
    ann, _ = await match.accepted(rounds=1, stake="100")
    if over:
        await match.won_by_ann()
    return ann, match.card


async def reply(channel, command, *presses):
    """Each press is on the newest message."""
    admin = channel.admin()
    (message,) = (await admin.slash(command)).answers
    for label in presses:
        (message,) = (await admin.press(label, message)).answers
    return admin, message


async def own_rules(channel):
    ann = channel.player()
    (message,) = (await ann.slash("myrules", blackjack_pays="6:5")).answers
    return ann, message


async def calling_off(channel):
    await Night(channel).heat()
    return await reply(channel, "tournament cancel")


async def last_of_the_puzzle(channel):
    admin, message = await reply(channel, "puzzle")
    for _ in range(4):
        await admin.press(next(iter(message.buttons)), message)
    return admin, message


async def after(player, table, presses):
    for label in presses:
        await player.press(label, table())
    return player, table()


def screen(lead, *details, **options):
    return lambda channel: lead(channel, *details, **options)


private = partial(personal, private=True)
DEALT, PLAYED = ("Bet $100", "Deal now"), ("No insurance", "Stand")
TABLE_ACTIONS = ("bet:", "same:", "deal:", "move:", "hint:", "join:", "leave:")
"""For these, what a table stores must be enough, with no guard in memory."""
SCREENS = {
    "shared, betting": screen(shared, TWENTY_V_ACE),
    "shared, staked": screen(shared, EIGHTS, "Bet $100"),
    "shared, insurance": screen(shared, TWENTY_V_ACE, *DEALT),
    "shared, a pair": screen(shared, EIGHTS, *DEALT),
    "shared, showdown": screen(shared, TWENTY_V_ACE, *DEALT, *PLAYED),
    "together, insurance": screen(together, TWO_SEATS_V_ACE),
    "personal, insurance": screen(personal, TWENTY_V_ACE),
    "personal, a pair": screen(personal, EIGHTS),
    "personal, split": screen(personal, EIGHTS, "Split", "Hit"),
    "personal, showdown": screen(personal, EIGHTS, "Stand"),
    "private, showdown": screen(private, TWENTY_V_ACE, *PLAYED),
    "heat, betting": screen(heat, EIGHTS),
    "heat, insurance": screen(heat, TWENTY_V_ACE, "Bet 100"),
    "heat, a pair": screen(heat, EIGHTS, "Bet 100"),
    "heat, showdown": screen(heat, EIGHTS, "Bet 100", "Stand"),
    "final, betting": screen(final, TWO_SEATS_V_ACE),
    "final, insurance": screen(final, TWO_SEATS_V_ACE, "Bet 100"),
    "final, a pair": screen(final, TWO_SEATS_V_ACE, "Bet 100", "No insurance"),
    "tournament, heat": screen(tournament, started=True),
    "tournament, sign-up": screen(tournament, started=False),
    "tournament, calling off": calling_off,
    "challenge, made": screen(challenge, "ann"),
    "challenge, received": screen(challenge, "bo"),
    "duel, message": screen(duel_message, over=False),
    "duel, betting": screen(duel, EIGHTS),
    "duel, last hand": screen(duel, EIGHTS, "Bet 100", rounds=1),
    "duel, showdown": screen(duel, EIGHTS, "Bet 100", "Stand"),
    "duel, result": screen(duel_message, over=True),
    "practice": screen(reply, "practice"),
    "progress": screen(reply, "practice", "Progress"),
    "own rules": own_rules,
    "puzzle": screen(reply, "puzzle"),
    "puzzle, last hand": last_of_the_puzzle,
    "reset": screen(reply, "bank reset"),
    "reset settings": screen(reply, "settings reset"),
    "forget": screen(reply, "forgetme"),
}


def buttons_for(player):
    """What each button that the player can see does, wherever it is, to its label and message."""
    return {
        (message.id, *custom_id.split(":")[0:3:2]): (label, message)
        for message in player.channel.rig.discord.messages.values()
        if message.channel_id == player.channel.id and not message.deleted
        if not message.private or message.asker_id == player.user.id
        for label, custom_id in message.buttons.items()
    }


async def stored(rig):
    tables = set(schema.table_names(len(schema.MIGRATIONS))) - {"receipts"}
    return {table: await sql(rig.real_database, f"SELECT * FROM {table}") for table in tables}


async def tap_again(player, first, targets, gaps_ms):
    rig, taps = player.channel.rig, []
    before = await stored(rig)
    for label, message in targets:
        for gap_ms in gaps_ms:
            tap = player.press(label, message, after=0)
            tap.id = first.id + (gap_ms << 22) + len(taps)
            taps.append(await tap)
            assert tap.answered
        assert await stored(rig) == before, f"the second tap was taken as {label}"
    return taps


@pytest.mark.slow
@pytest.mark.parametrize("name", SCREENS)
async def test_a_second_tap_changes_nothing(rig, name, monkeypatch):
    chance, lead = random.Random(name), SCREENS[name]
    player, message = await lead(rig.new_channel())
    labels = list(message.buttons)
    assert labels
    for label in labels:
        before = buttons_for(player)
        first = await player.press(label, message)
        targets = [
            (other, where)
            for key, (other, where) in buttons_for(player).items()
            if key not in before or (other, where) == (label, message)
        ]

        taps = await tap_again(player, first, targets, (50, chance.randrange(52, 489), 490))
        assert [tap for tap in taps if tap.answers or tap.form] == []

        at_table = [one for one in targets if one[1].buttons[one[0]].startswith(TABLE_ACTIONS)]
        if at_table:
            await rig.restart()
            with monkeypatch.context() as patch:
                patch.setattr(RecentPresses, "guarding", lambda *_: nullcontext())
                await tap_again(player, first, at_table, (51, 489))
        if label != labels[-1]:
            player, message = await lead(rig.new_channel())


@pytest.mark.parametrize(("gap", "staked"), [(0.36, 100), (0.51, 0)])
async def test_no_insurance_twice_leaves_the_twenty_waiting_unless_it_was_meant(
    channel, gap, staked
):
    ann, table = await personal(channel, TWENTY_V_ACE, "No insurance")
    await ann.press("Double", table, after=gap)
    assert await ann.money() == (400 if staked else 300, staked)


@pytest.mark.parametrize("again", ["Play again · $100", "Half · $50"])
@pytest.mark.parametrize("landed_on", ["Hit", "Stand", "Surrender"])
async def test_dealing_twice_deals_once_and_makes_no_move(channel, again, landed_on):
    ann, table = await personal(channel, EIGHTS, "Stand", again)
    await ann.press(landed_on, table, after=0.4)
    assert table.screen.ranks["You"] == "8 8"
    assert table.screen.has_hole_card


async def test_a_button_that_was_there_is_taken_at_once_by_another_process(rig, channel):
    ann, table = await personal(channel, EIGHTS, "Hit")
    await rig.restart()
    await ann.press("Stand", table, after=0.05)
    assert table.screen.is_showdown


async def test_a_double_tap_on_a_stale_hit_does_not_draw_on_the_hand_that_it_shows(channel):
    ann, table = await personal(channel, EIGHTS)
    hit, stale = ann.press("Hit", table), ann.press("Hit", table)
    await hit
    assert "last move went through" in (await stale).told
    await ann.press("Hit", table, after=0.3)
    assert table.screen.ranks["You"] == "8 8 3"
