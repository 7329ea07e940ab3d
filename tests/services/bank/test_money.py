"""/balance, /daily and /give."""

from decimal import Decimal

from tests.support.simulated.past import DAY, LOSS, WIN, everything_stored, play, said, skip
from tests.support.simulated.server import text_of


def next_midnight(server):
    return (int(server.env.now().timestamp()) // DAY + 1) * DAY


async def test_balance_gives_the_spendable_money_first_and_the_stake_apart(server):
    ann, bo = server.players(2)
    server.stack(WIN)
    await ann.slash("bet")
    for text in (await said(ann, "balance"), await said(bo, "balance", player=ann)):
        assert text.index("$400") == text.index("$") < text.index("$100")


async def test_a_name_that_looks_like_money_does_not_come_before_the_balance(server):
    text = await said(server.player("Ann"), "balance", player=server.player("$9,999"))
    assert text.index("$500") == text.index("$")


async def test_looking_stores_nothing_about_anyone(server):
    ann, bo = server.players(2)
    for command in ("balance", "stats"):
        await ann.slash(command, player=bo)
    for command in ("history", "leaderboard"):
        await ann.slash(command)
    assert (await everything_stored(server))["players"] == ""


async def test_each_server_and_direct_messages_have_a_bankroll_of_their_own(either):
    ann = either.player("Ann")
    await ann.slash("daily")
    abroad = await ann.at(either.channel_abroad()).slash("balance")
    assert await either.balance(ann) == 1000
    assert "$500" in text_of(abroad)
    assert "$500" in text_of(await ann.in_private().slash("balance"))


async def test_daily_pays_once_per_utc_day_and_says_when_the_next_is(either):
    ann = either.player("Ann")
    midnight = next_midnight(either)
    assert f"<t:{midnight}:" in await said(ann, "daily")
    await skip(either, midnight - either.env.now().timestamp() - 30)
    refused = await ann.slash("daily")
    assert refused.ephemeral
    assert f"<t:{midnight}:" in text_of(refused)
    assert await either.balance(ann) == 1000
    await skip(either, 60)
    await ann.slash("daily")
    assert await either.balance(ann) == 1500


async def test_daily_counts_days_running_until_one_is_missed(server):
    ann = server.player("Ann")
    for days_later, running in [(0, "1 day "), (1, "2 days"), (1, "3 days"), (2, "1 day ")]:
        await skip(server, days_later * DAY)
        assert running in await said(ann, "daily")


async def test_admins_set_what_daily_pays_or_turn_it_off(server):
    (ann, bo), admin = server.players(2), server.admin()
    await admin.slash("settings money", daily=75)
    await ann.slash("daily")
    await admin.slash("settings money", daily=0)
    assert "off" in await said(bo, "daily")
    assert [await server.balance(ann), await server.balance(bo)] == [575, 500]


async def test_only_money_above_the_starting_bankroll_can_be_given(either):
    ann, bo = either.players(2)
    for amount in ("0.01", "all"):
        assert (await ann.slash("give", player=bo, amount=amount)).ephemeral
    await ann.slash("daily")
    assert "above $500" in await said(ann, "give", player=bo, amount="500.01")
    await ann.slash("give", player=bo, amount="$7.50")
    assert await either.balance(bo) == Decimal("507.50")
    await ann.slash("give", player=bo, amount="all")
    assert [await either.balance(ann), await either.balance(bo)] == [500, 1000]


async def test_a_stake_cannot_be_given_and_a_gift_leaves_the_hand_alone(server):
    ann, bo = server.players(2)
    await ann.slash("daily")
    server.stack(WIN)
    await ann.slash("bet")
    assert "$400" in await said(ann, "give", player=bo, amount="500")
    await ann.slash("give", player=bo, amount="400")
    await bo.slash("give", player=ann, amount="1")
    await ann.slash("stand")
    assert await server.balance(ann) == 701


async def test_a_bad_gift_is_refused_privately_and_moves_nothing(server):
    ann, bo = server.players(2)
    robot = server.add_member(server.env.create_user("Robot", bot=True))
    await ann.slash("daily")
    before = await everything_stored(server)
    bad_amounts = ["0", "-1", "0.001", "lots", "1e", "9" * 30]
    for player, amount, why in [
        (ann, "1", "yourself"),
        (robot, "1", "Bots"),
        *((bo, amount, "amount") for amount in bad_amounts),
    ]:
        refused = await ann.slash("give", player=player, amount=amount)
        assert refused.ephemeral
        assert why in text_of(refused)
    assert await everything_stored(server) == before


async def test_admins_can_turn_gifts_off(server):
    ann, bo = server.players(2)
    await ann.slash("daily")
    await server.admin().slash("settings money", gifts=False)
    assert "off" in await said(ann, "give", player=bo, amount="1")
    assert await server.balance(bo) == 500


async def test_free_money_and_gifts_are_not_winnings(server):
    ann, bo = server.players(2)
    await play(server, ann, WIN)
    await ann.slash("daily")
    await ann.slash("give", player=bo, amount="50")
    assert "Net **+$100**" in await said(ann, "stats")


async def test_a_gift_can_be_a_spaced_thousand_or_a_share_of_what_can_be_given(server):
    ann, bo = server.players(2)
    await server.admin().slash("bank set", player=ann, amount="2k")
    for amount, received in [("1 000", 1500), ("half", 1750)]:
        await ann.slash("give", player=bo, amount=amount)
        assert await server.balance(bo) == received


async def test_every_figure_says_which_kind_of_money_it_is(server):
    ann = server.player("Ann")
    await play(server, ann, LOSS)
    server.stack(WIN)
    await ann.slash("bet")
    for command, phrases in {
        "daily": ["$800 to spend", "$100 is staked", "bankroll of $900"],
        "balance": ["**$800** to spend", "$100 is staked", "bankroll of $900"],
        "history": ["→ $900", "whole bankroll then, counting anything staked"],
        "stats": ["Net **−$100** at the tables", "Bankroll\n$900, which also counts"],
    }.items():
        text = await said(ann, command)
        assert all(phrase in text for phrase in phrases), text
