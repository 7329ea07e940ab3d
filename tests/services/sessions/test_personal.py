"""/blackjack: a table of one's own."""

import pytest
from prometheus_client import REGISTRY

from bot.services.caller import DIRECT_MESSAGES
from tests.support.rig.fake_discord import MISSING_ACCESS, SERVER_ERROR

WIN, LOSS, LOW = "10c 7h 10d Ks", "10c 7h 6d Ks", "2c 7h 3d Ks 4c 5c 6c"
HOUR = 3600


@pytest.fixture
def ann(channel):
    return channel.player()


async def deal(player, cards, **options):
    """The message that has the table."""
    player.channel.rig.stack(cards)
    call = await player.slash("blackjack", **options)
    return next(message for message in call.answers if message.screen.is_table)


def hand(message):
    return list(message.screen.ranks.values())[1]


def all_tables(rig):
    messages = rig.discord.messages.values()
    return [one for one in messages if one.screen.is_table and not one.deleted]


async def test_it_deals_at_once_under_casino_rules_and_then_the_last_choice(ann):
    table = await deal(ann, WIN)
    assert (table.screen.title, await ann.money()) == ("Casino", (490, 10))
    await ann.press("Stand", table)

    await ann.press("Stand", await deal(ann, WIN, rules="classic"))

    assert (await deal(ann, WIN)).screen.title == "Classic"


async def test_it_plays_the_servers_rules_if_players_may_not_pick(ann, channel):
    await channel.admin().slash("settings table", players_pick_rules=False)
    assert "admins choose" in (await ann.slash("blackjack", rules="casino")).told
    assert (await deal(ann, WIN)).screen.title == "Classic"


@pytest.mark.parametrize("private", [False, True])
async def test_thirty_rounds_leave_one_message_and_cost_one_request_a_press(rig, ann, private):
    table = await deal(ann, WIN, bet="20", private=private)
    rig.discord.requests.clear()
    for _ in range(30):
        await ann.press("Stand", table)
        rig.stack(WIN)
        await ann.press("Play again · $20", table)

    assert [(one.route, one.verb) for one in rig.discord.requests] == [("response", "edit")] * 60
    assert all_tables(rig) == [table]
    assert table.private == private
    assert await ann.money() == (1080, 20)


@pytest.mark.parametrize("was_private", [False, True])
@pytest.mark.parametrize("private", [False, True])
async def test_calling_it_again_brings_the_hand_here(rig, ann, channel, was_private, private):
    await deal(ann, LOW, private=was_private)
    there = ann.at(channel.neighbour())

    call = await there.slash("blackjack", bet="50", private=private)

    (table,) = all_tables(rig)
    assert (table.channel_id, table.private, hand(table)) == (there.channel.id, private, "2 3")
    assert "Finish this hand first" in call.told
    assert await ann.money() == (490, 10)


@pytest.mark.parametrize("label", ["Hit", "Hint"])
async def test_a_press_on_a_leftover_message_only_shows_the_table(rig, ann, label):
    leftover = await deal(ann, LOW, private=True)
    await rig.restart()
    await ann.slash("blackjack", private=True)

    (shown,) = (await ann.press(label, leftover)).answers

    assert (hand(shown), shown.private) == ("2 3", True)
    await ann.press("Hit", shown)
    assert hand(shown) == "2 3 4"


async def test_others_are_told_how_to_start_their_own(ann, channel):
    table = await deal(ann, WIN)
    bo = channel.player("Bo")
    for label in ("Hit", "Hint"):
        assert "/blackjack" in (await bo.press(label, table)).told
    await ann.press("Stand", table)
    for label in table.buttons:
        assert "someone else's table" in (await bo.press(label, table)).told
    assert await bo.money() is None


async def test_a_typed_move_goes_to_the_shared_hand_first_then_ones_own(rig, channel):
    ann, bo = await channel.dealt(2, "10c 9c 7h 10d 9d Ks")
    await deal(bo, LOW, private=True)

    await ann.press("Stand")
    await bo.slash("stand")
    assert channel.table.screen.is_showdown
    await bo.slash("blackjack")
    assert hand((await bo.slash("hit")).answers[0]) == "2 3 4"
    assert "no table" in (await bo.at(channel.neighbour()).slash("hit")).told


