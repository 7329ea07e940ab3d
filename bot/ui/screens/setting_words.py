"""A setting's value, what it means for players, and why one is refused."""

from blackjack.invalid_rules import RuleFault
from blackjack.money import CENTS_PER_DOLLAR
from blackjack.rules import LIMIT_KEYS
from bot.language import Language, Phrase
from bot.services.refusals import BadSetting
from bot.services.servers.settings import ServerSettings
from bot.ui.text import escape

_IN_DOLLARS = ("starting_bankroll", "daily", *LIMIT_KEYS)
_PICTURES = {
    "always": Phrase("Tables now have a picture all through a round."),
    "showdown": Phrase("Tables now have a picture only at the showdown."),
    "off": Phrase("Tables and practice hands now have no pictures."),
}
_RULE_FAULTS = {
    RuleFault.MIN_ABOVE_MAX: Phrase("`min_bet` ({min_bet}) is above `max_bet` ({max_bet})."),
    RuleFault.LIMITS_OFF_STEP: Phrase(
        "`min_bet` ({min_bet}) and `max_bet` ({max_bet}) must be multiples of `bet_step` "
        "({bet_step})."
    ),
    RuleFault.NOT_FOR_SIMPLE: Phrase("The simple rules take only decks and bet limits."),
    RuleFault.DOUBLE_AFTER_SPLIT_NEEDS_BOTH: Phrase(
        "`double_after_split` needs double, and `split_hands` of 2 or more."
    ),
    RuleFault.DOUBLE_ON_NEEDS_DOUBLE: Phrase("`double_on` needs `double`."),
    RuleFault.RESPLIT_ACES_NEEDS_HANDS: Phrase("`resplit_aces` needs `split_hands` of 3 or more."),
    RuleFault.NO_PEEK_NEEDS_NATURALS: Phrase(
        "`peek:False` needs `blackjack_pays`: without it, there is no blackjack to check for."
    ),
    RuleFault.SURRENDER_NEEDS_PEEK: Phrase(
        "`surrender` needs `peek`, since it comes after the house has checked for blackjack."
    ),
}
"""Discord's own checks of each option's type and range leave no other within a player's reach."""


def setting_value(holder: object, key: str, language: Language) -> str:
    match getattr(holder, key):
        case bool(on):
            return language.say("yes" if on else "no", context="a setting")
        case int(dollars) if key in _IN_DOLLARS:
            return language.money(dollars * CENTS_PER_DOLLAR)
        case int(number):
            return language.number(number)
        case str(currency) if key == "currency":
            return escape(currency)
        case choice:
            return language.choice(str(choice))


def setting_line(holder: object, key: str, language: Language) -> str:
    return f"`{key}` {setting_value(holder, key, language)}"


def bad_setting_sentence(refusal: BadSetting, language: Language) -> str:
    if refusal.channel_limit:
        reason = language.plural(
            "At most {count} channel can be listed.",
            "At most {count} channels can be listed.",
            refusal.channel_limit,
        )
    elif (invalid := refusal.invalid) and invalid.fault and invalid.fault in _RULE_FAULTS:
        limits = {key: language.money(one * CENTS_PER_DOLLAR) for key, one in invalid.facts.items()}
        reason = language.say(_RULE_FAULTS[invalid.fault], **limits)
    else:
        reason = f"{escape(refusal.problem)}."
    return f"{language.say('Nothing was changed.')} {reason}"


def effect_sentence(settings: ServerSettings, key: str, language: Language) -> str:
    """What follows from an option of /settings table or /settings money having just been set."""
    rules, value = language.choice(settings.default_rules), setting_value(settings, key, language)
    match key, getattr(settings, key):
        case "default_rules", _ if settings.players_pick_rules:
            return language.say(
                "Every channel now plays {rules}, until a player there picks again.", rules=rules
            )
        case ("default_rules", _) | ("players_pick_rules", False):
            return language.say("Every table now plays {rules}.", rules=rules)
        case "players_pick_rules", _:
            return language.say("Players may now pick other rules for their table.")
        case "pace", _:
            return language.say(
                "Every channel's pace is now {pace}, until a player there picks again.",
                pace=f"`{value}`",
            )
        case "turn_seconds", _:
            return language.say(
                "From each table's next round, a decision may take {seconds} s.", seconds=value
            )
        case "bet_seconds", _:
            return language.say(
                "From each table's next round, bets close {seconds} s after the first.",
                seconds=value,
            )
        case "pictures", when:
            return language.say(_PICTURES[when])
        case "hints", on:
            return language.say(
                "Players may now ask for a hint." if on else "Players now get no hints."
            )
        case "starting_bankroll", _:
            return language.say(
                "New players start with {amount}. Existing bankrolls are unchanged: use "
                "`/bank reset` to start everyone afresh with that much.",
                amount=value,
            )
        case "daily", 0:
            return language.say("/daily is now off.")
        case "daily", _:
            return language.say("/daily now pays {amount}.", amount=value)
        case "gifts", on:
            return language.say(
                "Players may now /give each other money." if on else "/give is now off."
            )
        case "rebuys", on:
            return language.say("Broke players may now /rebuy." if on else "/rebuy is now off.")
        case "rebuy_minutes", _ if settings.rebuys:
            return language.say("A player now waits {minutes} min between rebuys.", minutes=value)
        case "rebuy_minutes", _:
            return language.say("That wait applies once `rebuys` is on again.")
        case "newcomer_days", 0:
            return language.say("New members may now give and stake duels at once.")
        case "newcomer_days", days:
            return language.plural(
                "For their first day here, members can play but can't give or stake a duel.",
                "For their first {count} days here, members can play but can't give or stake a "
                "duel.",
                days,
            )
        case "currency", _:
            return language.say(
                "Money is now written like this: {amount}. Nobody has more or less.",
                amount=language.money(settings.starting_cents),
            )
    raise KeyError(key)
