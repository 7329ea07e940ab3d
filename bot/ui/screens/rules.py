"""A table's rules in plain words."""

from blackjack import Rules
from bot.services.servers.settings import Terms
from bot.services.sessions.view import Stage, TableView
from bot.ui.controls import Action, Component, Control, menu
from bot.ui.currency import CHIPS, DOLLARS, Currency
from bot.ui.page import Page, card
from bot.ui.text import counted, listed

PACES = {
    "turns": ("One at a time", "Seats act in order"),
    "together": ("All at once", "Every seat acts on one clock, for quicker rounds"),
}
_OUT_OF_TIME = "Then your hand draws while no card could bust it, and stands."


def limits_phrase(rules: Rules, currency: Currency = DOLLARS) -> str:
    low, high = currency.full(rules.min_bet_cents), currency.full(rules.max_bet_cents)
    return f"{low} a hand" if low == high else f"{low}–{high}"


def limits_sentence(rules: Rules, currency: Currency = DOLLARS) -> str:
    low, high = currency.full(rules.min_bet_cents), currency.full(rules.max_bet_cents)
    if low == high:
        return f"Every bet at this table is {low}."
    return f"Bets here are {low} to {high}, in steps of {currency.full(rules.bet_step_cents)}."


def terms_phrase(terms: Terms) -> str:
    pace = PACES[terms.pace][0].lower()
    return f"**{terms.rules.preset}** rules ({limits_phrase(terms.rules)}, {pace})"


def summary(rules: Rules) -> str:
    """One line, for a menu."""
    if not rules.soft_aces:
        return f"{limits_phrase(rules)} · start with one card; aces are always 11"
    moves = listed(["hit", "stand", *_extra_moves(rules)])
    return f"{limits_phrase(rules)} · {moves}"


def _extra_moves(rules: Rules) -> dict[str, str]:
    after_split = ", also after a split" if rules.double_after_split else ""
    offered = {
        "double": rules.double
        and f"on any first two cards{after_split}. Doubles your bet for exactly one more card.",
        "split": rules.split_hands > 1
        and f"two cards of equal value, for another bet, up to {rules.split_hands} hands. "
        "Split aces get one card each.",
        "surrender": rules.surrender and "as your first move, for half your bet back.",
        "insurance": rules.insurance
        and "is offered when the house shows an ace. It costs half your bet, "
        "and pays 2:1 if the house has blackjack.",
    }
    return {move: words for move, words in offered.items() if words}


def rules_menu(view: TableView, control: Control) -> list[Component]:
    """A row with the choices of rules and pace, or an empty one if there are none."""
    options = {}
    if view.settings.players_pick_rules:
        for name, rules in view.settings.rules.items():
            options[name] = (f"{name.title()} rules", summary(rules))
    with_others = view.in_server and not view.kind.solo
    if with_others:
        options |= {pace: words for pace, words in PACES.items() if pace != view.terms.pace}
    placeholder = "Change the rules or pace" if with_others else "Change the rules"
    if "casino" in options and view.rules.preset != "casino":
        placeholder = "Try casino rules, or others"
    return [menu(placeholder, control, options)] if options else []


def rules_page(view: TableView) -> Page:
    rules = view.rules
    aces = "1 or 11, whichever is better" if rules.soft_aces else "always 11, so two of them bust"
    embed = card(
        f"{rules.preset.title()} rules",
        "Get closer to 21 than the house without going over. "
        f"Jacks, queens and kings are 10; aces are {aces}.",
    )
    moves = ["**Hit** takes a card. **Stand** keeps your total."]
    moves += [f"**{move.title()}** {words}" for move, words in _extra_moves(rules).items()]
    for name, text in (
        ("The deal", _deal(rules, CHIPS if view.kind.chips else DOLLARS)),
        ("Your moves", "\n".join(moves)),
        ("The house", _house(rules)),
        ("Winning", _winning(rules)),
        ("Clocks", _clocks(view)),
    ):
        embed.add_field(name=name, value=text, inline=False)
    if view.series:
        return Page(embed=embed)
    if view.stage is Stage.CLOSED:
        if view.settings.players_pick_rules:
            embed.set_footer(text="For other rules, give /join or /blackjack its rules option.")
        return Page(embed=embed)
    return Page(
        embed=embed, rows=[rules_menu(view, Control(Action.PICK_RULES, table_id=view.table_id))]
    )


def _deal(rules: Rules, currency: Currency) -> str:
    if rules.has_hole_card:
        cards = "You get two cards; the house shows one and hides one."
    else:
        cards = "You start with one card; the house starts with none."
    decks = f"{counted(rules.decks, 'deck')}, shuffled every round."
    return f"{limits_sentence(rules, currency)} {decks} {cards}"


def _house(rules: Rules) -> str:
    soft_17 = ", and also hits a soft 17 (one with an ace as 11)" if rules.hits_soft_17 else ""
    peek = " It checks for blackjack first when it shows an ace or a ten." if rules.naturals else ""
    return f"It plays last, drawing until it has 17 or more{soft_17}.{peek}"


def _winning(rules: Rules) -> str:
    if rules.naturals:
        natural = f"Blackjack (21 as dealt) beats any other 21 and pays {rules.blackjack_pays}."
    else:
        natural = "A two-card 21 is an ordinary 21."
    basics = "Over 21 loses at once. The higher total wins even money; a tie returns your bet."
    return f"{basics} {natural}"


def _clocks(view: TableView) -> str:
    if view.series:
        forfeit = f"Each round that you don't play costs {CHIPS.full(view.series.forfeit_cents)}."
        if view.kind.solo:
            return f"Play at your own pace, until the heat ends. {forfeit}"
        bet, play = view.terms.bet_seconds, view.terms.turn_seconds
        return f"After a showdown you have {bet} s to bet, then {play} s to play. {forfeit}"
    if view.kind.solo:
        return f"There is no hurry: your hand waits a day for you. {_OUT_OF_TIME}"
    terms = view.terms
    if terms.together:
        turn = f"Everyone plays at once, with {terms.turn_seconds} s before time runs out."
    else:
        turn = f"Seats play in order, with {terms.turn_seconds} s a move before time runs out."
    bets = f"Cards come when everyone has bet, or {terms.bet_seconds} s after the first bet."
    if view.in_server:
        bets += " Opened with /join and bet on alone, the table waits that long for friends."
    return f"{bets} {turn} {_OUT_OF_TIME}"
