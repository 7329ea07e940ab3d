"""/settings. Each line begins with the option that changes it."""

from collections.abc import Collection, Iterator

from blackjack import CASINO, Rules
from blackjack.money import dollars
from blackjack.rules import LIMIT_KEYS, RULE_KEYS
from bot.language import ENGLISH, Language
from bot.services.servers.settings import PICKABLE, ServerSettings
from bot.ui.page import Page, card
from bot.ui.screens.coach import edge_sentence
from bot.ui.screens.languages import language_lines
from bot.ui.screens.rules import limits_phrase, limits_sentence
from bot.ui.screens.setting_words import effect_sentence, setting_line, setting_value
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
_NEXT_ROUND = "Rules and clocks apply from each table's next round."
_SAVED, _UNCHANGED = "Settings saved", "Nothing was changed"
_ALL_OPEN = "The list is empty, so all channels are now open. Use `add` to limit them."


def _differences(
    before: object, after: object, keys: Collection[str], asked: Collection[str] = ()
) -> Iterator[str]:
    for key in keys:
        if getattr(before, key) != getattr(after, key):
            yield f"{setting_line(before, key)} → **{setting_value(after, key)}**"
        elif key in asked:
            yield f"`{key}` was already {setting_value(after, key)}."


def settings_page(settings: ServerSettings, language: Language = ENGLISH) -> Page:
    embed = card("Settings", *_warnings(settings))
    links = channel_links(settings.channels)
    sections = {
        "table": "\n".join(setting_line(settings, key) for key in _TABLE_KEYS),
        "rules": "\n".join(map(_preset_line, settings.rules.values())),
        "money": "\n".join(setting_line(settings, key) for key in _MONEY_KEYS),
        "channels": f"Tables open in {links}. Elsewhere, I answer privately."
        if links
        else "Tables open in any channel.",
        "language": "\n".join(language_lines(settings, language)),
    }
    for name, text in sections.items():
        embed.add_field(name=f"/settings {name}", value=text, inline=False)
    return Page(embed=embed.set_footer(text=_NEXT_ROUND))


def _preset_line(rules: Rules) -> str:
    changes = [setting_line(rules, key) for key in rules.departures()]
    return " · ".join([f"**{rules.preset}** {limits_phrase(rules)}", *changes])


def changed_page(before: ServerSettings, after: ServerSettings, asked: Collection[str]) -> Page:
    """What has changed, and its effect."""
    keys = (*_TABLE_KEYS, *_MONEY_KEYS)
    # Setting a default replaces players' picks, even if it was that already.
    effects = [
        effect_sentence(after, key)
        for key in keys
        if getattr(before, key) != getattr(after, key) or (key in asked and key in PICKABLE)
    ]
    embed = card(
        _SAVED if effects else _UNCHANGED,
        *_differences(before, after, keys, asked),
        *dict.fromkeys(effects),
        *_warnings(after),
    )
    return Page(embed=embed)


def reset_page(before: ServerSettings, after: ServerSettings, language: Language = ENGLISH) -> Page:
    """Only what a reset has changed."""
    sections = {
        "table": list(_differences(before, after, _TABLE_KEYS)),
        "rules": [
            " · ".join([f"**{name}**", *changes])
            for name, rules in after.rules.items()
            if (changes := list(_differences(before.rules[name], rules, RULE_KEYS)))
        ],
        "money": list(_differences(before, after, _MONEY_KEYS)),
        "channels": [_ALL_OPEN] if before.channels else [],
        "language": [
            line
            for line in language_lines(after, language)
            if line not in language_lines(before, language)
        ],
    }
    picks = "Any rules or pace that players had picked for a channel are cleared."
    if not any(sections.values()):
        return Page(f"Every setting was at its default, so there was nothing to reset.\n{picks}")
    embed = card("Settings reset", picks, *_warnings(after))
    for name, lines in sections.items():
        if lines:
            embed.add_field(name=f"/settings {name}", value="\n".join(lines), inline=False)
    return Page(embed=embed.set_footer(text=_NEXT_ROUND))


def channels_page(
    before: ServerSettings, after: ServerSettings, add: int | None, remove: int | None
) -> Page:
    lines = []
    if add in before.channels and add in after.channels:
        lines.append(f"<#{add}> was already on the list.")
    if remove and remove not in before.channels:
        lines.append(f"<#{remove}> wasn't on the list.")
    links = channel_links(after.channels)
    if set(after.channels) == set(before.channels):
        lines.append(
            f"Tables still open only in {links}."
            if links
            else "Tables still open in every channel. Use `add` to limit them."
        )
        return Page(embed=card(_UNCHANGED, *lines))
    lines.append(
        f"Tables now open only in {links}, threads included. A table anywhere else closes after "
        "its round, and commands such as /daily and /leaderboard answer privately there."
        if links
        else _ALL_OPEN
    )
    return Page(embed=card(_SAVED, *lines))


def preset_page(
    before: ServerSettings,
    after: ServerSettings,
    preset: str,
    edge_percent: float,
    *,
    asked: Collection[str],
) -> Page:
    """What was asked for and its effect or, if nothing was, all of the preset's rules."""
    rules, name = after.rules[preset], preset.title()
    if not asked:
        keys = [
            key
            for key in RULE_KEYS
            if key not in LIMIT_KEYS and (rules.soft_aces or key == "decks")
        ]
        shared = " Limits set here hold for every preset." if after.limits else ""
        lines = ["", limits_sentence(rules) + shared, *(setting_line(rules, key) for key in keys)]
        edge = edge_sentence(edge_percent)
        return Page(
            embed=card(f"{name} rules", edge, *_warnings(after), *lines, footer=_NEXT_ROUND)
        )
    saved = after.rules != before.rules
    embed = card(
        f"{name} rules saved" if saved else f"{name} rules: nothing was changed",
        *_differences(before.rules[preset], rules, RULE_KEYS, asked),
        *_new_limits(before, after),
        *_rule_consequences(before.rules[preset], after, asked),
        edge_sentence(edge_percent),
        *_warnings(after),
        footer=_NEXT_ROUND if saved else None,
    )
    return Page(embed=embed)


def _new_limits(before: ServerSettings, after: ServerSettings) -> list[str]:
    lines = [
        f"**{name}**: {limits_sentence(rules)}"
        for name, rules in after.rules.items()
        if any(getattr(before.rules[name], key) != getattr(rules, key) for key in LIMIT_KEYS)
    ]
    return ["Limits set here hold for every preset.", *lines] if lines else []


def _rule_consequences(
    before: Rules, settings: ServerSettings, asked: Collection[str]
) -> Iterator[str]:
    preset, default = before.preset, settings.default_rules
    rules = settings.rules[preset]
    if before.naturals and not rules.naturals:
        yield "21 in two cards is now an ordinary 21, and wins even money."
    if before.double_after_split > rules.double_after_split and "double_after_split" not in asked:
        yield "Doubling after a split comes back when doubling and splitting are both on."
    if not set(asked) - set(LIMIT_KEYS):
        return
    if preset != default:
        yield (
            f"Shared tables still play {default}, the default, unless a player picks {preset}."
            if settings.players_pick_rules
            else f"Tables still play {default}, the default, and players can't pick {preset}."
        )
        yield f"To switch them all, use `/settings table default_rules:{preset}`."
    if settings.players_pick_rules and preset == CASINO.preset:
        yield "/blackjack plays these rules, unless a player picks others."
    elif settings.players_pick_rules:
        yield f"/blackjack is as it was: it plays casino, unless a player picks {preset}."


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
