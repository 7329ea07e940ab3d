from bot.storage import rounds, servers
from bot.storage.rounds import StoredRound
from tests.support.storage import GUILD


async def test_a_round_is_claimed_for_grading_once_and_only_when_settled(database):
    async def one_of_each(transaction):
        await servers.ensure(transaction, GUILD)
        settled, under_way = [await rounds.number_next(transaction, GUILD, 5) for _ in range(2)]
        await rounds.settle(transaction, StoredRound(settled, GUILD, 5, {"version": 1}, {}, {}))
        return settled, under_way

    ids = settled, _ = await database.write(one_of_each)
    assert await database.write(lambda tx: rounds.claim_grading(tx, ids)) == {settled}
    assert await database.write(lambda tx: rounds.claim_grading(tx, ids)) == set()