async def test_a_retry_at_a_private_table_shows_the_move_that_went_through(rig, ann):
    table = await deal(ann, LOW, private=True)
    rig.discord.fail(SERVER_ERROR)
    await ann.press("Hit", table)
    await rig.restart()
    rig.discord.recover()

    assert "went through" in (await ann.press("Hit", table)).told
    assert hand(table) == "2 3 4"
    assert rig.discord.seen(route="channel") == []


async def test_a_dollar_cannot_be_staked_at_both_kinds_of_table(rig):
    for overlap in rig.overlaps():
        (ann,) = await rig.new_channel().seated(1, rules="casino")
        rig.stack(LOW)

        await overlap(ann.slash("bet", amount="500"), ann.slash("blackjack", bet="500"))

        assert await ann.money() == (0, 500)


async def test_a_refusal_that_its_stake_causes_offers_to_bring_it(rig, ann, channel):
    await deal(ann, LOW, bet="all")
    there = ann.at(channel.neighbour())
    (refusal,) = (await there.slash("bet")).answers

    await there.press("Bring my table here", refusal)

    (table,) = all_tables(rig)
    assert (table.channel_id, hand(table)) == (there.channel.id, "2 3")


async def test_a_hand_waits_a_day_with_no_timer_or_memory_of_its_own(rig, ann, channel):
    await deal(ann, LOSS)
    await rig.wait(HOUR)
    assert rig.clock.timers == []
    assert REGISTRY.get_sample_value("holecard_live_tables") == 0

    for hours, money in ((22, (490, 10)), (1, (490, 0))):
        await rig.wait(hours * HOUR)
        await rig.bot.services.tables.recover()  # As housekeeping does every hour.
        assert await ann.money() == money
    await rig.settle()
    assert channel.table.screen.is_showdown


@pytest.mark.both_databases
async def test_a_hand_dealt_while_the_clock_was_days_ahead_waits_only_a_day(rig, ann):
    await rig.wait(HOUR)
    rig.clock.error_seconds = 8 * 24 * HOUR
    await deal(ann, LOSS)
    rig.clock.error_seconds = 0

    for hours, money in ((0, (490, 10)), (23, (490, 10)), (1, (490, 0))):
        await rig.wait(hours * HOUR)
        await rig.bot.services.tables.recover()
        assert await ann.money() == money


async def test_a_day_that_ran_out_while_the_bot_was_down_leaves_time_to_come_back(rig, ann):
    table = await deal(ann, LOW)
    await rig.kill()
    await rig.wait(48 * HOUR)
    await rig.add_bot()

    await ann.press("Hit", table)

    assert hand(table) == "2 3 4"


async def test_only_so_many_waiting_hands_stay_in_memory(rig, channel, monkeypatch):
    monkeypatch.setattr("bot.services.sessions.memory.MAX_OTHERS", 3)
    await rig.restart()
    players = channel.players(8)
    tables = [await deal(player, LOW) for player in players]
    assert REGISTRY.get_sample_value("holecard_live_tables") == 3

    await players[0].press("Hit", tables[0])

    assert [hand(table) for table in tables] == ["2 3 4"] + ["2 3"] * 7


@pytest.mark.both_databases
async def test_forgetting_plays_the_hand_out_and_erases_the_table(rig, ann):
    table = await deal(ann, LOSS)
    (question,) = (await ann.slash("forgetme")).answers
    await ann.press("Yes, forget me", question)

    assert "You lose $10" in table.screen.headline
    assert table.buttons == {}
    assert await ann.money() is None
    assert await rig.real_database.read(lambda tx: tx.run("SELECT 1 FROM tables")) == []


async def test_a_forgotten_players_old_button_opens_no_account(rig, ann):
    table = await deal(ann, LOSS, private=True)
    await ann.press("Stand", table)
    await rig.restart()
    await ann.press("Yes, forget me", (await ann.slash("forgetme")).answers[0])

    (refusal,) = (await ann.press("Play again · $10", table)).answers

    assert refusal.buttons == {}
    assert await ann.money() is None


@pytest.mark.both_databases
async def test_a_reset_plays_the_hand_out_first(ann, channel):
    table = await deal(ann, WIN, bet="500")
    admin = channel.admin()
    (question,) = (await admin.slash("bank reset", player=ann.user)).answers
    await admin.press("Yes, reset", question)
    assert "played out" in table.screen.headline
    assert await ann.money() == (500, 0)


