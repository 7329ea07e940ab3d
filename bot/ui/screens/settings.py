"""/settings. Each line begins with the option that changes it."""

from blackjack import Rules
from blackjack.money import dollars
from blackjack.rules import LIMIT_KEYS, RULE_KEYS
from bot.services.servers.settings import ServerSettings
from bot.ui.page import Page, card
from bot.ui.screens.coach import edge_sentence
from bot.ui.screens.rules import limits_phrase, limits_sentence
from bot.ui.text import channel_links, listed

_TABLE_KEYS = (
    "default_rules",
    "players_pick_rules",
    "pace",
    "turn_seconds",
    "bet_seconds",
    "pictures",
    "hints",
)
_MONEY_KEYS = ("starting_bankroll", "daily", "gifts", "rebuys", "rebuy_minutes")
_IN_DOLLARS = ("starting_bankroll", "daily")
_NEXT_ROUND = "Rules and clocks apply from each table's next round."


def _line(holder: object, key: str) -> str:
    value = getattr(holder, key)
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return f"`{key}` {f'${value:,}' if key in _IN_DOLLARS else value}"


def settings_page(settings: ServerSettings, *, changed: bool) -> Page:
    embed = card("Settings saved" if changed else "Settings", *_warnings(settings))
    sections = {
        "table": "\n".join(_line(settings, key) for key in _TABLE_KEYS),
        "rules": "\n".join(map(_preset_line, settings.rules.values())),
        "money": "\n".join(_line(settings, key) for key in _MONEY_KEYS),
        "channels": f"Tables open in {channel_links(settings.channels) or 'any channel'}",
    }
    for name, text in sections.items():
        embed.add_field(name=f"/settings {name}", value=text, inline=False)
    return Page(embed=embed.set_footer(text=_NEXT_ROUND))


def _preset_line(rules: Rules) -> str:
    changes = [_line(rules, key) for key in rules.departures()]
    return " · ".join([f"**{rules.preset}** {limits_phrase(rules)}", *changes])


def preset_page(
    settings: ServerSettings, preset: str, edge_percent: float, *, changed: bool
) -> Page:
    rules = settings.rules[preset]
    keys = [
        key for key in RULE_KEYS if key not in LIMIT_KEYS and (rules.soft_aces or key == "decks")
    ]
    shared = " Limits set here hold for every preset." if settings.limits else ""
    embed = card(
        f"{preset.title()} rules{' saved' if changed else ''}",
        edge_sentence(edge_percent),
        *_warnings(settings),
        "",
        limits_sentence(rules) + shared,
        *(_line(rules, key) for key in keys),
        footer=_NEXT_ROUND,
    )
    return Page(embed=embed)


def _warnings(settings: ServerSettings) -> list[str]:
    too_dear = [
        name
        for name, rules in settings.rules.items()
        if rules.min_bet_cents > settings.starting_cents
        and (settings.players_pick_rules or name == settings.default_rules)
    ]
    if not too_dear:
        return []
    return [
        f"⚠️ The starting bankroll, {dollars(settings.starting_cents)}, is below the minimum bet "
        f"of {listed(too_dear)}. New players can't play there until they have more."
    ]
