"""What a player is told when they are turned down: why, and what to do instead."""

from collections.abc import Callable
from typing import Any

from blackjack import IllegalMove, Objection
from blackjack.money import dollars
from bot.services.refusals import Reason, Refusal
from bot.services.servers.settings import ServerSettings
from bot.ui.controls import REBUY_BUTTON, bet_button
from bot.ui.page import Page
from bot.ui.screens.rules import limits_sentence, terms_phrase
from bot.ui.text import bold_names, channel_links, escape, relative_time

SENTENCES = {
    Reason.TABLE_FULL: "All seven seats are taken. Wait for one, or /join in another channel.",
    Reason.WRONG_CHANNEL: "Tables can't open here. This server plays in {channels}. "
    "An admin can change that with `/settings channels`.",
    Reason.NO_TABLE: "There's no table open here. Use /join to open one, or /bet to play at once.",
    Reason.NOT_SEATED: "You're not at this table. Use /join to take a seat.",
    Reason.ALREADY_LEFT: "You have no seat here to give up. Use /join if you want one.",
    Reason.THEY_ARE_NOT_SEATED: "{name} isn't at this table. Use /table to see who is.",
    Reason.OLD_BUTTON: "That round is over. Use /table to see the table as it is now.",
    Reason.OLD_BET_BUTTON: "That button's round has been played, so nothing was staked. "
    "Use /table to see the table as it is now.",
    Reason.DOUBLE_CLICK: "That came before your last move was shown, so it was ignored. "
    "Check your hand, then move again.",
    Reason.BAD_BET: "That isn't a bet I can take. {rules} Try `/bet min`.",
    Reason.BET_TOO_DEAR: "You have {funds_cents}, so you can't bet {cents}. {rules}",
    Reason.BROKE: "You have {funds_cents}, which is less than the minimum. {rules}",
    Reason.ALREADY_DEALT: "The cards are already dealt. You can bet again after the showdown.",
    Reason.SEATED_WITHOUT_BET: "This round is already dealt, so nothing was staked. "
    "You have a seat for the next: bet after the showdown.",
    Reason.BET_FIRST: "No cards have been dealt yet. Place a bet first, with /bet.",
    Reason.OTHERS_TO_BET: "Still waiting for {names} to bet. "
    "The cards come when they do, or when the clock runs out.",
    Reason.NOT_DEALT: "No cards have been dealt yet. They come when the others have bet.",
    Reason.WAITING_FOR_FRIENDS: "No cards have been dealt yet. Press **Deal now** to start alone.",
    Reason.ILLEGAL_MOVE: "{illegal}",
    Reason.HINTS_OFF: "Hints are off in this server. Use /review after the round instead.",
    Reason.RULES_FIXED_BY_SERVER: "This server's admins choose the rules. "
    "This table plays {terms}: see /rules.",
    Reason.RULES_FROZEN: "A bet is down, so this round plays {terms}. "
    "Ask again after the showdown.",
    Reason.NOT_LONGEST_SEATED: "This table plays {terms}. "
    "{name} has been seated longest, and can change that between rounds.",
    Reason.REBUYS_OFF: "Rebuys are off in this server. {settings}",
    Reason.REBUY_NOT_NEEDED: "You still have {funds_cents}, enough to /bet. "
    "Rebuys are for when you can't.",
    Reason.REBUY_WHILE_STAKED: "You still have {held_cents} on a table. "
    "Finish that round, then rebuy if you need to.",
    Reason.REBUY_TOO_SMALL: "A rebuy only tops you up to {starting_cents}, and you have that. "
    "Try a table with a lower minimum.",
    Reason.REBUY_TOO_SOON: "You can rebuy again {next_at}. Until then, you're welcome to watch.",
    Reason.DAILY_OFF: "/daily is off in this server. {settings}",
    Reason.DAILY_CLAIMED: "You've had today's. The next one is ready {next_at}.",
    Reason.GIFTS_OFF: "Gifts are off in this server. An admin can use `/bank grant`.",
    Reason.GIFT_TO_SELF: "You can't give to yourself. Pick another player.",
    Reason.GIFT_TOO_LARGE: "You can only give what you have above {kept_cents}, "
    "not counting stakes. Right now that's {spare_cents}.",
    Reason.BOTS_HAVE_NO_BANKROLL: "Bots have no bankroll. Pick a person.",
    Reason.BAD_AMOUNT: "That isn't an amount I can use. Write it like `100`, `1,000` or `2.5k`.",
    Reason.BANKROLL_FULL: "That would take the bankroll past {most_cents}, the most it can be "
    "given. Nothing was moved.",
    Reason.TAKE_TOO_LARGE: "{name} has only {funds_cents} to spend. Take less, or use `/bank set`.",
    Reason.STAKE_HELD: "You have {held_cents} on a table, here or elsewhere. "
    "Finish the round or /leave, then try again.",
    Reason.NO_ROUND_YET: "There's no finished round to look at yet. Play one with /bet.",
    Reason.NO_SUCH_ROUND: "No round {round_id} was played here. "
    "A round's number is at the foot of its table, and in /history.",
    Reason.ROUND_UNDER_WAY: "Round {round_id} is still under way, or yet to be dealt. "
    "Ask again after its showdown.",
    Reason.NOT_YOUR_ROUND: "You didn't play in round {round_id}. Use /review for your last round.",
    Reason.BAD_SETTING: "Nothing was changed: {problem}.",
    Reason.SERVERS_ONLY: "That only works in a server. Here, try /stats or /balance.",
    Reason.NEEDS_PERMISSION: "That needs the **{permission}** permission. Ask someone who has it.",
    Reason.TOO_MANY_AT_ONCE: "You have {limit} commands under way, which is the limit. "
    "Wait a moment, then try again.",
}

