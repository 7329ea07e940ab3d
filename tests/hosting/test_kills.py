"""kill -9. For a longer run: HOLECARD_KILLS=1000 pytest tests/hosting/test_kills.py -k random"""

import asyncio
import os
import random
from functools import partial

from tests.support.processes import crowd
from tests.support.processes.crowd import Crowd
from tests.support.processes.game_night import DAY_SECONDS, DailyNight, GameNight
from tests.support.processes.hand import DEALT, HIT_ONCE, Hand
from tests.support.processes.host import PATIENCE_SECONDS
from tests.support.processes.importer import Importer
from tests.support.processes.rivals import Rivals
from tests.support.processes.witness import Witness

KILLS = int(os.environ.get("HOLECARD_KILLS", "3"))
TABLES = 35
PERSONAL_TABLES = 15
DUELLING_PAIRS = 4
MOST_ANSWERS_BETWEEN_KILLS = 300
LONGEST_RECOVERY_SECONDS = 0.15
DOWNTIMES_SECONDS = (0, 0, 600, 2 * DAY_SECONDS)
"""None, longer than a turn, and longer than a personal hand waits."""


def launch_after_downtime(host, dice):
    host.standin.gateway.logins_at_first += 1  # Or after 900 starts the bot would rightly wait.
    clock, seconds = host.standin.clock, dice.choice(DOWNTIMES_SECONDS)
    if seconds > DAY_SECONDS:  # Back to the first time of day, when the night's sign-up is open.
        seconds -= clock.skew_seconds % DAY_SECONDS
    clock.skew_seconds += seconds
    settings = crowd.SETTINGS | {
        "prelude": "tests.support.processes.preludes.clock_ahead",
        "CLOCK_AHEAD_SECONDS": host.standin.clock.skew_seconds,
        # Pictures put more time between storing and showing; without them, more is stored.
        "PICTURES": dice.choice(["always", "off", "off", "off"]),
    }
    return host.launch(**settings)


async def logged_in(bot, rest):
    """Recovery starts with the answer to this request."""
    await rest.wait_until(
        lambda: any((one.route, one.pid) == ("application", bot.pid) for one in rest.log),
        within=PATIENCE_SECONDS,
    )


async def answered(rest, clicks):
    goal = rest.counts["callback"] + clicks
    await rest.wait_until(lambda: rest.counts["callback"] >= goal, within=2 * PATIENCE_SECONDS)


def is_redrawn(party):
    """Since the last check. Only its player's next press can reach a private table."""
    return party.private or any(party.screens(party.channel.history))


async def redrawn_unasked(parties):
    for party in parties:
        await party.channel.wait_until(partial(is_redrawn, party), within=PATIENCE_SECONDS)


