"""A setting's value, and what it means for players."""

from blackjack.money import dollars
from blackjack.rules import LIMIT_KEYS
from bot.services.servers.settings import ServerSettings

_IN_DOLLARS = ("starting_bankroll", "daily", *LIMIT_KEYS)
_PICTURES = {
    "always": "Tables now have a picture all through a round.",
    "showdown": "Tables now have a picture only at the showdown.",
    "off": "Tables and practice hands now have no pictures.",
}


def setting_value(holder: object, key: str) -> str:
    value = getattr(holder, key)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"${value:,}" if key in _IN_DOLLARS else str(value)


def setting_line(holder: object, key: str) -> str:
    return f"`{key}` {setting_value(holder, key)}"


def effect_sentence(settings: ServerSettings, key: str) -> str:
    """What follows from an option of /settings table or /settings money having just been set."""
    rules = settings.default_rules
    match key, getattr(settings, key):
        case "default_rules", _ if settings.players_pick_rules:
            return f"Every channel now plays {rules}, until a player there picks again."
        case ("default_rules", _) | ("players_pick_rules", False):
            return f"Every table now plays {rules}."
        case "players_pick_rules", _:
            return "Players may now pick other rules for their table."
        case "pace", pace:
            return f"Every channel's pace is now `{pace}`, until a player there picks again."
        case "turn_seconds", seconds:
            return f"From each table's next round, a decision may take {seconds} s."
        case "bet_seconds", seconds:
            return f"From each table's next round, bets close {seconds} s after the first."
        case "pictures", when:
            return _PICTURES[when]
        case "hints", on:
            return "Players may now ask for a hint." if on else "Players now get no hints."
        case "starting_bankroll", _:
            return (
                f"New players start with {dollars(settings.starting_cents)}. Existing bankrolls "
                "are unchanged: use `/bank reset` to start everyone afresh with that much."
            )
        case "daily", 0:
            return "/daily is now off."
        case "daily", _:
            return f"/daily now pays {dollars(settings.daily_cents)}."
        case "gifts", on:
            return "Players may now /give each other money." if on else "/give is now off."
        case "rebuys", on:
            return "Broke players may now /rebuy." if on else "/rebuy is now off."
        case "rebuy_minutes", minutes if settings.rebuys:
            return f"A player now waits {minutes:,} min between rebuys."
        case "rebuy_minutes", _:
            return "That wait applies once `rebuys` is on again."
    raise KeyError(key)
