"""Money that two requests reach for at once, in every order that their transactions can take."""

import pytest

pytestmark = pytest.mark.both_databases


async def test_two_dailies_at_once_pay_once(rig):
    for overlap in rig.overlaps():
        ann = rig.new_channel().player()

        dailies = await overlap(ann.slash("daily"), ann.slash("daily"))

        assert await ann.money() == (1000, 0)
        assert sorted(bool(daily.told) for daily in dailies) == [False, True]


async def test_two_rebuys_at_once_top_up_once(rig):
    for overlap in rig.overlaps():
        ann = rig.new_channel().player()
        await ann.given(4)

        await overlap(ann.slash("rebuy"), ann.slash("rebuy"))

        assert await ann.money() == (500, 0)


async def test_of_a_gift_and_a_bet_for_the_same_dollars_exactly_one_goes_through(rig):
    winners = set()
    for overlap in rig.overlaps():
        channel = rig.new_channel()
        ann, bo = channel.players(2)
        await rig.bot.services.settings.change(channel.guild_id, {"limits": {"max_bet": 1000}})
        await ann.slash("daily")
        await ann.slash("join")

        gift, bet = await overlap(
            ann.slash("give", player=bo.user, amount="500"), ann.slash("bet", amount="1000")
        )

        assert bool(gift.told) != bool(bet.told)
        expected = [(0, 1000), None] if gift.told else [(500, 0), (1000, 0)]
        assert [await ann.money(), await bo.money()] == expected
        winners.add("bet" if gift.told else "gift")
    assert winners == {"bet", "gift"}


async def test_two_players_can_give_to_each_other_at_once(rig, channel):
    ann, bo = await channel.seated(2)
    await rig.at_once(ann.slash("daily"), bo.slash("daily"))
    pairs = [
        (
            ann.slash("give", player=bo.user, amount="70"),
            bo.slash("give", player=ann.user, amount="20"),
        )
        for _ in range(5)
    ]

    gifts = await rig.at_once(*(gift for pair in pairs for gift in pair))

    assert [gift.told for gift in gifts] == [""] * 10
    assert [await ann.money(), await bo.money()] == [(750, 0), (1250, 0)]


async def test_two_gifts_at_once_cannot_dip_into_the_starting_bankroll(rig):
    for overlap in rig.overlaps():
        ann, bo, cy = rig.new_channel().players(3)
        await ann.slash("daily")

        await overlap(*(ann.slash("give", player=to.user, amount="300") for to in (bo, cy)))

        assert await ann.money() == (700, 0)
        assert {await bo.money(), await cy.money()} == {(800, 0), None}


async def test_forgetting_never_takes_a_player_away_from_their_stake(rig):
    outcomes = set()
    for overlap in rig.overlaps():
        channel = rig.new_channel()
        ann, _ = await channel.seated(2)
        (question,) = (await ann.slash("forgetme")).answers

        forget, bet = await overlap(ann.press("Yes, forget me", question), ann.slash("bet"))

        assert bet.told == ""
        assert await ann.money() == (400, 100)
        assert await rig.faults_in_books() == []
        await ann.slash("leave")
        assert await ann.money() == (500, 0)
        outcomes.add("refused" if "on a table" in forget.told else "forgotten")
    assert outcomes == {"refused", "forgotten"}


async def test_a_player_who_joins_while_being_forgotten_is_seated_only_with_an_account(rig):
    for overlap in rig.overlaps():
        channel = rig.new_channel()
        ann, bo = await channel.seated(2)
        (question,) = (await ann.slash("forgetme")).answers

        await overlap(ann.press("Yes, forget me", question), ann.slash("join"))

        await bo.slash("table")
        assert ("Ann" in channel.table.screen.ranks) == (await ann.money() is not None)


async def test_an_admin_cannot_take_the_dollars_that_a_bet_stakes(rig):
    for overlap in rig.overlaps():
        channel = rig.new_channel()
        (ann,) = await channel.seated(1)

        take, bet = await overlap(
            channel.admin().slash("bank take", player=ann.user, amount="450"), ann.slash("bet")
        )

        assert bool(take.told.count("has only")) != bool(bet.told)
        assert await ann.money() == ((50, 0) if bet.told else (400, 100))


async def test_a_reset_against_a_bet_returns_the_stake_or_leaves_it_on_the_table(rig):
    for overlap in rig.overlaps():
        channel = rig.new_channel()
        (ann,), admin = await channel.seated(1), channel.admin()
        await ann.slash("daily")
        (question,) = (await admin.slash("bank reset")).answers

        await overlap(admin.press("Yes, reset everyone", question), ann.slash("bet"))

        assert await ann.money() in [(400, 100), (500, 100), (500, 0)]


async def test_a_reset_of_everyone_and_a_gift_to_its_admin_both_go_through(rig, channel):
    """The two lock the same accounts, and must not wait for each other in a circle."""
    ann, admin = channel.player(), channel.admin()
    await ann.slash("daily")
    await admin.slash("daily")
    for _ in range(8):
        await rig.wait(60)  # Resets are limited.
        await ann.given(1000)
        (question,) = (await admin.slash("bank reset")).answers

        gift, reset = await rig.at_once(
            ann.slash("give", player=admin.user, amount="1"),
            admin.press("Yes, reset everyone", question),
        )

        assert "Sorry" not in gift.told + reset.told
        assert await ann.money() == (500, 0)
