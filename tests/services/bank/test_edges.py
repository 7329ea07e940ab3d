"""Money in states that an ordinary evening does not reach."""

from bot.services.bank.transaction import MAX_BANKROLL_CENTS
from bot.storage import accounts
from bot.storage.ledger import Entry, Kind
from tests.support.simulated.past import DAY, WIN, confirm, play, said
from tests.support.storage import post, sql


async def account_of(server, player):
    return await server.database.read(lambda tx: accounts.find(tx, server.guild.id, player.id))


async def test_a_bankroll_that_has_won_past_the_ceiling_can_shrink_but_not_be_added_to(server):
    ann, admin = server.player("Ann"), server.admin()
    await admin.slash("bank grant", player=ann, amount="1")
    account = await account_of(server, ann)
    to_the_ceiling = MAX_BANKROLL_CENTS - account.balance_cents
    await post(server.database, Entry(account.id, Kind.GRANT, to_the_ceiling))
    await play(server, ann, WIN, amount="100")

    await admin.slash("bank grant", player=ann, amount="1")
    await admin.slash("bank take", player=ann, amount="10")

    assert (await account_of(server, ann)).balance_cents == MAX_BANKROLL_CENTS + 90_00


async def test_a_clock_that_is_set_back_earns_no_second_daily(server):
    ann = server.player("Ann")
    await ann.slash("daily")
    tomorrow = int(server.env.now().timestamp()) // DAY + 1
    await sql(server.database, "UPDATE accounts SET daily_day = $1", tomorrow)

    assert (await ann.slash("daily")).ephemeral
    assert await server.balance(ann) == 1000


async def test_a_reset_in_mid_round_counts_the_stake_in_what_the_player_is_worth(either):
    ann = either.player("Ann")
    either.stack(WIN)
    await ann.slash("bet", amount="100")

    await confirm(either.admin(), "bank reset", "Yes, reset everyone")

    worth = "SELECT worth_after_cents FROM entries WHERE kind = 'reset' AND account_id = $1"
    assert await sql(either.database, worth, (await account_of(either, ann)).id) == [(600_00,)]


async def test_a_player_cannot_review_a_round_that_only_others_played(server):
    ann, bo = server.players(2)
    await bo.slash("daily")
    await play(server, ann, WIN)

    assert "didn't play" in await said(bo, "review", round=server.screen().round_id)