async def test_it_keeps_to_the_listed_channels(ann, channel):
    table = await deal(ann, WIN)
    await channel.admin().slash("settings channels", add=channel.neighbour().id)

    await ann.press("Stand", table)

    for call in (ann.press("Play again · $10", table), ann.slash("blackjack")):
        assert "can't open here" in (await call).told
    assert await ann.money() == (510, 0)


async def test_verify_says_when_a_commitment_came_too_late(rig, ann):
    table = await deal(ann, WIN)
    await ann.press("Stand", table)
    assert "never shown" in (await ann.slash("verify")).told

    rig.stack(WIN)
    await ann.press("Play again · $10", table)
    await ann.press("Stand", table)
    assert "never shown" not in (await ann.slash("verify")).told


async def test_its_players_name_stays_text_in_a_channel_without_embeds(channel):
    channel.bot_permissions.embed_links = False
    table = await deal(channel.player("[free](https://e.co)"), WIN)
    assert table.content.splitlines()[0] == r"**\[free\](https\://e.co)**"


async def test_the_servers_pace_does_not_concern_it(ann, channel):
    await channel.admin().slash("settings table", pace="together")
    assert (await deal(ann, WIN)).screen.title == "Casino"


@pytest.mark.parametrize(
    ("options", "offered"),
    [({}, ["Bet $200"]), ({"private": True}, []), ({"rules": "classic"}, [])],
)
async def test_a_smaller_bet_is_offered_only_if_it_would_deal_as_asked(ann, options, offered):
    await ann.channel.admin().slash("settings rules", preset="classic", max_bet=500)
    await ann.given(200)
    (refusal,) = (await ann.slash("blackjack", bet="300", **options)).answers
    assert "You have $200" in refusal.text
    assert list(refusal.buttons) == offered


async def test_a_rebuy_offers_no_public_hand_to_someone_who_asked_for_a_private_one(ann):
    await ann.given(0)
    (refusal,) = (await ann.slash("blackjack", private=True)).answers
    (reply,) = (await ann.press("Rebuy", refusal)).answers
    assert ("/blackjack" in reply.text, reply.buttons) == (True, {})
    assert await ann.money() == (500, 0)


async def test_rebuy_is_judged_at_the_table_that_offered_it(ann):
    await ann.press("Stand", await deal(ann, LOSS, bet="450"))
    assert "enough to play" in (await ann.slash("rebuy")).told
    (refusal,) = (await ann.slash("bet")).answers

    await ann.press("Rebuy", refusal)

    assert await ann.money() == (500, 0)


async def test_a_look_from_a_user_install_does_not_decide_a_channels_wallet(ann, channel):
    guild_id, channel.guild_id = channel.guild_id, DIRECT_MESSAGES
    await ann.slash("balance")
    channel.guild_id = guild_id

    await ann.slash("join")
    await ann.slash("bet")

    assert await ann.money() == (400, 100)


async def test_verify_finds_its_last_round_from_a_channel_that_has_none(ann, channel):
    table = await deal(ann, WIN)
    await ann.press("Stand", table)
    told = (await ann.at(channel.neighbour()).slash("verify")).told
    assert f"Round {table.screen.round_id} " in told


async def test_a_typed_move_between_its_rounds_names_the_way_to_the_next(ann):
    await ann.press("Stand", await deal(ann, WIN))
    assert "/blackjack at your own" in (await ann.slash("hit")).told


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("restart", [False, True])
async def test_rebuy_is_one_request_and_shows_the_new_bankroll(rig, ann, private, restart):
    table = await deal(ann, LOSS, bet="all", private=private)
    await ann.press("Stand", table)
    if restart:
        await rig.restart()
    rig.discord.requests.clear()

    await ann.press("Rebuy", table)
    await ann.press("Half · $250", table, after=0.2)  # A double tap: it has taken Rebuy's place.

    assert [(one.route, one.verb) for one in rig.discord.requests][:-1] == [("response", "edit")]
    assert "You now have **$500**" in table.screen.headline
    assert await ann.money() == (500, 0)


async def test_its_bets_follow_money_from_elsewhere(ann):
    table = await deal(ann, LOSS, bet="490")
    await ann.press("Stand", table)
    assert "Bet $10" in table.buttons

    await ann.slash("daily")

    assert "You now have **$510**" in table.screen.headline
    assert "Play again · $490" in table.buttons


