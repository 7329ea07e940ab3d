"""/settings. Each line begins with the option that changes it."""

from collections.abc import Collection, Iterator, Mapping

import discord

from blackjack import CASINO, Rules
from blackjack.rules import LIMIT_KEYS, RULE_KEYS
from bot.language import Language, Phrase
from bot.services.servers.settings import PICKABLE, ServerSettings
from bot.ui.page import Page, titled
from bot.ui.screens.coach import edge_sentence
from bot.ui.screens.languages import language_lines
from bot.ui.screens.rules import limits_phrase, limits_sentence
from bot.ui.screens.setting_words import effect_sentence, setting_line, setting_value
from bot.ui.text import channel_links

_TABLE_KEYS = (
    "default_rules",
    "players_pick_rules",
    "pace",
    "turn_seconds",
    "bet_seconds",
    "pictures",
    "hints",
)
_MONEY_KEYS = (
    "starting_bankroll",
    "daily",
    "gifts",
    "rebuys",
    "rebuy_minutes",
    "newcomer_days",
    "currency",
)
_NEXT_ROUND = Phrase("Rules and clocks apply from each table's next round.")
_SAVED = Phrase("Settings saved", context="title")
_UNCHANGED = Phrase("Nothing was changed", context="title")
_ALL_OPEN = Phrase("The list is empty, so all channels are now open. Use `add` to limit them.")
_SHARED_LIMITS = Phrase("Limits set here hold for every preset.")


def _differences(
    before: object, after: object, keys: Collection[str], asked: Collection[str], language: Language
) -> Iterator[str]:
    for key in keys:
        value = setting_value(after, key, language)
        if getattr(before, key) != getattr(after, key):
            yield f"{setting_line(before, key, language)} → **{value}**"
        elif key in asked:
            yield language.say("{option} was already {value}.", option=f"`{key}`", value=value)


def _in_sections(
    embed: discord.Embed, sections: Mapping[str, list[str]], language: Language
) -> Page:
    for name, lines in sections.items():
        if lines:
            embed.add_field(name=f"/settings {name}", value="\n".join(lines), inline=False)
    return Page(embed=embed.set_footer(text=language.say(_NEXT_ROUND)))


def settings_page(settings: ServerSettings, language: Language) -> Page:
    if links := channel_links(settings.channels, language):
        where = language.say(
            "Tables open in {channels}. Elsewhere, I answer privately.", channels=links
        )
    else:
        where = language.say("Tables open in any channel.")
    sections = {
        "table": [setting_line(settings, key, language) for key in _TABLE_KEYS],
        "rules": [_preset_line(rules, language) for rules in settings.rules.values()],
        "money": [setting_line(settings, key, language) for key in _MONEY_KEYS],
        "channels": [where],
        "language": language_lines(settings, language),
    }
    embed = titled(language.say("Settings", context="title"), *_warnings(settings, language))
    return _in_sections(embed, sections, language)


def _preset_line(rules: Rules, language: Language) -> str:
    changes = [setting_line(rules, key, language) for key in rules.departures()]
    heading = f"**{language.choice(rules.preset)}** {limits_phrase(rules, language)}"
    return " · ".join([heading, *changes])


def changed_page(
    before: ServerSettings, after: ServerSettings, asked: Collection[str], language: Language
) -> Page:
    """What has changed, and its effect."""
    keys = (*_TABLE_KEYS, *_MONEY_KEYS)
    # Setting a default replaces players' picks, even if it was that already.
    effects = [
        effect_sentence(after, key, language)
        for key in keys
        if getattr(before, key) != getattr(after, key) or (key in asked and key in PICKABLE)
    ]
    embed = titled(
        language.say(_SAVED if effects else _UNCHANGED),
        *_differences(before, after, keys, asked, language),
        *dict.fromkeys(effects),
        *_warnings(after, language),
    )
    return Page(embed=embed)


def reset_page(before: ServerSettings, after: ServerSettings, language: Language) -> Page:
    """Only what a reset has changed."""
    sections = {
        "table": list(_differences(before, after, _TABLE_KEYS, (), language)),
        "rules": [
            " · ".join([f"**{language.choice(name)}**", *changes])
            for name, rules in after.rules.items()
            if (changes := list(_differences(before.rules[name], rules, RULE_KEYS, (), language)))
        ],
        "money": list(_differences(before, after, _MONEY_KEYS, (), language)),
        "channels": [language.say(_ALL_OPEN)] if before.channels else [],
        "language": [
            line
            for line in language_lines(after, language)
            if line not in language_lines(before, language)
        ],
    }
    picks = language.say("Any rules or pace that players had picked for a channel are cleared.")
    if not any(sections.values()):
        nothing = language.say("Every setting was at its default, so there was nothing to reset.")
        return Page(f"{nothing}\n{picks}")
    title = language.say("Settings reset", context="title")
    return _in_sections(titled(title, picks, *_warnings(after, language)), sections, language)


