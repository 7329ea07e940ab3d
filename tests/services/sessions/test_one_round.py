"""An ordinary round, from the cogs down to the database."""


async def test_a_round_is_joined_bet_played_and_paid(rig, channel):
    rig.stack("10c 9c 7h 2d 9d Ks 8c")
    ann, bo = await channel.seated(2)

    await ann.slash("bet")
    assert await ann.money() == (400, 100)
    await bo.press("Bet $100")
    assert channel.table.screen.ranks == {"House": "7", "Ann": "10 2", "Bo": "9 9"}

    await ann.slash("hit")
    await ann.press("Stand")
    assert not channel.table.screen.is_showdown
    await bo.slash("stand")

    (showdown,) = channel.tables
    assert showdown.screen.ranks == {"House": "7 K", "Ann": "10 2 8", "Bo": "9 9"}
    assert [await ann.money(), await bo.money()] == [(600, 0), (600, 0)]


async def test_a_button_edits_the_table_in_the_request_that_answers_it(rig, channel):
    (ann,) = await channel.dealt(1, "10c 7h 2d Ks 3c")
    rig.discord.requests.clear()

    hit = await ann.press("Hit")

    assert [(one.route, one.verb) for one in rig.discord.requests] == [("response", "edit")]
    assert hit.answers == channel.tables
    assert channel.table.screen.ranks["Ann"] == "10 2 3"


async def test_bystanders_are_refused_in_private_and_draw_no_card(rig, channel):
    _, bo = await channel.dealt(2, "10c 9c 7h 2d 9d Ks 8c")
    before = channel.table.text

    early, stray = await rig.at_once(bo.press("Hit"), channel.player("Cy").press("Hit"))

    assert "not your turn" in early.told
    assert "/join" in stray.told
    await bo.slash("table")
    assert channel.table.text == before


async def test_a_round_outlasts_two_kills_with_its_cards_and_stake(rig, channel):
    ann = channel.player()
    rig.stack("10c 7h 2d Ks 8c")
    await ann.slash("bet")

    await rig.restart()
    await rig.restart()

    assert await ann.money() == (400, 100)
    await ann.press("Hit")
    assert channel.table.screen.ranks == {"House": "7", "Ann": "10 2 8"}
