"""A table's rules in plain words, short enough for one screen of a phone."""

from collections.abc import Iterator

from blackjack import Rules
from bot.language import Language, Phrase
from bot.services.servers.settings import Terms
from bot.services.sessions.view import Stage, TableView
from bot.ui.controls import Action, Component, Control, menu
from bot.ui.hand_words import MOVES_IN_A_LIST
from bot.ui.page import Page, titled
from bot.ui.readers import at_table

PACES = {
    "turns": (
        Phrase("One at a time", context="menu"),
        Phrase("Seats act in order", context="menu"),
    ),
    "together": (
        Phrase("All at once", context="menu"),
        Phrase("Every seat acts on one clock, for quicker rounds", context="menu"),
    ),
}


def preset_name(preset: str, language: Language) -> str:
    """`Casino`, to stand alone or begin a title."""
    return language.choice(preset).capitalize()


def limits_phrase(rules: Rules, language: Language) -> str:
    limits = language.money_range(rules.min_bet_cents, rules.max_bet_cents)
    if rules.min_bet == rules.max_bet:
        return language.say("{amount} a hand", amount=limits)
    return limits


def limits_sentence(rules: Rules, language: Language) -> str:
    low = language.money(rules.min_bet_cents)
    if rules.min_bet == rules.max_bet:
        return language.say("Every bet at this table is {amount}.", amount=low)
    return language.say(
        "Bets here are {low} to {high}, in steps of {step}.",
        low=low,
        high=language.money(rules.max_bet_cents),
        step=language.money(rules.bet_step_cents),
    )


def terms_phrase(terms: Terms, language: Language) -> str:
    return language.say(
        "**{preset}** rules ({limits}, all at once)"
        if terms.together
        else "**{preset}** rules ({limits}, one at a time)",
        preset=language.choice(terms.rules.preset),
        limits=limits_phrase(terms.rules, language),
    )


def rules_menu(view: TableView, control: Control, language: Language) -> list[Component]:
    """A row with the choices of rules and pace, or an empty one if there are none."""
    options = {}
    if view.settings.players_pick_rules:
        for name, rules in view.settings.rules.items():
            options[name] = (_title(rules, language), _summary(rules, language.plain))
    with_others = view.in_server and not view.kind.solo
    for pace, (label, description) in PACES.items():
        if with_others and pace != view.terms.pace:
            options[pace] = (language.say(label), language.say(description))
    if "casino" in options and view.rules.preset != "casino":
        placeholder = language.say("Try casino rules, or others", context="menu")
    else:
        placeholder = language.say(
            "Change the rules or pace" if with_others else "Change the rules", context="menu"
        )
    return [menu(placeholder, control, options)] if options else []


def rules_page(view: TableView, language: Language) -> Page:
    rules, language = view.rules, at_table(view, language)
    game = " ".join([*_game(rules, language), *_house(rules, language), *_winning(rules, language)])
    small_print, closed = list(_clocks(view, language.plain)), view.stage is Stage.CLOSED
    if closed and view.settings.players_pick_rules and not view.series:
        small_print.append(
            language.say("For other rules, give /join or /blackjack its rules option.")
        )
    lines = game, "", *_moves(rules, language)
    embed = titled(_title(rules, language), *lines, footer=" ".join(small_print))
    if closed or view.series:
        return Page(embed=embed)
    control = Control(Action.PICK_RULES, table_id=view.table_id)
    return Page(embed=embed, rows=[rules_menu(view, control, language)])


def _title(rules: Rules, language: Language) -> str:
    name = preset_name(rules.preset, language)
    return language.say("{preset} rules", context="menu: also a title", preset=name)


def _summary(rules: Rules, language: Language) -> str:
    limits = limits_phrase(rules, language)
    if not rules.soft_aces:
        return language.say(
            "{limits} · start with one card; aces are always 11", context="menu", limits=limits
        )
    moves = (language.say(word) for move, word in MOVES_IN_A_LIST.items() if move in rules.moves)
    return f"{limits} · {language.all_of(moves)}"


def _game(rules: Rules, language: Language) -> Iterator[str]:
    yield language.say("Beat the house without going over 21.")
    yield language.say(
        "J, Q and K are 10; aces are 1 or 11."
        if rules.soft_aces
        else "J, Q and K are 10; aces are always 11, so two of them bust."
    )
    yield language.plural(
        "{count} deck, shuffled every round.", "{count} decks, shuffled every round.", rules.decks
    )
    yield limits_sentence(rules, language)


def _house(rules: Rules, language: Language) -> Iterator[str]:
    yield language.say(
        "The house hides one card, and plays last."
        if rules.has_hole_card
        else "You start with one card. The house starts with none, and plays last."
    )
    if rules.naturals:
        yield language.say(
            "It checks for blackjack first."
            if rules.peek
            else "Its blackjack shows only then, and takes doubled and split bets too."
        )
    yield language.say(
        "It draws to 17, and hits a soft 17 (with an ace as 11)."
        if rules.hits_soft_17
        else "It draws to 17."
    )


def _moves(rules: Rules, language: Language) -> Iterator[str]:
    yield language.say("**Hit** takes a card. **Stand** stops.")
    if rules.double_totals:
        yield language.say(
            "**Double** your bet on a hard {totals}, also after a split, for one last card."
            if rules.double_after_split
            else "**Double** your bet on a hard {totals} as dealt, for one last card.",
            totals=language.one_of(map(str, rules.double_totals)),
        )
    elif rules.double:
        yield language.say(
            "**Double** your bet on two cards, also after a split, for one last card."
            if rules.double_after_split
            else "**Double** your bet on your first two cards, for one last card."
        )
    if rules.split_hands > 1:
        splitting = language.plural(
            "**Split** equal values for another bet, up to {count} hand. Aces get one card each.",
            "**Split** equal values for another bet, up to {count} hands. Aces get one card each.",
            rules.split_hands,
        )
        again = language.say("Two aces may split again.")
        yield f"{splitting} {again}" if rules.resplit_aces else splitting
    if rules.surrender:
        yield language.say("**Surrender** first, for half your bet back.")
    if rules.insurance:
        yield language.say(
            "**Insurance** against an ace costs half your bet, and pays 2:1 on its blackjack."
        )


def _winning(rules: Rules, language: Language) -> Iterator[str]:
    yield language.say("Going over loses at once, a win pays 1:1, and a tie returns your bet.")
    if rules.naturals:
        yield language.say(
            "Blackjack (21 as dealt) beats any other 21 and pays {odds}.", odds=rules.blackjack_pays
        )
    else:
        yield language.say("A two-card 21 is an ordinary 21.")


def _clocks(view: TableView, language: Language) -> Iterator[str]:
    bet, play = view.terms.bet_seconds, view.terms.turn_seconds
    if view.series:
        if view.kind.solo:
            yield language.say("Play at your own pace, until time is up.")
        else:
            yield language.say(
                "After a showdown you have {bet} s to bet, then {play} s to play.",
                bet=bet,
                play=play,
            )
        forfeit = language.money(view.series.forfeit_cents)
        yield language.say("Each round that you don't play costs {amount}.", amount=forfeit)
        return
    if view.kind.solo:
        yield language.say("There is no hurry: your hand waits a day for you.")
    else:
        yield language.say("Cards come when all have bet, or {bet} s after the first.", bet=bet)
        if view.in_server:
            yield language.say("Alone after /join, the table waits that long for friends.")
        yield language.say(
            "Everyone plays at once, within {play} s."
            if view.terms.together
            else "Seats play in order, with {play} s a move.",
            play=play,
        )
    yield language.say("Then your hand draws while no card could bust it, and stands.")