OBJECTIONS = {
    Objection.ROUND_OVER: "That round is over. Use /bet to play the next.",
    Objection.NOT_IN_ROUND: "You're not in this round. You can bet after the showdown.",
    Objection.NOT_IN_RULES: "This table's rules don't have that move. See /rules.",
    Objection.INSURANCE_FIRST: "Insurance comes first. Waiting for {names} to answer.",
    Objection.INSURANCE_CLOSED: "Insurance is only offered straight after the deal, "
    "when the house shows an ace. Play your hand instead.",
    Objection.ALREADY_ANSWERED: "You've answered. Waiting for {names}.",
    Objection.HAND_FINISHED: "Your hand is finished. Waiting for {names}.",
    Objection.NOT_YOUR_TURN: "It's not your turn yet. Waiting for {names}.",
    Objection.FIRST_TWO_CARDS_ONLY: "You can only {move} on your first two cards. Hit or stand.",
    Objection.NOT_AFTER_SPLIT: "You can't {move} after a split here. Hit or stand.",
    Objection.NOT_A_PAIR: "You can only split two cards of equal value. Pick another move.",
    Objection.TOO_MANY_HANDS: "You have as many hands as this table allows. Pick another move.",
    Objection.CANNOT_AFFORD: "You have {funds_cents} left, not enough to {move}. "
    "Pick another move.",
}


_ANSWER_INSURANCE = "Insurance comes first: press **Insure** or **No insurance**."
_DECLINE_INSURANCE = "You have {funds_cents} left, not enough to insure. Press **No insurance**."


def _other_money(settings: ServerSettings) -> str:
    if settings.daily:
        return "Try /daily."
    return "If you go broke, use /rebuy." if settings.rebuys else "Ask an admin for more money."


def _objection(illegal: IllegalMove, must_answer: bool) -> str:
    if must_answer and illegal.objection is Objection.INSURANCE_FIRST:
        return _ANSWER_INSURANCE
    if must_answer and illegal.objection is Objection.CANNOT_AFFORD:
        return _DECLINE_INSURANCE
    return OBJECTIONS[illegal.objection]


_FORMATS: dict[str, Callable[[Any], str]] = {
    "cents": dollars,
    "at": relative_time,
    "name": lambda name: bold_names([name]),
    "names": bold_names,
    "channels": channel_links,
    "rules": limits_sentence,
    "terms": terms_phrase,
    "settings": _other_money,
    "problem": escape,
}


def explain(refusal: Refusal) -> Page:
    """A fact is formatted by the last word of its name, so `held_cents` becomes dollars."""
    facts: dict[str, Any] = refusal.facts
    words = {name: _FORMATS.get(name.split("_")[-1], str)(fact) for name, fact in facts.items()}
    if isinstance(illegal := facts.get("illegal"), IllegalMove):
        words["illegal"] = _objection(illegal, facts["must_answer"]).format(
            move=illegal.move, **words
        )
    text = SENTENCES[refusal.reason].format(**words)
    if refusal.reason is not Reason.BROKE:
        return Page(text, rows=[[bet_button(*facts["offer"])]] if facts.get("offer") else [])
    if no_rebuy := facts["no_rebuy"]:
        return Page(f"{text} {explain(no_rebuy).content}")
    offer = f"{text} Press **Rebuy** to top up to {words['starting_cents']}."
    return Page(offer, rows=[[REBUY_BUTTON]])


def apology(reference: str, storage_failed: bool) -> Page:
    trouble = "I couldn't reach my records" if storage_failed else "something went wrong on my side"
    return Page(
        f"Sorry, {trouble}. Your money is safe. Check /table or /balance, then try again.\n"
        f"-# If it keeps happening, give whoever hosts me this reference: `{reference}`"
    )
