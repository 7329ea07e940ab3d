"""Until the end, what the first player did makes no difference to anything that others see."""

import re
from dataclasses import replace

import pytest
from discord import app_commands

from bot.ui.controls import Action, Control
from tests.support.rig.duel import Match
from tests.support.rig.tournament import LOSE, WIN

CARD = re.compile("[♣♦♥♠]")
# Every amount of Ann's has these digits, and nothing else does.
HERS = re.compile(r"\b(370|1,370|630|1,740|260|740)\b")
ENDS_THE_DUEL = {"forgetme", "bank ban", "bank reset", "settings reset"}
DEALS_OTHER_CARDS = {"blackjack", "bet", "practice", "puzzle"}
REQUIRED = {"take": True, "amount": "1", "day": "daily", "time": "20:00", "zone": "UTC"}


def options_for(command, ann, round_id):
    values = REQUIRED | {"player": ann.user, "round": round_id}
    wanted = [
        one.name for one in command.parameters if one.required or one.name in ("player", "round")
    ]
    return {name: values[name] for name in wanted} if values.keys() >= set(wanted) else None


def all_of(call):
    return "\n".join(f"{one.content} {one.embeds} {list(one.buttons)}" for one in call.answers)


@pytest.mark.slow
@pytest.mark.parametrize("rounds", [2, 3], ids=["she has finished", "she has not"])
@pytest.mark.parametrize("who", ["the opponent", "an onlooker"])
async def test_no_command_or_button_tells_anything_of_the_first_players_rounds(
    rig, match, who, rounds
):
    ann, bo = await match.accepted(rounds=rounds, stake="100")
    card, table = match.card, await match.sit(ann)
    buttons = set(card.buttons.values())
    for _ in range(2):
        rig.stack("10 10 10 9")
        await ann.submit(await ann.press("Other…", table), "370")
        buttons |= set(table.buttons.values())
        await ann.press("Stand", table)
        buttons |= set(table.buttons.values())
    assert HERS.search(table.text)
    duel, round_ids = await match.stored(), await match.round_ids(ann)
    table_id = duel.players[0].stack.table_id
    snoop = bo if who == "the opponent" else match.admin
    others = {Action.PRACTICE, Action.PUZZLE, Action.FORGET, Action.RESET_SETTINGS}
    for action in set(Action) - others:
        for argument in ("", str(duel.id)):
            forged = Control(action, round_ids[-1], argument, live=True, table_id=table_id)
            buttons |= {forged.custom_id, replace(forged, live=False, table_id=None).custom_id}

    seen = []
    for custom_id in sorted(buttons):
        await rig.wait(0.3)
        call = await snoop._use(card, {"custom_id": custom_id}, 1)
        seen.append((custom_id, all_of(call)))
    for command in rig.bot.tree.walk_commands():
        name = command.qualified_name
        if (
            not isinstance(command, app_commands.Command)
            or name in ENDS_THE_DUEL | DEALS_OTHER_CARDS
        ):
            continue
        for round_id in (None, *round_ids) if command.get_parameter("round") else (None,):
            await rig.wait(0.3)
            if name != "status" and (options := options_for(command, ann, round_id)) is not None:
                seen.append((name, all_of(await snoop.slash(name, **options))))
    typing = snoop.slash("bet").mock(rig.bot, {})
    seen.append(("autocomplete", str(await rig.bot.get_cog("Blackjack").suggest_bets(typing, ""))))
    await match.redrawn()
    seen += [("the channel", f"{one.content} {one.embeds}") for one in match.public]

    assert {"verify", "review", "history", "stats", "table", "balance"} <= dict(seen).keys()
    secrets = [secret.hex()[:16] for secret in rig._stacker.secrets]
    for what, text in seen:
        assert not CARD.search(text), (what, text)
        assert not HERS.search(re.sub(r"[Rr]ound \d+", "", text)), (what, text)
        assert not any(secret in text for secret in secrets), what
        assert "checks out" not in text, what
    assert not (await match.stored()).is_over


async def test_ones_own_rounds_stay_sealed_and_tell_nothing_of_the_next(match):
    ann, _ = await match.accepted(rounds=2)
    table = await match.play(ann, 100, hand=WIN)
    assert "Verify" not in table.buttons
    for command in ("verify", "review"):
        (round_id,) = await match.round_ids(ann)
        assert "until both" in (await ann.slash(command, round=round_id)).told
    assert "until both" in (await ann.slash("verify")).told


async def test_going_broke_looks_like_taking_a_break(rig, channel):
    shown = []
    for hand in (WIN, LOSE):
        match = Match(channel.neighbour())
        ann, bo = await match.accepted()
        table = await match.play(ann, 500, 500, hand=hand)
        assert ("out of chips" in table.text) == (hand == LOSE)
        at_once = match.says
        later, own = await match.redrawn(), (await match.sit(bo)).screen.text
        shown.append([re.sub(r"<t:\d+", "", text) for text in (at_once, later, own)])
    assert shown[0] == shown[1]