async def test_a_press_shows_how_a_private_hand_ended_when_nothing_could(rig, ann):
    table = await deal(ann, LOSS, private=True)
    await rig.wait(25 * HOUR)
    await rig.bot.services.tables.recover()
    await rig.settle()

    assert "That round is over" in (await ann.press("Hit", table)).told

    assert "You lose $10" in table.screen.headline


async def test_its_hand_cannot_be_brought_to_an_unlisted_channel(rig, ann, channel):
    table = await deal(ann, LOW, bet="all")
    await channel.admin().slash("settings channels", add=channel.id)
    there = ann.at(channel.neighbour())
    (refusal,) = (await there.slash("rebuy")).answers

    assert "can't open here" in (await there.press("Bring my table here", refusal)).told
    assert all_tables(rig) == [table]


async def test_a_commitment_that_nothing_could_deliver_does_not_count_as_shown(rig, ann):
    await deal(ann, LOSS, private=True)
    await rig.wait(25 * HOUR)
    await rig.bot.services.tables.recover()
    await rig.settle()

    await ann.press("Stand", await deal(ann, WIN, bet="10", private=True))

    assert "never shown" in (await ann.slash("verify")).told


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("restart", [False, True])
async def test_a_retry_after_a_round_that_was_over_unseen_only_shows_it(rig, ann, private, restart):
    rig.stack("10c Kh 9d As")
    rig.discord.fail(SERVER_ERROR)
    await ann.slash("blackjack", bet="200", private=private)
    if restart:
        await rig.restart()
    rig.discord.recover()

    retried = await ann.slash("blackjack", bet="200", private=private)

    assert "Nothing more was staked" in retried.told
    (table,) = all_tables(rig)
    assert ("You lose $200" in table.screen.headline, table.private) == (True, private)
    assert await ann.money() == (300, 0)
    await deal(ann, LOW, private=private)
    assert await ann.money() == (100, 200)


async def test_coming_back_for_a_hand_that_timed_out_unseen_shows_how_it_ended(rig, ann, channel):
    await deal(ann, LOSS, bet="200", private=True)
    await rig.wait(25 * HOUR)
    await rig.bot.services.tables.recover()
    await rig.settle()
    there = ann.at(channel.neighbour())

    table = await deal(there, LOW, private=True)

    assert ("You lose $200" in table.screen.headline, table.private) == (True, True)
    assert await ann.money() == (300, 0)
    await there.press("Play again · $200", table)
    assert hand(table) == "2 3"


async def test_calling_it_while_a_result_is_on_its_way_deals_once_that_is_shown(rig, ann):
    table = await deal(ann, LOSS)
    rig.stack(LOW)
    slow = rig.discord.hold(verb="edit")
    for call in ann.press("Stand", table), ann.slash("blackjack"):
        call.start()
        await rig.lull()

    slow.release()
    await rig.settle()

    assert await ann.money() == (480, 10)


@pytest.mark.parametrize("command", ["hit", "table"])
async def test_a_command_in_a_channel_with_no_table_offers_to_bring_it(ann, channel, command):
    await deal(ann, LOW)
    (refusal,) = (await ann.at(channel.neighbour()).slash(command)).answers
    assert "Bring my table here" in refusal.buttons


async def test_a_result_stays_owed_in_a_channel_that_refuses_the_bot(rig, ann):
    rig.stack("10c Kh 9d As")
    rig.discord.fail(MISSING_ACCESS, route="channel")
    late = ann.slash("blackjack", bet="200")
    await rig.wait(4)
    await late

    assert "Nothing more was staked" in (await ann.slash("blackjack", bet="200")).told

    assert await ann.money() == (300, 0)
    assert "You lose $200" in ann.channel.table.screen.headline


async def test_a_result_that_the_other_process_showed_is_not_shown_again(rig, ann):
    first, other = rig.bot, await rig.add_bot()
    rig.stack("10c Kh 9d As", LOW)
    await ann.slash("blackjack", private=True).through(first, other)
    await rig.wait(1)

    await ann.slash("blackjack", private=True).through(other, first)

    assert await ann.money() == (480, 10)


async def test_rules_asked_for_with_a_deal_that_is_held_back_are_kept(rig, ann):
    table = await deal(ann, LOSS, bet="100", private=True)
    rig.discord.fail(SERVER_ERROR)
    await ann.press("Stand", table)
    rig.discord.recover()

    table = await deal(ann, LOW, rules="classic", private=True)
    await ann.press("Play again · $100", table)

    assert table.screen.footer.startswith("Classic")
