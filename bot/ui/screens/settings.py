"""/settings. Each line begins with the option that changes it."""

from collections.abc import Collection, Iterator

from blackjack import CASINO, Rules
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
_IN_DOLLARS = ("starting_bankroll", "daily", *LIMIT_KEYS)
_NEXT_ROUND = "Rules and clocks apply from each table's next round."
_UNCHANGED = "Nothing was changed"


def _value(holder: object, key: str) -> str:
    value = getattr(holder, key)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"${value:,}" if key in _IN_DOLLARS else str(value)


def _line(holder: object, key: str) -> str:
    return f"`{key}` {_value(holder, key)}"


def _differences(
    before: object, after: object, keys: Collection[str], asked: Collection[str]
) -> Iterator[str]:
    for key in keys:
        if getattr(before, key) != getattr(after, key):
            yield f"{_line(before, key)} → **{_value(after, key)}**"
        elif key in asked:
            yield f"`{key}` was already {_value(after, key)}."


def settings_page(settings: ServerSettings, title: str = "Settings", *lines: str) -> Page:
    embed = card(title, *lines, *_warnings(settings))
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


def changed_page(
    before: ServerSettings, after: ServerSettings, asked: Collection[str] = ()
) -> Page:
    """What has changed, what that leaves as it was, and then every setting."""
    return settings_page(
        after,
        _UNCHANGED if after == before else "Settings saved",
        *_differences(before, after, (*_TABLE_KEYS, *_MONEY_KEYS), asked),
        *_consequences(before, after),
    )


def _consequences(before: ServerSettings, after: ServerSettings) -> Iterator[str]:
    def was_set(key: str) -> bool:
        return after.defaults_set.get(key, 0) > before.defaults_set.get(key, 0)

    if before.players_pick_rules and not after.players_pick_rules:
        yield f"Every table now plays {after.default_rules}."
    elif was_set("default_rules") and after.players_pick_rules:
        yield f"Every channel now plays {after.default_rules}, until a player there picks again."
    if was_set("pace"):
        yield f"Every channel's pace is now `{after.pace}`, until a player there picks again."
    if after.starting_bankroll != before.starting_bankroll:
        yield (
            f"New players start with {dollars(after.starting_cents)}. Existing bankrolls are "
            "unchanged: use `/bank reset` to start everyone afresh with that much."
        )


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
        where = f"only in {links}" if links else "in every channel. Use `add` to limit them"
        return settings_page(after, _UNCHANGED, *lines, f"Tables still open {where}.")
    if links:
        lines.append(
            f"Tables now open only in {links}, threads included. A table anywhere else closes "
            "after its round."
        )
    else:
        lines.append("The list is empty, so all channels are now open. Use `add` to limit them.")
    return settings_page(after, "Settings saved", *lines)


def preset_page(
    before: ServerSettings,
    after: ServerSettings,
    preset: str,
    edge_percent: float,
    *,
    asked: Collection[str],
) -> Page:
    rules = after.rules[preset]
    keys = [
        key for key in RULE_KEYS if key not in LIMIT_KEYS and (rules.soft_aces or key == "decks")
    ]
    title = f"{preset.title()} rules"
    if asked:
        title = f"{title} saved" if after.rules != before.rules else f"{title}: nothing was changed"
    shared = " Limits set here hold for every preset." if after.limits else ""
    embed = card(
        title,
        *_differences(before.rules[preset], rules, RULE_KEYS, asked),
        *_rule_consequences(before.rules[preset], after, asked),
        edge_sentence(edge_percent),
        *_warnings(after),
        "",
        limits_sentence(rules) + shared,
        *(_line(rules, key) for key in keys),
        footer=_NEXT_ROUND,
    )
    return Page(embed=embed)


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
        which, unless = "Shared tables", f"unless a player picks {preset}"
        if not settings.players_pick_rules:
            which, unless = "Tables", f"and players can't pick {preset}"
        yield (
            f"{which} still play {default}, the default, {unless}. To switch them all, use "
            f"`/settings table default_rules:{preset}`."
        )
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
