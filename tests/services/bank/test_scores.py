"""/history, /stats and /leaderboard."""

from tests.support.simulated.past import (
    LOSS,
    PUSH,
    WIN,
    attached,
    open_accounts,
    play,
    ranked,
    said,
)
from tests.support.simulated.server import buttons_of, text_of
from tests.support.storage import sql


def lines_of(result):
    return result.response.embeds[0].description.splitlines()


async def test_history_lists_ones_own_movements_newest_first(either):
    (ann, bo), admin = either.players(2), either.admin()
    await play(either, ann, LOSS)
    lost_round = either.screen().round_id
    await ann.slash("daily")
    await ann.slash("give", player=bo, amount="25")
    await admin.slash("bank take", player=ann, amount="5")
    history = await ann.slash("history")
    expected = [
        ("−$5", "Admin", "$870"),
        ("−$25", "to Bo", "$875"),
        ("+$500", "Daily", "$900"),
        ("−$100", f"Round {lost_round}", "$400"),
        ("+$500", "Starting", "$500"),
    ]
    assert history.ephemeral
    for line, words in zip(lines_of(history), expected, strict=True):
        assert all(word in line for word in words), line
    assert "from Ann" in await said(bo, "history")


async def test_history_pages_hold_every_movement_once(either):
    ann, admin = either.player("Ann"), either.admin()
    for dollars in range(1, 12):
        await admin.slash("bank grant", player=ann, amount=str(dollars))
    first = await ann.slash("history")
    lines = lines_of(first)
    assert buttons_of(first.response.message) == {"Previous": False, "Next": True}
    second = await ann.press("Next", first.response)
    assert buttons_of(second.response.message) == {"Previous": True, "Next": False}
    amounts = [line.split("**")[1] for line in lines + lines_of(second)]
    assert amounts == [f"+${dollars}" for dollars in (*range(11, 0, -1), 500)]


async def test_stats_count_hands_money_and_streaks(either):
    ann, bo = either.players(2)
    await either.admin().slash("settings table", default_rules="casino")
    either.stack("A 9 K 7")
    await ann.slash("bet", amount="100")
    await play(either, ann, WIN, PUSH, WIN, LOSS, LOSS, amount="20")
    text = await said(bo, "stats", player=ann)
    for fact in ("**6** played", "3 won (50%)", "2 lost", "1 pushed", "1 natural"):
        assert fact in text
    for fact in ("+$150", "biggest win $150", "Now: 2 rounds lost", "Longest: 3 won, 2 lost"):
        assert fact in text


async def test_a_split_counts_as_two_hands_and_its_21_is_no_natural(server):
    ann = server.player("Ann")
    await server.admin().slash("settings table", default_rules="casino")
    server.stack("A 10 A 9 K 5")
    await ann.slash("bet", amount="100")
    await ann.slash("split")
    text = await said(ann, "stats")
    for fact in ("**2** played", "1 won", "1 lost", "0 naturals", "Net **$0**"):
        assert fact in text


async def test_stats_chart_the_bankroll_once_it_has_moved(server):
    ann = server.player("Ann")
    blank = await ann.slash("stats")
    assert "No hands" in text_of(blank)
    assert not blank.response.attachments
    await play(server, ann, WIN, WIN, LOSS)
    stats = await ann.slash("stats")
    assert attached(server, stats)[1].startswith(b"\x89PNG")
    alt = stats.response.attachments[0].description
    assert alt.index("$500") < alt.index("$600") < alt.index("$700")


async def test_boards_rank_by_winnings_by_default_or_by_bankroll_with_stakes(either):
    ann, bo, cy = either.players(3)
    for player, cards in ((ann, LOSS), (bo, WIN)):
        await play(either, player, cards)
        await player.slash("leave")
    await cy.slash("daily")
    either.stack(WIN)
    await cy.slash("bet")
    winnings = await ann.slash("leaderboard")
    assert ranked(winnings) == [("Bo", "+$100"), ("Ann", "−$100")]
    assert "#2" in text_of(winnings)
    bankrolls = await ann.slash("leaderboard", by="bankroll")
    assert ranked(bankrolls) == [("Cy", "$1,000"), ("Bo", "$600"), ("Ann", "$400")]


async def test_a_right_to_left_name_cannot_reorder_its_line(server):
    player, isolated = server.player("محمد"), "\u200e\u2068محمد\u2069\u200e"
    await play(server, player, WIN)
    assert f"**1 · {isolated}**" in server.screen().text
    (line,) = [one for one in lines_of(await player.slash("leaderboard")) if "محمد" in one]
    assert line.index(isolated) < line.index("+$100")


async def test_stats_name_no_biggest_win_before_the_first(server):
    ann = server.player("Ann")
    await play(server, ann, LOSS)
    shown = text_of(await ann.slash("stats"))
    assert "−$100" in shown
    assert "biggest win" not in shown


async def test_win_rate_and_skill_need_twenty_hands_and_decisions(either):
    await open_accounts(either, 3)
    for totals in [(1, 19, 19, 0), (2, 20, 5, 200_000), (3, 40, 20, 800_000)]:
        await sql(
            either.database,
            "UPDATE stats SET hands = $2, decisions = $2, wins = $3, mistakes_microbets = $4"
            " WHERE account_id = $1",
            *totals,
        )
    ann = either.player("Ann")
    for board, expected in {
        "win_rate": [("Guest 3", "50.0%"), ("Guest 2", "25.0%")],
        "skill": [("Guest 3", "4.50%"), ("Guest 2", "6.00%")],  # With a bet added to each.
    }.items():
        shown = await ann.slash("leaderboard", by=board)
        assert [(name, score.split()[0]) for name, score in ranked(shown)] == expected
        assert "20" in lines_of(shown)[-1]


async def test_pages_list_tied_players_once_and_agree_with_the_askers_rank(either):
    await open_accounts(either, 19)
    ann = either.player("Ann")
    await ann.slash("join")
    first = await ann.slash("leaderboard", by="bankroll")
    names = [name for name, _ in ranked(first)]
    assert "#20" in text_of(first)
    last = await ann.press("Next", first.response)
    names += [name for name, _ in ranked(last)]
    assert names == [*(f"Guest {number}" for number in range(1, 20)), "Ann"]
    assert buttons_of(last.response.message) == {"Previous": True, "Next": False}


async def test_turning_someone_elses_page_gives_a_private_copy(server):
    await open_accounts(server, 11)
    ann, bo = server.players(2)
    anns = await ann.slash("leaderboard", by="bankroll")
    bos = await bo.press("Next", anns.response)
    assert bos.ephemeral
    assert (len(ranked(anns)), len(ranked(bos))) == (10, 1)


async def test_a_member_who_left_is_still_listed_by_name_and_only_in_that_server(either):
    ann, bo = either.players(2)
    await play(either, ann, WIN)
    either.guild.remove_member(ann)
    assert ranked(await bo.slash("leaderboard")) == [("Ann", "+$100")]
    visitor = bo.at(either.channel_abroad())
    assert ranked(await visitor.slash("leaderboard")) == []


async def test_a_name_made_of_markup_is_listed_as_typed(server):
    trickster = server.player("**@everyone** <@1>")
    await trickster.slash("daily")
    text = await said(trickster, "leaderboard", by="bankroll")
    assert r"\*\*\@everyone\*\* \<\@1\>" in text
