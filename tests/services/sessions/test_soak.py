"""A seeded evening of everything at once: crowds, clocks, repeats, failures and restarts.

The database's threads still vary the order, so it asserts only what holds in any order.
"""

import random

import pytest

from tests.support.rig import fake_discord as codes

BURSTS = 60
COMMANDS = ["join", "bet", "bet", "bet", "deal", "hit", "stand", "leave", "table", "daily", "rebuy"]
TROUBLES = [codes.SERVER_ERROR, codes.UNKNOWN_INTERACTION, codes.INVALID_TOKEN, TimeoutError]
STEP_FAILURE_CHANCE = 0.01


def whim(chance, player, players):
    """Mostly a button on the table, when there is one; sometimes on an old one."""
    tables, roll = player.channel.tables, chance.random()
    if tables and roll < 0.65:
        table = chance.choice(tables) if roll < 0.05 else tables[-1]
        labels = sorted(table.buttons.keys() - {"Other…", "Review", "Verify", "Hint", "Leave"})
        if labels:
            return player.press(chance.choice(labels), table)
    if roll > 0.96:
        return player.slash("give", player=chance.choice(players).user, amount="50")
    return player.slash(chance.choice(COMMANDS))


async def burst(rig, chance, seats):
    calls = [whim(chance, player, seats) for player in chance.choices(seats, k=6)]
    for call in calls:
        for _ in range(chance.choice([1, 1, 1, 2])):
            call.start(chance.choice(rig.bots))
    rig.jump(chance.choice([0, 0, 0.5, 1]))
    await rig.settle()
    return calls


async def settled_rounds(rig):
    sql = "SELECT COUNT(*) FROM rounds WHERE record IS NOT NULL"
    return (await rig.real_database.read(lambda transaction: transaction.run(sql)))[0][0]


@pytest.mark.parametrize("processes", [1, 2])
async def test_a_chaotic_evening_loses_no_chip_and_sticks_no_table(rig, channel, processes):
    chance, step_chance = random.Random(processes), random.Random(processes)
    channels = [channel.neighbour() for _ in range(4)]
    players = channel.players(8)
    seats = [player.at(one) for player in players for one in chance.sample(channels, 2)]
    terms = [("casino", "turns"), ("casino", "together"), ("classic", "turns"), ("simple", "turns")]
    for one, (rules, pace) in zip(channels, terms, strict=True):
        await players[0].at(one).slash("join", rules=rules, pace=pace)
    rig.database.fails = lambda: step_chance.random() < STEP_FAILURE_CHANCE

    for number in range(1, BURSTS + 1):
        while len(rig.bots) < processes:
            await rig.add_bot()
        troubled = chance.random() < 0.2
        if troubled:
            rig.discord.fail(chance.choice(TROUBLES), times=chance.randint(1, 4))
        calls = await burst(rig, chance, seats)
        rig.discord.recover()
        assert troubled or all(call.answered for call in calls)
        await rig.wait(chance.choice([0, 1, 5, 20, 45]))
        if number % 25 == 0:
            assert await rig.faults_in_books() == []
            await rig.restart()

    rig.database.come_back()
    await rig.wait(3600)

    assert await settled_rounds(rig) >= 10
    assert len(rig.database.failed_steps) >= 10
    assert [(await player.money())[1] for player in players] == [0] * len(players)
    assert rig.clock.timers == []
    for one in channels:
        assert one.table.screen.is_showdown or "closed" in one.table.text
        newcomer = one.player("Newcomer")
        rig.stack("10c 7h 9d Ks")
        await newcomer.slash("bet")
        await newcomer.slash("leave")
        assert one.table.screen.is_showdown
        assert one.table.screen.ranks["Newcomer"]