def channels_page(
    before: ServerSettings,
    after: ServerSettings,
    add: int | None,
    remove: int | None,
    language: Language,
) -> Page:
    lines = []
    if add in before.channels and add in after.channels:
        lines.append(language.say("{channel} was already on the list.", channel=f"<#{add}>"))
    if remove and remove not in before.channels:
        lines.append(language.say("{channel} wasn't on the list.", channel=f"<#{remove}>"))
    links = channel_links(after.channels, language)
    changed = set(after.channels) != set(before.channels)
    if changed and links:
        outcome = language.say(
            "Tables now open only in {channels}, threads included. A table anywhere else closes "
            "after its round, and commands such as /daily and /leaderboard answer privately there.",
            channels=links,
        )
    elif changed:
        outcome = language.say(_ALL_OPEN)
    elif links:
        outcome = language.say("Tables still open only in {channels}.", channels=links)
    else:
        outcome = language.say("Tables still open in every channel. Use `add` to limit them.")
    return Page(embed=titled(language.say(_SAVED if changed else _UNCHANGED), *lines, outcome))


def preset_page(
    before: ServerSettings,
    after: ServerSettings,
    preset: str,
    edge_percent: float,
    language: Language,
    *,
    asked: Collection[str],
) -> Page:
    """What was asked for and its effect or, if nothing was, all of the preset's rules."""
    rules, name = after.rules[preset], language.choice(preset).capitalize()
    edge = [edge_sentence(edge_percent, language), *_warnings(after, language)]
    footer = language.say(_NEXT_ROUND)
    if not asked:
        keys = [
            key
            for key in RULE_KEYS
            if key not in LIMIT_KEYS and (rules.soft_aces or key == "decks")
        ]
        shared = f" {language.say(_SHARED_LIMITS)}" if after.limits else ""
        lines = [setting_line(rules, key, language) for key in keys]
        title = language.say("{preset} rules", context="title", preset=name)
        limits = limits_sentence(rules, language) + shared
        return Page(embed=titled(title, *edge, "", limits, *lines, footer=footer))
    saved = after.rules != before.rules
    embed = titled(
        language.say(
            "{preset} rules saved" if saved else "{preset} rules: nothing was changed",
            context="title",
            preset=name,
        ),
        *_differences(before.rules[preset], rules, RULE_KEYS, asked, language),
        *_new_limits(before, after, language),
        *_rule_consequences(before.rules[preset], after, asked, language),
        *edge,
        footer=footer if saved else None,
    )
    return Page(embed=embed)


def _new_limits(before: ServerSettings, after: ServerSettings, language: Language) -> list[str]:
    lines = [
        f"**{language.choice(name)}**: {limits_sentence(rules, language)}"
        for name, rules in after.rules.items()
        if any(getattr(before.rules[name], key) != getattr(rules, key) for key in LIMIT_KEYS)
    ]
    return [language.say(_SHARED_LIMITS), *lines] if lines else []


def _rule_consequences(
    before: Rules, settings: ServerSettings, asked: Collection[str], language: Language
) -> Iterator[str]:
    rules = settings.rules[before.preset]
    preset, default = language.choice(rules.preset), language.choice(settings.default_rules)
    if before.naturals and not rules.naturals:
        yield language.say("21 in two cards is now an ordinary 21, and wins even money.")
    if before.double_after_split > rules.double_after_split and "double_after_split" not in asked:
        yield language.say(
            "Doubling after a split comes back when doubling and splitting are both on."
        )
    if before.peek > rules.peek:
        yield language.say(
            "The house's blackjack now shows only at the showdown, and takes doubled and split "
            "bets too."
        )
    if not set(asked) - set(LIMIT_KEYS):
        return
    if rules.preset != settings.default_rules:
        yield language.say(
            "Shared tables still play {default}, the default, unless a player picks {preset}."
            if settings.players_pick_rules
            else "Tables still play {default}, the default, and players can't pick {preset}.",
            default=default,
            preset=preset,
        )
        command = f"`/settings table default_rules:{rules.preset}`"
        yield language.say("To switch them all, use {command}.", command=command)
    if settings.players_pick_rules and rules.preset == CASINO.preset:
        yield language.say("/blackjack plays these rules, unless a player picks others.")
    elif settings.players_pick_rules:
        yield language.say(
            "/blackjack is as it was: it plays casino, unless a player picks {preset}.",
            preset=preset,
        )


def _warnings(settings: ServerSettings, language: Language) -> list[str]:
    too_dear = [
        language.choice(name)
        for name, rules in settings.rules.items()
        if rules.min_bet_cents > settings.starting_cents
        and (settings.players_pick_rules or name == settings.default_rules)
    ]
    if not too_dear:
        return []
    return [
        language.say(
            "⚠️ The starting bankroll, {amount}, is below the minimum bet of {presets}. New players "
            "can't play there until they have more.",
            amount=language.money(settings.starting_cents),
            presets=language.all_of(too_dear),
        )
    ]
