"""A server's currency is users' text: it stays as typed everywhere, and can be typed back."""

import csv
import io
from dataclasses import replace

import pytest

from bot.language import ENGLISH, Language
from bot.services.servers.settings import ServerSettings
from bot.ui.pictures import draw_table
from bot.ui.readers import language_for
from tests.support.scenes import stacked
from tests.support.simulated.past import WIN, attached, confirm, said
from tests.support.simulated.server import buttons_of, text_of

ARABIC = "دينار"
IN_ORDER = f"\u200e\u2068{ARABIC}\u2069\u200e"
# As typed, in Markdown, on a button, and in the export.
CURRENCIES = [
    ("@everyone", r"\@everyone", "@everyone", "'@everyone"),
    ("**", r"\*\*", "**", "'**"),
    ("=1+1", "=1+1", "=1+1", "'=1+1"),
    (ARABIC, IN_ORDER, IN_ORDER, ARABIC),
    ("{amount}`", r"{amount}\`", "{amount}`", "'{amount}`"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "in_text", "on_button", "exported"), CURRENCIES)
async def test_it_stays_text_on_every_screen(server, typed, in_text, on_button, exported):
    (ann, bo), admin = server.players(2), server.admin()

    def check(text):
        assert f"\xa0{in_text}" in text
        assert "$" not in text
        assert typed == in_text or f"\xa0{typed}" not in text

    check((await said(admin, "settings money", currency=typed)).replace("`currency` $", ""))
    check(await said(admin, "settings show"))
    check(await said(ann, "daily"))
    check(await said(ann, "give", player=bo, amount=f"1 {typed}"))
    check(await said(admin, "bank grant", player=bo, amount=f"1,000\xa0{on_button}"))
    assert f"**1,501\xa0{in_text}**" in await said(bo, "balance")

    await ann.slash("join")
    assert f"Bet 100\xa0{on_button}" in buttons_of(server.table())
    check(await said(ann, "bet", amount="3"))
    server.stack(WIN)
    await ann.slash("bet", amount=f"100{typed}")
    await ann.slash("deal")
    await ann.slash("stand")
    assert f"+100\xa0{in_text}" in text_of(server.table())
    for command in ("history", "stats", "leaderboard", "rules"):
        check(await said(ann, command))
    check(await said(admin, "bank history", player=ann))
    check(await said(admin, "tournament create", prize=1_000))
    challenge = await ann.slash("challenge", player=bo, stake=f"5 {typed}")
    check(text_of(challenge))
    await bo.press("Decline", challenge.response)

    file = attached(server, await admin.slash("bank export"))
    rows = list(csv.DictReader(io.StringIO(file[1].decode("utf-8-sig"))))
    assert [(one["bankroll"], one["currency"]) for one in rows] == [
        ("1099.00", exported),
        ("1501.00", exported),
    ]
    await confirm(admin, "bank reset", "Yes, reset everyone")
    check(await said(admin, "bank import", file=file))
    for request in server.env.http_requests:
        body = request.json.get("data", request.json) if isinstance(request.json, dict) else {}
        assert "everyone" not in (body or {}).get("allowed_mentions", {}).get("parse", ())


@pytest.mark.parametrize("typed", ["000", ".5", " ", "\u200b", "\u0301", "thirteen char"])
async def test_one_that_is_blank_long_or_a_number_is_refused(channel, typed):
    assert (
        "not just a number" in (await channel.admin().slash("settings money", currency=typed)).told
    )
    assert "**$500**" in (await channel.player().slash("balance")).told


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("€", "€500"), ("🪙", "500\xa0🪙"), (" gold\n\u202ebars ", "500\xa0gold bars")],
)
async def test_it_is_tidied_and_lasts_until_the_settings_are_reset(rig, channel, typed, shown):
    ann, admin = channel.player(), channel.admin()
    await admin.slash("settings money", currency=typed)
    await rig.restart()
    assert f"**{shown}**" in (await ann.slash("balance")).told
    assert "**$500**" in (await ann.at(rig.new_channel()).slash("balance")).told
    await admin.press("Yes, reset settings", (await admin.slash("settings reset")).answers[0])
    assert "**$500**" in (await ann.slash("balance")).told


@pytest.mark.parametrize(
    ("currency", "is_drawn"), [("€", True), ("**", True), (ARABIC, False), ("W" * 12, False)]
)
def test_a_picture_draws_it_as_typed_or_leaves_it_out(currency, is_drawn):
    language = language_for(ServerSettings(currency=currency))
    scene = stacked("9♠ 7♦ 8♥ K♣", "stand")
    picture = draw_table(replace(scene, language=language))
    plain = Language(ENGLISH.catalogue, currency, currency) if is_drawn else ENGLISH.chips
    assert picture.png == draw_table(replace(scene, language=plain)).png
    assert (picture.png != draw_table(replace(scene, language=ENGLISH.chips)).png) == is_drawn
    assert currency in picture.alt