async def test_kills_at_random_moments_lose_nothing_that_was_shown(each_host, capsys):
    host, rest, dice = each_host, each_host.standin.rest, random.Random(21)
    bot = await host.start(**crowd.SETTINGS)
    players = await Crowd.gather(host, TABLES, PERSONAL_TABLES)
    night = GameNight(host.standin.guild(), 9, rounds=2, prize=1_000)
    daily = DailyNight(host.standin.guild(), 2, host.standin.clock, seed=1, rounds=1, final=False)
    await daily.schedule()
    rivals = await Rivals.gather(host, DUELLING_PAIRS)
    importer = Importer(host.standin)
    host.standin.faults.scatter(delays_seconds=(0, 0.05), failing=0.03)
    witness = Witness(host, players)
    kills = kills_in_recovery = 0

    while kills < KILLS or not kills_in_recovery:
        if kills % 3 == 1:
            await logged_in(bot, rest)
            await asyncio.sleep(dice.uniform(0, LONGEST_RECOVERY_SECONDS))
            await bot.kill()
            redrawn = all(map(is_redrawn, witness.behind))
            kills_in_recovery += not (redrawn and "Tables resumed" in bot.log)
        else:
            await bot.connected()
            await importer.upload()
            async with players.playing(), asyncio.TaskGroup() as group:
                events = [group.create_task(one.play_on()) for one in (night, daily, *rivals)]
                events.append(group.create_task(importer.confirm()))
                await answered(rest, dice.randint(1, MOST_ANSWERS_BETWEEN_KILLS))
                await asyncio.sleep(dice.uniform(0, 0.02))  # Or each kill would follow a request.
                await bot.kill()
                for event in events:
                    event.cancel()
        kills += 1
        assert "Traceback" not in bot.log, bot.log
        await witness.check()
        for one in (night, daily, *rivals):
            one.take_note()
        await importer.check(host.database_url)
        bot = launch_after_downtime(host, dice)

    host.standin.faults.clear()
    await bot.connected()
    await redrawn_unasked(witness.unshown)
    await players.finish_rounds()
    try:
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            await asyncio.gather(night.play(), daily.play_until_tonights_podium())
            await asyncio.gather(*(pair.finish(host.database_url) for pair in rivals))
    except TimeoutError as error:
        last = [*night.channel.messages[-6:], *(one.message for one in night.interactions[-3:])]
        error.add_note("\n".join(map(repr, last)))
        raise
    imported = importer.finished
    await importer.upload()
    await importer.confirm()
    assert importer.finished == imported + 1
    assert await bot.terminate() == 0
    await witness.check_finished()
    await importer.check(host.database_url)
    tournaments = await night.check(host.database_url)
    nights = await daily.check(host.database_url)
    duels = sum([await pair.check(host.database_url) for pair in rivals])
    with capsys.disabled():
        print(
            f"\n{host.database_url.partition(':')[0]}: {kills} kills, {kills_in_recovery} during"
            f" recovery, {witness.moves_shown:,} moves shown, {witness.rounds_settled:,} rounds"
            f" settled, {len(tournaments)} tournaments, {len(nights)} nights, {duels} duels,"
            f" {importer.finished} imports ({importer.cut_short} times found half done)"
        )


async def test_twenty_personal_tables_and_a_shared_one_keep_apart_through_a_kill(host):
    bot = await host.start(**crowd.SETTINGS)
    players = await Crowd.gather(host, tables=1, personal_tables=20)
    witness = Witness(host, players)
    async with players.playing():
        await players.is_shown(updates=3)
        await bot.kill()
    await witness.check()

    bot = await host.start(**crowd.SETTINGS)
    await redrawn_unasked(witness.unshown)
    await players.finish_rounds()
    assert await bot.terminate() == 0
    for loner in players.parties[1:]:
        seen = loner.channel.messages + loner.channel.private_messages(loner.players[1].user)
        assert [screen.message.viewer is not None for screen in loner.screens(seen)] == [
            loner.private
        ]
    await witness.check_finished()


async def test_a_move_stored_but_not_shown_survives_two_kills_and_is_redrawn(host, standin):
    bot = await host.start()
    hand = await Hand.deal(standin)
    answer = standin.faults.delay(PATIENCE_SECONDS, on="callback")
    hand.player.press("Hit")
    await host.struck(answer)
    await bot.kill()

    redraw = standin.faults.delay(PATIENCE_SECONDS, on=["channel_edit", "channel_send"])
    bot = host.launch()
    await host.struck(redraw)
    await bot.kill()
    await hand.shows(DEALT)

    await host.start()
    await hand.shows(HIT_ONCE)
    assert await hand.balance_dollars() == 400
    await hand.assert_one_hit_wins()


async def test_a_hit_retried_after_a_kill_shows_the_first_and_draws_nothing(host, standin):
    """Pressed on a message not yet redrawn, and typed at a private table, which cannot be."""
    bot = await host.start()
    presser, typist = await Hand.deal(standin), Hand(standin)
    await typist.player.slash("blackjack", bet="100", private=True)
    await typist.is_told(DEALT)
    answers = standin.faults.delay(PATIENCE_SECONDS, on="callback", times=2)
    presser.player.press("Hit")
    typist.player.slash("hit")
    await host.struck(answers, times=2)
    await bot.kill()

    bot = host.launch()
    retry = presser.player.press("Hit", deliver=False)
    await bot.connected()
    retry.age(-PATIENCE_SECONDS).deliver()
    typist.player.slash("hit")
    for hand in (presser, typist):
        await hand.is_told("Your last move went through")
    await presser.assert_one_hit_wins()
    typist.player.press("Stand", await typist.is_told(HIT_ONCE))
    await typist.is_told("$600")
